"""Chooses the engine from the database's address."""

import os
import re
from contextlib import AbstractContextManager
from pathlib import Path

from gokin.errors import InputError
from gokin.folders import data_folder
from gokin.store.reader import Store
lazy from gokin.store.embedded.reader import EmbeddedStore
lazy from gokin.store.embedded.writer import embedded_writer
lazy from gokin.store.neo4j.reader import Neo4jStore
lazy from gokin.store.neo4j.writer import neo4j_writer
lazy from gokin.store.writer import Writer

# As in user:password@host, or a server's address with a slip in its ://.
_LOGIN = re.compile(r"[^/\\]{2,}:.*@.*", re.DOTALL)


def open_store(db: str | os.PathLike[str] | None) -> Store:
    address = os.fspath(db or os.environ.get("GOKIN_DB") or data_folder() / "database")
    if "://" in address:
        return Neo4jStore(address)
    if _LOGIN.fullmatch(address) and not os.path.exists(address):  # noqa: PTH110, as it never raises
        raise InputError(
            "this looks like a server's address with a login. Write bolt://HOST:7687, with the user and "
            "password in NEO4J_USERNAME and NEO4J_PASSWORD; for a folder, start with ./"
        )
    if re.fullmatch(r"[\w.-]{2,}:\d{4,5}", address) and not Path(address).exists():
        raise InputError(f"for a Neo4j server write bolt://{address}, and for a folder ./{address}")
    return EmbeddedStore(Path(address).expanduser().absolute())


def writing(store: Store) -> AbstractContextManager[Writer]:
    """Wait for the database's lock, and hold it."""
    if store.engine == "embedded":
        return embedded_writer(store)  # type: ignore[arg-type]
    return neo4j_writer(store)  # type: ignore[arg-type]
