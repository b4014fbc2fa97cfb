"""A database's methods about its releases."""

from contextlib import closing
from os import PathLike

lazy import pandas as pd

from gokin.options.dataset import ReleaseOptions
from gokin.options.records import keywords
from gokin.options.releases import CopyOptions, RemovalOptions
from gokin.store.answers import releases
from gokin.store.engines import open_store
from gokin.store.reader import Store
lazy from gokin.store.releases import operations
lazy from gokin.store.releases.changes import Changes


class ReleaseMethods:
    store: Store

    @keywords
    def rollback(self, *, options: RemovalOptions) -> "Changes":
        """Go back to the previous release's sources, which needs none of their files. Hand edits stay.

        Returns
        -------
        What changed.

        Examples
        --------
        >>> _ = db.drop("human")
        >>> db.rollback().datasets["human"].outcome
        'added'
        """
        return operations.rollback(self.store, force=options.force)

    @keywords
    def drop(self, dataset: str, *, options: RemovalOptions) -> "Changes":
        """Remove a dataset. `rollback` brings it back.

        Parameters
        ----------
        dataset
            Its name.

        Returns
        -------
        What changed.

        Examples
        --------
        >>> db.drop("human").datasets["human"].outcome
        'dropped'
        """
        return operations.drop(self.store, dataset, force=options.force)

    @keywords
    def copy(self, to: str | PathLike[str], *, options: CopyOptions) -> "Changes":
        """Copy one release, with its hand edits, to a database on either engine.

        Parameters
        ----------
        to
            A folder, or a server's address. An empty database also takes the release's number and pins.

        Returns
        -------
        What changed in the other database.

        Examples
        --------
        >>> list(db.copy("for-the-archive").datasets)
        ['human']
        """
        with closing(open_store(to)) as target:
            return operations.copy(self.store, target, at=options.at, force=options.force)

    @keywords
    def pin(self, name: str, *, options: ReleaseOptions) -> "Changes":
        """Keep a release, with its hand edits, until `unpin`. `dataset(at=name)` opens it.

        Parameters
        ----------
        name
            Up to 100 letters, digits and `_ . + -`, and not digits alone.

        Returns
        -------
        What changed. `pinned` gives the release's number.

        Examples
        --------
        >>> db.pin("paper").pinned
        {'paper': 1}
        """
        return operations.pin(self.store, name, at=options.at)

    def unpin(self, name: str) -> Changes:
        """Remove a pin. Its release is deleted, unless it is a recent one or has another pin.

        Parameters
        ----------
        name
            The pin.

        Returns
        -------
        What changed.

        Examples
        --------
        >>> _ = db.pin("draft")
        >>> db.unpin("draft").unpinned
        {'draft': 1}
        """
        return operations.unpin(self.store, name)

    def status(self) -> pd.DataFrame:
        """Count what is loaded.

        Returns
        -------
        One row for the ontology and one for each dataset, with their sizes and sources. `edits` is empty,
        or a hash of the hand edits.

        Examples
        --------
        >>> db.status()["name"].tolist()
        ['GO', 'human']
        """
        return releases.status(self.store)

    def history(self) -> pd.DataFrame:
        """List every release, newest first.

        Returns
        -------
        A row for each release's ontology and for each of its datasets. `kept` says whether the release can
        still be analysed, `pins` names its pins, and `pinned_bytes` is the space that a pinned one takes.

        Examples
        --------
        >>> db.history()[["release", "name", "kept"]].values.tolist()
        [[1, 'GO', True], [1, 'human', True]]
        """
        return releases.history(self.store)
