"""Starts and stops the user's own local Neo4j."""

from dataclasses import dataclass
from pathlib import Path

from gokin.options.releases import ServerOptions
from gokin.store.neo4j.local_server import USER, LocalServer


@dataclass(frozen=True)
class RunningServer:
    address: str
    process: int
    user: str
    password_file: Path
    log_file: Path


def neo4j_status() -> RunningServer | None:
    server = LocalServer.default()
    process = server.process()
    if process is None:
        return None
    return RunningServer(server.address, process.pid, USER, server.password_file, server.log_file)


def start_neo4j(options: ServerOptions) -> bool:
    """Fetch Neo4j if need be, and start it. Return False if it was running already."""
    return LocalServer.default().start(port=options.port, heap=options.heap)


def stop_neo4j() -> bool:
    """Return False if it was not running."""
    return LocalServer.default().stop()
