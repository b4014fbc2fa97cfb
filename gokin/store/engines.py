"""Chooses the engine from the database's address."""

import os
import re
from pathlib import Path

from gokin.errors import InputError
from gokin.folders import data_folder
from gokin.store.reader import Store


def open_store(db: str | os.PathLike[str] | None) -> Store:
    address = os.fspath(db or os.environ.get("GOKIN_DB") or data_folder() / "database")
    if "://" in address:
        from gokin.store.neo4j.reader import Neo4jStore

        return Neo4jStore(address)
    if re.fullmatch(r"[\w.-]{2,}:\d{4,5}", address) and not Path(address).exists():
        raise InputError(f"for a Neo4j server write bolt://{address}, and for a folder ./{address}")
    from gokin.store.embedded.reader import EmbeddedStore

    return EmbeddedStore(Path(address).expanduser().absolute())
