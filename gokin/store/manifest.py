"""The manifest that says what a database holds. Everything in the graph follows from it."""

import hashlib
import json
import os
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from gokin.errors import GokinError, InputError
from gokin.spelling import spelled
from gokin.store.origin import Origin

FORMAT = 3
_RELEASE_FORMAT = 2  # format 3 differs only in the embedded graph's file
# A release has parts: the ontology, which goes by this name, and each dataset.
ONTOLOGY = ""


def new_token() -> str:
    return os.urandom(8).hex()


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(frozen=True)
class OntologyRecord:
    version: str
    hash: str
    origin: Origin


@dataclass(frozen=True)
class DatasetRecord:
    date: str
    hash: str
    origin: Origin
    format: str
    lists_ancestors: bool


@dataclass(frozen=True)
class Release:
    """One ontology and the datasets on it."""

    ontology: OntologyRecord
    datasets: dict[str, DatasetRecord]
    action: str
    number: int = 1
    # The number of the release that a rollback goes to, and how many rollbacks the kept sources allow.
    previous: int | None = None
    undos: int = 0
    made: str = field(default_factory=now)
    # Differs whenever the terms, genes or annotations may differ.
    stamp: str = field(default_factory=new_token)
    # For each part that was edited by hand, the hash of its stored edits.
    edits: dict[str, str] = field(default_factory=dict)

    @property
    def parts(self) -> list[str]:
        return [ONTOLOGY, *self.datasets]

    def record(self, part: str) -> OntologyRecord | DatasetRecord:
        return self.ontology if part == ONTOLOGY else self.datasets[part]

    def dataset_name(self, name: str | None) -> str:
        """Check a dataset's name, or supply it while there is only one."""
        names = ", ".join(self.datasets)
        if not self.datasets:
            raise InputError("the database holds no dataset; add one with `gokin load --annotations FILE`")
        if name is None and len(self.datasets) > 1:
            raise InputError(
                f"the database holds several datasets; choose one with {spelled('dataset')}: {names}",
                option="dataset",
            )
        if name is not None and name not in self.datasets:
            raise InputError(f"there is no dataset {name!r}; choose from {names}", option="dataset")
        return name or next(iter(self.datasets))

    def sources(self) -> dict[str, str]:
        return {part: self.record(part).hash for part in self.parts}

    def content(self) -> tuple[dict[str, str], dict[str, str]]:
        """The hashes, which are equal for two releases that give the same graph."""
        return self.sources(), self.edits

    def part_content(self, part: str) -> tuple[str, ...]:
        """The hashes that one part of the graph follows from."""
        return tuple(
            one for name in (ONTOLOGY, part) for one in (self.record(name).hash, self.edits.get(name, ""))
        )

    def source_files(self) -> set[str]:
        return {f"{one}-{table}" for part, one in self.sources().items() for table in _tables(part)}

    def files(self) -> set[str]:
        """The names of the stored tables that hold the whole release."""
        edits = {f"{one}-{table}edits" for part, one in self.edits.items() for table in _tables(part)}
        return self.source_files() | edits

    def with_edits(self, part: str, edits: str) -> Release:
        return replace(self, edits={name: one for name, one in {**self.edits, part: edits}.items() if one})

    def amended(self, found: Release, action: str) -> Release:
        """The release that follows if the graph is as `found`, which is this one unless that differs.

        It takes no step of a rollback. Whoever finds the same graph gives it the same number and stamp.
        """
        if found.content() == self.content():
            return self
        stamp = _short_hash([self.stamp, found.content()])
        return replace(found, action=action, number=self.number + 1, made=now(), stamp=stamp)

    def provenance(self, *datasets: str) -> dict[str, Any]:
        """What a result says of its release, if it rests on the ontology and these datasets."""
        edits = {part: self.edits[part] for part in (ONTOLOGY, *datasets) if part in self.edits}
        return {"release": self.number, **({"edits": _short_hash(edits)} if edits else {})}


def _tables(part: str) -> tuple[str, str]:
    return ("terms", "edges") if part == ONTOLOGY else ("genes", "annotations")


def _short_hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def encode(release: Release) -> dict[str, Any]:
    def plain(record: OntologyRecord | DatasetRecord) -> dict[str, Any]:
        return {**vars(record), "origin": record.origin.encode()}

    datasets = {name: plain(one) for name, one in release.datasets.items()}
    return {
        "format": _RELEASE_FORMAT,
        **vars(release),
        "ontology": plain(release.ontology),
        "datasets": datasets,
    }


def decode(stored: dict[str, Any]) -> Release:
    """Format 1 lacks only fields that have defaults."""
    fields = dict(stored)
    check_format(fields.pop("format"))

    def with_origin(record: dict[str, Any]) -> dict[str, Any]:
        return {**record, "origin": Origin.decode(record["origin"])}

    ontology = OntologyRecord(**with_origin(fields.pop("ontology")))
    datasets = {name: DatasetRecord(**with_origin(one)) for name, one in fields.pop("datasets").items()}
    return Release(ontology, datasets, **fields)


def to_json(release: Release) -> str:
    return json.dumps(encode(release))


def check_format(version: int) -> None:
    if version > FORMAT:
        raise GokinError(
            f"the database is in format {version}, written by a newer gokin, and this one reads formats "
            f"up to {FORMAT}; upgrade gokin"
        )
