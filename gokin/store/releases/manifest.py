"""The manifest that says what a database holds. Everything in the graph follows from it."""

import json
import os
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from gokin.errors import GokinError, InputError
from gokin.store.releases.origin import Origin

FORMAT = 1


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

    def dataset_name(self, name: str | None) -> str:
        """Check a dataset's name, or supply it while there is only one."""
        names = ", ".join(self.datasets)
        if not self.datasets:
            raise InputError("the database holds no dataset; add one with `gokin load --annotations FILE`")
        if name is None and len(self.datasets) > 1:
            raise InputError(f"the database holds several datasets; choose one with --dataset: {names}")
        if name is not None and name not in self.datasets:
            raise InputError(f"there is no dataset {name!r}; choose from {names}")
        return name or next(iter(self.datasets))

    def content(self) -> tuple[str, dict[str, str]]:
        """The hashes, which are equal for two releases that give the same graph."""
        return self.ontology.hash, {name: record.hash for name, record in self.datasets.items()}


def encode(release: Release) -> dict[str, Any]:
    return {"format": FORMAT, **asdict(release)}


def decode(stored: dict[str, Any]) -> Release:
    fields = dict(stored)
    check_format(fields.pop("format"))

    def with_origin(record: dict[str, Any]) -> dict[str, Any]:
        return {**record, "origin": Origin(**record["origin"])}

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
