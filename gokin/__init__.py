"""Gene Ontology analytics on a graph database. Start with `gokin.connect()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gokin.errors import GokinError, InputError
from gokin.version import __version__

if TYPE_CHECKING:
    from gokin.api.categories.categorizer import Categorizer
    from gokin.api.database import Database, connect
    from gokin.api.dataset import Dataset
    from gokin.api.enrichment.study import Study
    from gokin.api.methods import methods
    from gokin.api.plotting import plot
    from gokin.api.reporting import report_html
    from gokin.options.tables import Column
    from gokin.output.clusterings import Clustering
    from gokin.output.gmt import TermSets
    from gokin.output.gsea_tables import RankedTest
    from gokin.output.matrices import Matrix
    from gokin.output.result import Result
    from gokin.output.saving import save
    from gokin.sources import Upload
    from gokin.store.releases.changes import Changes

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
    "RankedTest",
    "Result",
    "Study",
    "TermSets",
    "Upload",
    "__version__",
    "connect",
    "methods",
    "plot",
    "report_html",
    "save",
]

# Each of these is imported when it is first used, which keeps commands quick to start.
_MODULES = {
    "Categorizer": "gokin.api.categories.categorizer",
    "Changes": "gokin.store.releases.changes",
    "Clustering": "gokin.output.clusterings",
    "Column": "gokin.options.tables",
    "Database": "gokin.api.database",
    "Dataset": "gokin.api.dataset",
    "Matrix": "gokin.output.matrices",
    "RankedTest": "gokin.output.gsea_tables",
    "Result": "gokin.output.result",
    "Study": "gokin.api.enrichment.study",
    "TermSets": "gokin.output.gmt",
    "Upload": "gokin.sources",
    "connect": "gokin.api.database",
    "methods": "gokin.api.methods",
    "plot": "gokin.api.plotting",
    "report_html": "gokin.api.reporting",
    "save": "gokin.output.saving",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'gokin' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
