"""A database's methods that read sources."""

from collections.abc import Mapping
from typing import Any

lazy import pandas as pd

from gokin.options.loading import LoadOptions, RefreshOptions
from gokin.options.records import keywords
from gokin.sources import Source
from gokin.store.reader import Store
lazy from gokin.store.releases.changes import Changes
lazy from gokin.store.releases.loading import load
lazy from gokin.store.releases.refreshing import refresh


class LoadingMethods:
    store: Store

    @keywords
    def load(
        self, annotations: "Source | pd.DataFrame | Mapping[str, Any] | None" = None, *, options: LoadOptions
    ) -> "Changes":
        """Add or replace a dataset, or add ids to one.

        Parameters
        ----------
        annotations
            A file or a URL in any annotation format, a DataFrame, or a dict from genes to their GO ids.
            Leave it out to load a `species`, an `ontology` alone, or `ids` alone.

        Returns
        -------
        The `Changes`, which account for every row.

        Examples
        --------
        >>> changes = db.load({"a": ["GO:0006281"], "b": ["GO:0006096"]}, dataset="mine")
        >>> changes.datasets["mine"].genes
        2
        """
        return load(self.store, annotations, options)

    @keywords
    def refresh(self, ontology: Source | None = None, *, options: RefreshOptions) -> "Changes":
        """Reread the recorded sources, and write only the difference.

        Parameters
        ----------
        ontology
            A file or a URL of another ontology, which every dataset moves to.

        Returns
        -------
        The `Changes`. Their `kept` names each source that could not be reread, and says why.

        Examples
        --------
        >>> db.refresh(dry_run=True).changed
        False
        """
        return refresh(self.store, ontology, options)
