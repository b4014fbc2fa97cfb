"""A database's methods about its releases."""

from contextlib import closing
from os import PathLike
from typing import TYPE_CHECKING

from gokin.api import answers
from gokin.store.engines import open_store
from gokin.store.reader import Store

if TYPE_CHECKING:
    import pandas as pd

    from gokin.store.releases.changes import Changes


class ReleaseMethods:
    store: Store

    def rollback(self) -> "Changes":
        """Go back to the previous release. This needs none of its source files."""
        from gokin.store.releases import operations as releases

        return releases.rollback(self.store)

    def drop(self, dataset: str) -> "Changes":
        """Remove a dataset. `rollback` brings it back."""
        from gokin.store.releases import operations as releases

        return releases.drop(self.store, dataset)

    def copy(self, to: str | PathLike[str], *, force: bool = False) -> "Changes":
        """Copy the current release to a database on either engine. `force` replaces what that holds."""
        from gokin.store.releases import operations as releases

        with closing(open_store(to)) as target:
            return releases.copy(self.store, target, force=force)

    def status(self) -> "pd.DataFrame":
        """One row for the ontology and one for each dataset, with their sizes and sources."""
        return answers.status(self.store)

    def history(self) -> "pd.DataFrame":
        """Every release, newest first, with a row for its ontology and for each of its datasets."""
        return answers.history(self.store)
