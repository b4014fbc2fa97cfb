"""Works out, and checks, everything that a new release changes, before anything is written."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError, a_few
from gokin.loader.schema import OntologyTables
from gokin.store.aliases import secondary_ids
from gokin.store.columns import among, count, outside, row_text
from gokin.store.difference import Difference, difference
from gokin.store.graph_tables import ANNOTATIONS, GENES, Graph, dataset_graph, graph_of, ontology_graph
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import DatasetChange, OntologyChange, Reading, dates
from gokin.store.releases.manifest import DatasetRecord, OntologyRecord, Release
from gokin.store.releases.matching import Matching, match

LARGEST_LOSS = 1 / 5


@dataclass(frozen=True)
class Proposal:
    """The release that is wanted, and what was learnt in reading its sources."""

    release: Release
    readings: dict[str, Reading] = field(default_factory=dict)
    edges_left_out: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Plan:
    differences: list[Difference]
    ontology: OntologyChange | None
    datasets: dict[str, DatasetChange]


def whole_graph(release: Release, archive: Archive) -> Graph:
    datasets = [_dataset(name, release, archive)[0] for name in release.datasets]
    return graph_of([ontology_graph(archive.ontology(release.ontology)), *datasets])


def make_plan(old: Release | None, proposal: Proposal, archive: Archive) -> Plan:
    new = proposal.release
    new_ontology = old is None or old.ontology.hash != new.ontology.hash
    differences, ontology, datasets = [], None, {}
    if new_ontology:
        before = archive.ontology(old.ontology) if old else None
        after = archive.ontology(new.ontology)
        graphs = [graph_of([ontology_graph(tables)] if tables else []) for tables in (before, after)]
        differences.append(difference(*graphs))
        ontology = _ontology_change(before, after, proposal.edges_left_out)
    earlier = old.datasets if old else {}
    for name in {**earlier, **new.datasets}:
        if new_ontology or name in proposal.readings or _hash(earlier, name) != _hash(new.datasets, name):
            rows, datasets[name] = _dataset_change(name, old, proposal, archive)
            differences.append(rows)
    return Plan(differences, ontology, datasets)


def _hash(records: dict[str, DatasetRecord], name: str) -> str | None:
    return records[name].hash if name in records else None


def _dataset(name: str, release: Release | None, archive: Archive) -> tuple[Graph, Matching | None]:
    if release is None or name not in release.datasets:
        return graph_of([]), None
    record = release.datasets[name]
    matched, matching = match(
        archive.table(record, "annotations"),
        archive.ontology(release.ontology),
        lists_ancestors=record.lists_ancestors,
    )
    return graph_of([dataset_graph(name, archive.table(record, "genes"), matched)]), matching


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
    name: str, old: Release | None, proposal: Proposal, archive: Archive
) -> tuple[Difference, DatasetChange]:
    new = proposal.release
    before, earlier = _dataset(name, old, archive)
    after, matching = _dataset(name, new, archive)
    rows = difference(before, after)
    old_pairs = _pairs(before, old.ontology, archive) if old and earlier else pa.array([], pa.string())
    new_pairs = _pairs(after, new.ontology, archive)
    kept_pairs = count(among(new_pairs, old_pairs))
    if matching is None or earlier is None:
        outcome = "dropped" if earlier else "added"
    else:
        outcome = "changed" if any(rows.values()) or kept_pairs < len(old_pairs) else "unchanged"
    return rows, DatasetChange(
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
    )


def _pairs(graph: Graph, ontology: OntologyRecord, archive: Archive) -> pa.Array:
    terms, annotations = (
        archive.table(ontology, "terms"),
        graph[ANNOTATIONS].select(["source", "target", "type"]),
    )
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
                "Nothing was written; to go ahead all the same, add --force"
            )
        if change.pairs_lost > LARGEST_LOSS * change.old_pairs:
            raise InputError(
                f"this would remove {change.pairs_lost / change.old_pairs:.0%} of dataset {name!r}: "
                f"{change.pairs_lost:,} of its {change.old_pairs:,} gene–term pairs. Nothing was written. "
                "If that is meant, add --force; to load a further dataset beside it, use --dataset NAME"
            )
