"""Chooses the engine from the database's address."""

import os
from pathlib import Path

from gokin.folders import data_folder
from gokin.queries.store import Store


def open_store(db: str | os.PathLike[str] | None) -> Store:
    address = os.fspath(db or os.environ.get("GOKIN_DB") or data_folder() / "database")
    if "://" in address:
        from gokin.queries.neo4j_store import Neo4jStore

        return Neo4jStore(address)
    from gokin.queries.embedded_store import EmbeddedStore

    return EmbeddedStore(Path(address).expanduser().absolute())
