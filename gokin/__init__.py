"""Gene Ontology analytics on a graph database. Start with `gokin.connect()`."""

from gokin.api.database import Database, connect
from gokin.errors import GokinError, InputError
from gokin.sources import Upload
from gokin.version import __version__

__all__ = ["Database", "GokinError", "InputError", "Upload", "__version__", "connect"]
