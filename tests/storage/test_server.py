"""`gokin neo4j`, and what is said when a server cannot be used."""

import os
import socket
import stat

import pytest

import gokin
from gokin.store.neo4j.local_server import LocalServer
from gokin.store.neo4j.server_jars import fetch_jars, find_java
from tests.databases import JARS
from tests.support import run_gokin


def test_a_local_server_from_start_to_stop(neo4j_password, files, tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    jars = fetch_jars(JARS)
    (tmp_path / "cache" / jars.name).symlink_to(jars)
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GOKIN_HOME", str(tmp_path / "a home"))
    monkeypatch.delenv("NEO4J_PASSWORD")
    server = LocalServer.default()
    assert "not running" in run_gokin("neo4j", "status", status=1).stdout
    try:
        started = run_gokin("neo4j", "start", "--port", 0, "--heap", "512m")
        assert server.address in started.stdout
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        process = server.process()
        told = [started.stdout, started.stderr, *process.cmdline(), *process.environ().values()]
        told += [log.read_text() for log in server.home.rglob("*.log")]
        assert not any(server.password() in text for text in told)
        listening = {one.laddr.ip for one in process.net_connections() if one.status == "LISTEN"}
        assert listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
        assert "started earlier" in run_gokin("neo4j", "start").stdout
        run_gokin("load", "--ontology", files.first, "--db", server.address.replace("bolt", "neo4j"))
    finally:
        stopped = run_gokin("neo4j", "stop")
    assert "has stopped" in stopped.stdout
    assert server.process() is None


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
