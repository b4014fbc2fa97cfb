"""A connection to a gokin database. Heavy modules are imported by the methods that need them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from gokin.api import answers
from gokin.queries.engines import open_store
from gokin.queries.store import Store
from gokin.sources import Source

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.dataset import Dataset
    from gokin.loader.storage.changes import Changes

Address: TypeAlias = str | PathLike[str]
Words: TypeAlias = str | Iterable[str]


def connect(db: Address | None = None) -> "Database":
    """Open a database: a folder for the embedded engine, or a `bolt://` or `neo4j://` address.

    The default is `$GOKIN_DB`, or else a folder among the user's data. Neo4j's credentials come from
    `NEO4J_USERNAME` and `NEO4J_PASSWORD`.
    """
    return Database(open_store(db))


class Database:
    """One ontology and any number of datasets. Every call sees one whole release. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<gokin.Database {self.store.address}>"

    def close(self) -> None:
        self.store.close()

    def dataset(
        self,
        name: str | None = None,
        *,
        aspect: Any = "BP",
        evidence: Words | None = None,
        exclude_evidence: Words | None = None,
        exclude_qualifiers: Words | None = None,
        relations: Words | None = None,
        ic: str | None = None,
        ic_from: Any = None,
        threads: int | None = None,
    ) -> "Dataset":
        """Open a dataset for analysis. The name is optional while there is only one."""
        from gokin.api.dataset import Dataset

        return Dataset.open(
            self.store,
            name,
            aspect=aspect,
            evidence=evidence,
            exclude_evidence=exclude_evidence,
            exclude_qualifiers=exclude_qualifiers,
            relations=relations,
            ic=ic,
            ic_from=ic_from,
            threads=threads,
        )

    def datasets(self) -> list[str]:
        """The datasets' names, in the order of loading."""
        release = self.store.state().release
        return list(release.datasets) if release else []

    def load(
        self,
        annotations: "Source | pd.DataFrame | Mapping[str, Any] | None" = None,
        *,
        ontology: Source | None = None,
        dataset: str | None = None,
        taxon: int | None = None,
        ids: Source | None = None,
        gpi: Source | None = None,
        species: str | None = None,
        release: str | None = None,
        force: bool = False,
    ) -> "Changes":
        """Add or replace a dataset, from a file, a URL, a table in memory, or GO's site for a `species`.

        The first load needs an `ontology`. With no `dataset`, this replaces the only one, and a first one
        is named after its file. `force` allows the loss of over a fifth of a dataset.
        """
        from gokin.loader import releases

        return releases.load(
            self.store,
            annotations,
            ontology=ontology,
            dataset=dataset,
            taxon=taxon,
            ids=ids,
            gpi=gpi,
            species=species,
            release=release,
            force=force,
        )

    def refresh(
        self,
        ontology: Source | None = None,
        *,
        force: bool = False,
        dry_run: bool = False,
        skip_missing: bool = False,
        repair: bool = False,
    ) -> "Changes":
        """Reread the recorded sources, or move to another `ontology`, and write only the difference.

        `skip_missing` keeps what is stored for a source file that is gone. `repair` also undoes any
        changes that were made by hand to gokin's own data.
        """
        from gokin.loader import releases

        return releases.refresh(
            self.store,
            ontology=ontology,
            force=force,
            dry_run=dry_run,
            skip_missing=skip_missing,
            repair=repair,
        )

    def rollback(self) -> "Changes":
        """Go back to the previous release. This needs none of its source files."""
        from gokin.loader import releases

        return releases.rollback(self.store)

    def drop(self, dataset: str) -> "Changes":
        """Remove a dataset. `rollback` brings it back."""
        from gokin.loader import releases

        return releases.drop(self.store, dataset)

    def copy(self, to: Address, *, force: bool = False) -> "Changes":
        """Copy the current release to a database on either engine. `force` replaces what that holds."""
        from gokin.loader import releases

        with connect(to) as target:
            return releases.copy(self.store, target.store, force=force)

    def status(self) -> "pd.DataFrame":
        """One row for the ontology and one for each dataset, with their sizes and sources."""
        return answers.status(self.store)

    def history(self) -> "pd.DataFrame":
        """Every release, newest first, with a row for its ontology and for each of its datasets."""
        return answers.history(self.store)

    def term(self, id_or_text: str) -> "pd.DataFrame":
        """The term with a GO id, or those whose name or a synonym holds all the words, best first."""
        return answers.term(self.store, id_or_text)

    def ancestors(self, term: str, *, relations: Words | None = None) -> "pd.DataFrame":
        """The terms above a term, nearest first, with the least number of steps to each."""
        return answers.relatives(self.store, "ancestors", term, relations)

    def descendants(self, term: str, *, relations: Words | None = None) -> "pd.DataFrame":
        """The terms below a term, nearest first, with the least number of steps to each."""
        return answers.relatives(self.store, "descendants", term, relations)

    def common(
        self, a: str, b: str, disjunctive: bool = False, *, relations: Words | None = None
    ) -> "pd.DataFrame":
        """The common ancestors of two terms, nearest first. Here a term counts among its own ancestors.

        `disjunctive` drops those for which one other term lies on every path from both terms.
        """
        return answers.common(self.store, a, b, disjunctive, relations)

    def cypher(
        self, query: str, params: Mapping[str, Any] | None = None, write: bool = False
    ) -> "pd.DataFrame":
        """Run a Cypher query, which may change the graph only with `write`."""
        return answers.cypher(self.store, query, params or {}, write)
