"""The folders that gokin keeps its own files in."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Holds the default database, the demo's database and the local Neo4j."""
    return Path(os.environ.get("GOKIN_HOME") or platformdirs.user_data_dir("gokin", appauthor=False))


def cache_folder() -> Path:
    """Holds downloads and fetched arrays. Deleting it loses nothing."""
    return Path(os.environ.get("GOKIN_CACHE") or platformdirs.user_cache_dir("gokin", appauthor=False))
