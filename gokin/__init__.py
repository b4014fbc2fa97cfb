"""Gene Ontology analytics on a graph database. Start with `gokin.connect()`."""

from gokin.errors import GokinError, InputError
from gokin.version import __version__
lazy from gokin.api.categories.categorizer import Categorizer
lazy from gokin.api.database import Database, connect
lazy from gokin.api.dataset import Dataset
lazy from gokin.api.enrichment.study import Study
lazy from gokin.api.methods import methods
lazy from gokin.api.plotting import plot
lazy from gokin.api.reporting import report_html
lazy from gokin.options.tables import Column
lazy from gokin.output.clusterings import Clustering
lazy from gokin.output.gmt import TermSets
lazy from gokin.output.gsea_tables import RankedTest
lazy from gokin.output.matrices import Matrix
lazy from gokin.output.result import Result
lazy from gokin.output.saving import save
lazy from gokin.sources import Upload
lazy from gokin.store.releases.changes import Changes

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
