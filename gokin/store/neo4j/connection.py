"""Connects to a Neo4j server, and puts its failures into words."""

import asyncio
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from gokin.errors import GokinError, InputError
from gokin.store.neo4j.local_server import DEFAULT_PORT, HOST, USER, LocalServer

_ADDRESS = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:.%]+\])(:\d{1,5})?/?(\?(policy|region)=[\w.-]+)?",
    re.IGNORECASE,
)
_CONNECT_SECONDS = 3.0

# The driver logs the failures that it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class DeadlockError(GokinError):
    """Neo4j undid a transaction so that another could go on."""


def checked_address(address: str) -> str:
    """An address that is refused is not shown, since a password may be anywhere in it."""
    if not _ADDRESS.fullmatch(address):
        raise InputError(
            "a server's address looks like bolt://HOST:7687, neo4j://HOST or neo4j+s://HOST. Give the user "
            "and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in the address"
        )
    return address


@contextmanager
def abandoning[Work: (neo4j.Session, neo4j.Transaction)](work: Work) -> Iterator[Work]:
    """Like `with work`, but Ctrl-C drops the connection, on which the server ends the query.

    Closing it in good order would wait for the query, or reuse a buffer that was left half read.
    """
    work.__enter__()
    try:
        yield work
    except BaseException as error:
        cause = error if isinstance(error, Exception) else asyncio.CancelledError()
        work.__exit__(type(cause), cause, None)
        raise
    work.__exit__(None, None, None)


def new_driver(address: str) -> neo4j.Driver:
    """Make a driver, which connects when it is first used."""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname or "", parts.port
        password = os.environ.get("NEO4J_PASSWORD") or _local_password(host, port)
        return neo4j.GraphDatabase.driver(
            address,
            auth=(os.environ.get("NEO4J_USERNAME") or USER, password) if password else None,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            # A server that has restarted leaves dead connections in the pool.
            liveness_check_timeout=1.0,
            max_connection_pool_size=-1,
            telemetry_disabled=True,
        )
    except (ValueError, exceptions.ConfigurationError) as error:
        raise InputError(f"cannot use the address {address}: {error}") from None


def _local_password(host: str, port: int | None) -> str | None:
    server = LocalServer.default()
    is_local = host in (HOST, "localhost") and (port or DEFAULT_PORT) == server.port
    return server.password() if is_local and server.password_file.exists() else None


@contextmanager
def explained(address: str) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError:
        fault = (
            "the user name or password is wrong"
            if os.environ.get("NEO4J_PASSWORD")
            else "it needs a password"
        )
        raise GokinError(
            f"Neo4j at {address} refused the login: {fault}; set NEO4J_USERNAME and NEO4J_PASSWORD"
        ) from None
    except exceptions.Neo4jError as error:
        if "Deadlock" in (error.code or ""):
            raise DeadlockError(
                f"a write to {address} collided with another, and was undone; run this again"
            ) from None
        advice = "; give the server a larger heap" if "Memory" in (error.code or "") else ""
        raise GokinError(f"Neo4j at {address} answered: {error.message}{advice}") from None
    except exceptions.IncompleteCommit:
        raise GokinError(
            f"lost the connection to Neo4j at {address} during a commit; "
            "`gokin status` shows which release it holds"
        ) from None
    except exceptions.DriverError as error:
        cause = str(error).strip().splitlines()[-1]
        advice = "; `gokin neo4j start` starts it" if address == LocalServer.default().address else ""
        raise GokinError(f"cannot reach Neo4j at {address} ({cause}){advice}") from None
