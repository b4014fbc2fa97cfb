"""Gene Ontology analytics on a graph database. Start with `gokin.connect()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gokin.api.database import Database, connect
from gokin.api.methods import methods
from gokin.api.saving import save
from gokin.api.scoring import Column
from gokin.errors import GokinError, InputError
from gokin.loader.storage.changes import Changes
from gokin.sources import Upload
from gokin.version import __version__

if TYPE_CHECKING:
    from gokin.api.categorizer import Categorizer
    from gokin.api.clusters import Clustering
    from gokin.api.dataset import Dataset
    from gokin.api.matrix import Matrix
    from gokin.api.plotting import plot
    from gokin.api.reporting import report_html

__all__ = [
    "Categorizer",
    "Changes",
    "Clustering",
    "Column",
    "Database",
    "Dataset",
    "GokinError",
    "InputError",
    "Matrix",
    "Upload",
    "__version__",
    "connect",
    "methods",
    "plot",
    "report_html",
    "save",
]

# These need numba or matplotlib, so each is imported when it is first used.
_MODULES = {
    "Categorizer": "categorizer",
    "Clustering": "clusters",
    "Dataset": "dataset",
    "Matrix": "matrix",
    "plot": "plotting",
    "report_html": "reporting",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'gokin' has no attribute {name!r}")
    return getattr(import_module(f"gokin.api.{_MODULES[name]}"), name)
