"""The account of a load, a refresh or any other move between releases."""

from dataclasses import asdict, dataclass, field
from typing import Any

from gokin.errors import a_few
lazy from gokin.loader.schema import SkippedRows
lazy from gokin.store.releases.matching import Matching, Tally


@dataclass(frozen=True)
class OntologyChange:
    old_version: str | None
    version: str
    live_terms: int
    obsolete_terms: int
    edges: int
    added: list[str]  # empty on a first load
    merged: dict[str, str]  # a former term, and the term that it is now a secondary id of
    made_obsolete: list[str]
    removed: list[str]
    edges_left_out: dict[str, int]

    def lines(self) -> list[str]:
        size = f"{self.live_terms:,} live terms, {self.obsolete_terms:,} obsolete, {self.edges:,} edges"
        lines = [f"Ontology {self.version or '(undated)'}: {size}"]
        if self.old_version is not None:
            lines.append(
                f"  since {self.old_version or 'the last one'}: {len(self.added):,} terms added, "
                f"{len(self.merged):,} merged, {len(self.made_obsolete):,} made obsolete, "
                f"{len(self.removed):,} removed"
            )
        if self.edges_left_out:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.edges_left_out.items())
            lines.append(f"  edges left out: {reasons}")
        return lines


@dataclass(frozen=True)
class Reading:
    """What became of a source's rows."""

    format: str
    rows_read: int
    rows_used: int
    skipped: "tuple[SkippedRows, ...]"
    notes: tuple[str, ...]

    def lines(self) -> list[str]:
        lines = [f"{self.rows_read:,} rows of {self.format} read, {self.rows_used:,} used"]
        for rows in self.skipped:
            places = f" (line {a_few(map(str, rows.first_lines))})" if rows.first_lines else ""
            lines.append(f"{rows.count:,} rows skipped: {rows.reason}{places}")
        return [*lines, *self.notes]


@dataclass(frozen=True)
class DatasetChange:
    """An annotation is one gene, term, evidence code and qualifier. A pair is a gene and a live term."""

    outcome: str  # added, changed, unchanged or dropped
    date: str
    genes: int
    annotations: int
    negated: int
    genes_gained: int
    genes_lost: int
    annotations_gained: int
    annotations_lost: int
    old_pairs: int
    pairs_gained: int
    pairs_lost: int
    reading: Reading | None
    matching: "Matching | None"
    deleted_by_hand: int = 0  # annotations of the source that hand edits keep out

    def lines(self, name: str, ontology: str) -> list[str]:
        if self.outcome == "dropped":
            return [
                f"Dataset {name} dropped: {self.genes_lost:,} genes, {self.annotations_lost:,} annotations"
            ]
        details = self.reading.lines() if self.reading else []
        if self.matching:
            details += self._matching_lines(self.matching, ontology)
        if self.deleted_by_hand:
            details.append(f"{self.deleted_by_hand:,} annotations of the source stay deleted by hand")
        if self.outcome == "changed":
            details.append(
                f"annotations: {self.annotations_gained:,} gained, {self.annotations_lost:,} lost; "
                f"genes: {self.genes_gained:,} gained, {self.genes_lost:,} lost"
            )
        size = f"{self.genes:,} genes, {self.annotations:,} annotations ({self.negated:,} of them NOT)"
        return [f"Dataset {name} {self.outcome}: {size}", *(f"  {line}" for line in details)]

    def _matching_lines(self, matching: Matching, ontology: str) -> list[str]:
        def told(tally: Tally, fate: str, ids: str) -> tuple[int, str]:
            more = ", …" if tally.terms > len(tally.examples) else ""
            return tally.annotations, f"{fate} ({tally.terms:,} {ids}: {', '.join(tally.examples)}{more})"

        fates = [
            told(matching.mapped, "moved to the current term", "secondary or replaced ids"),
            (matching.merged, "then merged with an equal annotation"),
            (matching.implied, "left out as ancestors of the gene's other terms"),
            told(matching.obsolete, "stored, but left out of analysis", "obsolete terms"),
            told(matching.unknown, "set aside for a later ontology", "ids that this one lacks"),
        ]
        lines = [f"{count:,} {fate}" for count, fate in fates if count]
        if matching.obsolete.annotations or matching.unknown.annotations:
            lines.append(dates(self.date, ontology))
        return [f"{matching.read.annotations:,} distinct annotations in the source", *lines]


def dates(annotations: str, ontology: str) -> str:
    unknown = "an unknown day"
    return f"the annotations date from {annotations or unknown}, the ontology from {ontology or unknown}"


def with_properties(relationships: list[dict[str, Any]]) -> str:
    names = sorted({name for one in relationships for name in one["properties"]})
    ends = (f"{one['source']} to {one['target']}" for one in relationships)
    return f"{len(relationships):,} relationships with your own properties ({a_few(names)}): {a_few(ends)}"


@dataclass(frozen=True)
class Changes:
    """What a load, a refresh or any other write did. Printing it gives the command's summary."""

    database: str
    release: int
    ontology_version: str
    changed: bool
    dry_run: bool = False
    ontology: OntologyChange | None = None
    datasets: dict[str, DatasetChange] = field(default_factory=dict)
    repaired: int = 0  # nodes and relationships that differed from the stored sources
    # For each source that was not read again, the reason.
    kept: dict[str, str] = field(default_factory=dict)
    # The hand edits to the ontology (as "GO") and to each dataset that stay in force, and those that go.
    edits_kept: dict[str, int] = field(default_factory=dict)
    edits_removed: dict[str, int] = field(default_factory=dict)
    neighbours_removed: dict[str, int] = field(default_factory=dict)  # by dataset
    # Each relationship that goes with properties of a user's: its source, type, target and those.
    properties_removed: list[dict[str, Any]] = field(default_factory=list)
    pinned: dict[str, int] = field(default_factory=dict)  # names, with their releases' numbers
    unpinned: dict[str, int] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        lines = self.ontology.lines() if self.ontology else []
        for name, dataset in self.datasets.items():
            lines += dataset.lines(name, self.ontology_version)
        lines += [f"Kept {source} as it is: {reason}" for source, reason in self.kept.items()]
        for what, counts in (
            ("Hand edits kept", self.edits_kept),
            ("Hand edits removed", self.edits_removed),
            ("Stored neighbours removed", self.neighbours_removed),
        ):
            if counts:
                lines.append(f"{what}: {', '.join(f'{count:,} in {name}' for name, count in counts.items())}")
        if self.properties_removed:
            lines.append(f"Removed {with_properties(self.properties_removed)}")
        if self.repaired:
            lines.append(f"{self.repaired:,} nodes and relationships had to be written to repair the graph.")
        lines += [f"Release {number} is pinned as {name}." for name, number in self.pinned.items()]
        lines += [
            f"Release {number} is no longer pinned as {name}." for name, number in self.unpinned.items()
        ]
        if not self.changed:
            if not (self.pinned or self.unpinned):
                lines.append(f"Nothing new: {self.database} stays at release {self.release}.")
        elif self.dry_run:
            lines.append("This was a dry run, and nothing was written.")
        else:
            lines.append(f"{self.database} is now at release {self.release}.")
        return "\n".join(lines)

    __repr__ = __str__
