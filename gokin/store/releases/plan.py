"""Works out, and checks, everything that a new release changes, before anything is written."""

from collections.abc import Collection
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError, a_few
from gokin.loader.schema import OntologyTables
from gokin.spelling import spelled
from gokin.store.aliases import secondary_ids
from gokin.store.columns import among, count, outside, row_text
from gokin.store.difference import Difference, combined, difference
from gokin.store.graph_tables import ANNOTATIONS, GENES, Graph, graph_of
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import DatasetChange, OntologyChange, Reading, dates
from gokin.store.releases.contents import Part, part_of

LARGEST_LOSS = 1 / 5


@dataclass(frozen=True)
class Proposal:
    """The release that is wanted, and what was learnt in reading its sources."""

    release: Release
    readings: dict[str, Reading] = field(default_factory=dict)
    edges_left_out: dict[str, int] = field(default_factory=dict)
    pins: dict[str, int] | None = None  # all of them, if they change


@dataclass(frozen=True)
class Plan:
    differences: dict[str, Difference]  # by part
    ontology: OntologyChange | None
    datasets: dict[str, DatasetChange]

    @property
    def difference(self) -> Difference:
        return combined(list(self.differences.values()))


def make_plan(old: Release | None, proposal: Proposal, archive: Archive) -> Plan:
    new = proposal.release
    differences = part_differences(old, new, archive, also=proposal.readings)
    ontology = None
    if old is None or old.ontology.hash != new.ontology.hash:
        before = archive.ontology(old.ontology) if old else None
        ontology = _ontology_change(before, archive.ontology(new.ontology), proposal.edges_left_out)
    datasets = {
        name: _dataset_change(name, rows, old, proposal, archive)
        for name, rows in differences.items()
        if name != ONTOLOGY
    }
    return Plan(differences, ontology, datasets)


def part_differences(
    old: Release | None, new: Release, archive: Archive, also: Collection[str] = ()
) -> dict[str, Difference]:
    """For each part that may differ between the releases, and each in `also`."""
    before, after = (
        {part: one.part_content(part) for part in one.parts} if one else {} for one in (old, new)
    )
    return {
        part: difference(_graph(old, part, archive), _graph(new, part, archive))
        for part in {**before, **after}
        if part in also or before.get(part) != after.get(part)
    }


def _graph(release: Release | None, part: str, archive: Archive) -> Graph:
    return part_of(release, part, archive).graph if release and part in release.parts else {}


def _ontology_change(
    old: OntologyTables | None, new: OntologyTables, left_out: dict[str, int]
) -> OntologyChange:
    def ids(ontology: OntologyTables, obsolete: bool) -> set[str]:
        return set(ontology.terms["id"].filter(pc.equal(ontology.terms["obsolete"], obsolete)).to_pylist())

    live, obsolete = ids(new, False), ids(new, True)
    was_live, was_obsolete = (ids(old, False), ids(old, True)) if old else (live, obsolete)
    gone = sorted((was_live | was_obsolete) - live - obsolete)
    primary = secondary_ids(new.terms)
    return OntologyChange(
        old_version=old.version if old else None,
        version=new.version,
        live_terms=len(live),
        obsolete_terms=len(obsolete),
        edges=len(new.edges),
        added=sorted(live - was_live),
        merged={term: primary[term] for term in gone if term in primary},
        made_obsolete=sorted(was_live & obsolete),
        removed=[term for term in gone if term not in primary],
        edges_left_out=left_out,
    )


def _dataset_change(
    name: str, rows: Difference, old: Release | None, proposal: Proposal, archive: Archive
) -> DatasetChange:
    new = proposal.release
    part = part_of(new, name, archive) if name in new.datasets else None
    after, matching = graph_of([part.graph] if part else []), part.matching if part else None
    earlier = old is not None and name in old.datasets
    old_pairs, new_pairs = _pairs(old, name, archive), _pairs(new, name, archive)
    kept_pairs = count(among(new_pairs, old_pairs))
    if matching is None or not earlier:
        outcome = "dropped" if earlier else "added"
    else:
        outcome = "changed" if any(rows.values()) or kept_pairs < len(old_pairs) else "unchanged"
    return DatasetChange(
        outcome=outcome,
        date=new.datasets[name].date if matching else "",
        genes=len(after[GENES]),
        annotations=len(after[ANNOTATIONS]),
        negated=count(pc.not_equal(after[ANNOTATIONS]["type"], ANNOTATIONS.types[0])),
        genes_gained=len(rows[GENES].added),
        genes_lost=len(rows[GENES].removed),
        annotations_gained=len(rows[ANNOTATIONS].added),
        annotations_lost=len(rows[ANNOTATIONS].removed),
        old_pairs=len(old_pairs),
        pairs_gained=len(new_pairs) - kept_pairs,
        pairs_lost=len(old_pairs) - kept_pairs,
        reading=proposal.readings.get(name),
        matching=matching,
        deleted_by_hand=_deleted_by_hand(part) if part else 0,
    )


def _deleted_by_hand(part: Part) -> int:
    if part.graph is part.source:
        return 0
    return count(outside(*(row_text(one[ANNOTATIONS], ANNOTATIONS.key) for one in (part.source, part.graph))))


def _pairs(release: Release | None, name: str, archive: Archive) -> pa.Array:
    if release is None or name not in release.datasets:
        return pa.array([], pa.string())
    terms = archive.table(release.ontology, "terms")
    annotations = _graph(release, name, archive)[ANNOTATIONS].select(["source", "target", "type"])
    live = outside(annotations["target"], terms["id"].filter(terms["obsolete"]))
    counted = pc.and_(live, pc.equal(annotations["type"], ANNOTATIONS.types[0]))
    return pc.unique(row_text(annotations.filter(counted), ["source", "target"]))


def refuse_mishaps(plan: Plan, release: Release) -> None:
    """Stop what looks like the wrong file, unless the user insists."""
    for name, change in plan.datasets.items():
        if change.matching is None:
            continue
        read, unknown = change.matching.read, change.matching.unknown
        if unknown.annotations * 2 > read.annotations or unknown.terms * 2 > read.terms:
            raise InputError(
                f"most annotations of dataset {name!r} do not match the ontology: it lacks {unknown.terms:,} "
                f"of their {read.terms:,} GO ids ({a_few(unknown.examples)}), which "
                f"{unknown.annotations:,} of {read.annotations:,} annotations use. The ontology may be "
                "a GO slim; use the full go-basic.obo. Or the dates are too far apart: "
                f"{dates(change.date, release.ontology.version)}. "
                f"Nothing was written; to go ahead all the same, add {spelled('force', True)}",
                option="force",
            )
        if change.pairs_lost > LARGEST_LOSS * change.old_pairs:
            raise InputError(
                f"this would remove {change.pairs_lost / change.old_pairs:.0%} of dataset {name!r}: "
                f"{change.pairs_lost:,} of its {change.old_pairs:,} gene–term pairs. Nothing was written. "
                f"If that is meant, add {spelled('force', True)}; to load a further dataset beside it, "
                f"name that with {spelled('dataset')}",
                option="force",
            )
