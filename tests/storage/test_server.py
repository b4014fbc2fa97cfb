"""`gokin neo4j`, and what is said when a server cannot be used."""

import os
import shutil
import socket
import stat
from pathlib import Path

import pytest

import gokin
from gokin.store.neo4j.local_server import LocalServer
from gokin.store.neo4j.server_jars import fetch_jars, find_java
from tests.databases import local_server_in, run_cypher
from tests.storage.small import FIRST, go, values
from tests.storage.test_users_data import NOTES
from tests.support import run_gokin


def test_a_local_server_keeps_its_password_and_its_port_private(scratch_server):
    """The fixture has started it with `gokin neo4j start`, which made the password."""
    assert stat.S_IMODE(scratch_server.password_file.stat().st_mode) == 0o600
    process = scratch_server.process()
    told = [*process.cmdline(), *process.environ().values()]
    told += [log.read_text() for log in scratch_server.home.rglob("*.log")]
    assert not any(scratch_server.password() in text for text in told)
    # A UDP socket would be Neo4j's fleet discovery, which announces a server to its network.
    ends = {(one.type, one.laddr.ip.removeprefix("::ffff:")) for one in process.net_connections()}
    assert ends == {(socket.SOCK_STREAM, "127.0.0.1")}


def test_a_server_of_an_earlier_gokin_from_start_to_stop(neo4j_password, tmp_path, monkeypatch):
    """The archive must never be regenerated. It has the data of a Neo4j 5.26 that was killed.

    That holds small.py's first release pinned as "paper", the second, and a note on the term merged away.
    """
    server = local_server_in(tmp_path, monkeypatch)
    shutil.unpack_archive(Path(__file__).with_name("neo4j-5.26.tar.xz"), server.home.parent)
    server.password_file.write_text("only-for-this-fixture")
    assert "not running" in run_gokin("neo4j", "status", status=1).stdout
    try:
        run_gokin("neo4j", "start", "--port", 0, "--heap", "512m")
        assert neo4j_password not in server.process().environ().values()
        monkeypatch.delenv("NEO4J_PASSWORD")
        assert "started earlier" in run_gokin("neo4j", "start").stdout
        with gokin.connect(server.address.replace("bolt", "neo4j")) as db:
            assert values(db, NOTES) == [(go(4), True)]
            assert set(db.dataset(at="paper").annotations(["a"])["term"]) == {go(3), go(4)}  # as in ROWS
    finally:
        stopped = run_gokin("neo4j", "stop")
    assert "has stopped" in stopped.stdout
    assert server.process() is None


def test_a_load_works_through_a_routing_address(empty_neo4j, files):
    run_gokin("load", "--ontology", files.first, "--db", empty_neo4j.replace("bolt", "neo4j"))
    assert run_cypher(empty_neo4j, "MATCH (t:Term) RETURN count(t) AS n") == [{"n": len(FIRST)}]


def test_a_stale_process_number_is_not_taken_for_the_server(tmp_path):
    (tmp_path / "pid").write_text(str(os.getpid()))
    assert not LocalServer(tmp_path).stop()


def test_missing_java_or_maven_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(gokin.GokinError, match="install Java"):
        find_java()
    with pytest.raises(gokin.GokinError, match="install Maven"):
        fetch_jars(tmp_path)


def test_an_older_java_is_refused(tmp_path, monkeypatch):
    (java := tmp_path / "java").write_text("#!/bin/sh\necho 'openjdk version \"21.0.4\"' >&2\n")
    java.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(gokin.GokinError, match="needs Java 25 or later"):
        find_java()


def test_a_wrong_password_is_named_and_not_shown(empty_neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    said = run_gokin("status", "--db", empty_neo4j, status=1).stderr
    assert "password is wrong" in said
    assert "not-the-password" not in said
    monkeypatch.delenv("NEO4J_PASSWORD")
    with gokin.connect(empty_neo4j) as db, pytest.raises(gokin.GokinError, match="needs a password"):
        db.status()


@pytest.mark.parametrize(("scheme", "silent"), [("bolt", False), ("neo4j", False), ("bolt", True)])
def test_an_unreachable_server_is_named(scheme, silent, monkeypatch):
    monkeypatch.setattr("gokin.store.neo4j.connection._CONNECT_SECONDS", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if silent:
            port.listen()
        address = f"{scheme}://127.0.0.1:{port.getsockname()[1]}"
        with gokin.connect(address) as db, pytest.raises(gokin.GokinError, match="cannot reach Neo4j"):
            db.status()


@pytest.mark.parametrize(
    "address",
    [
        "bolt://me:secret@db.invalid",
        "http://db.invalid",
        "bolt://db.invalid:x",
        "bolt://me:secret",
        "bolt://db.invalid/secret",
        "neo4j://db.invalid?password=secret",
        "bolt://db.invalid#secret",
        "me:secret@db.invalid:7687",
        "bolt:/me:secret@db.invalid",
        "me:sec/ret@db.invalid",
    ],
)
def test_a_bad_address_is_refused_before_any_connection(address):
    with pytest.raises(gokin.InputError) as refusal:
        gokin.connect(address)
    assert "sec" not in str(refusal.value)
