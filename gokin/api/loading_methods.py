"""A database's methods that read sources."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gokin.sources import Source
from gokin.store.reader import Store

if TYPE_CHECKING:
    import pandas as pd

    from gokin.store.releases.changes import Changes


class LoadingMethods:
    store: Store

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
        from gokin.store.releases import loading as releases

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
        from gokin.store.releases import loading as releases

        return releases.refresh(
            self.store,
            ontology=ontology,
            force=force,
            dry_run=dry_run,
            skip_missing=skip_missing,
            repair=repair,
        )
