"""A connection to a gokin database. Heavy modules are imported by the methods that need them."""

from os import PathLike
from typing import Self

from gokin.api.enrichment.comparison_methods import ComparisonMethods
from gokin.api.loading_methods import LoadingMethods
from gokin.api.question_methods import QuestionMethods
from gokin.api.release_methods import ReleaseMethods
from gokin.options.dataset import DatasetOptions
from gokin.options.records import keywords
from gokin.store.engines import open_store
from gokin.store.reader import Store
lazy from gokin.api.dataset import Dataset
lazy from gokin.store.views.settings import open_view

type Address = str | PathLike[str]


def connect(db: Address | None = None) -> Database:
    """Open a database. Neo4j's credentials come from `NEO4J_USERNAME` and `NEO4J_PASSWORD`.

    Parameters
    ----------
    db
        A folder for the embedded engine, or a `bolt://` or `neo4j://` address. The default is `$GOKIN_DB`,
        or else a folder among the user's data.

    Returns
    -------
    A `Database`, which closes at the end of a `with` block.

    Examples
    --------
    >>> with gokin.connect() as database:
    ...     database.datasets()
    ['human']
    """
    return Database(open_store(db))


class Database(LoadingMethods, ReleaseMethods, QuestionMethods, ComparisonMethods):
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
        """Let go of the database's files or connections.

        Returns
        -------
        Nothing.

        Examples
        --------
        >>> gokin.connect().close()
        """
        self.store.close()

    @keywords
    def dataset(self, name: str | None = None, *, options: DatasetOptions) -> "Dataset":
        """Open a dataset for analysis.

        Parameters
        ----------
        name
            The dataset. It is optional while there is only one.

        Returns
        -------
        A `Dataset`, which keeps to the release that it was opened on.

        Examples
        --------
        >>> db.dataset("human", aspect="BP,MF", exclude_evidence="IEA")
        <gokin.Dataset human, BP+MF>
        """
        return Dataset(open_view(self.store, name, options))

    def datasets(self) -> list[str]:
        """The datasets' names, in the order of loading.

        Returns
        -------
        A list, which is empty until something is loaded.

        Examples
        --------
        >>> db.datasets()
        ['human']
        """
        release = self.store.state().release
        return list(release.datasets) if release else []
