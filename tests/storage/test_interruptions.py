"""All or nothing: kills, concurrent readers and concurrent writers.

These use a generated release of 100 terms. `pytest --thorough` uses the human data, and kills more.
"""

import multiprocessing
import os
import pickle
import random
import shutil
import signal
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import gokin
from gokin.notices import log
from gokin.store.engines import writing
from gokin.store.graph_tables import GENES
from gokin.store.kept import ROLLBACKS, release_at
from gokin.store.snapshot import release_graph
from tests.databases import JARS, wipe
from tests.storage import interrupting
from tests.storage.interrupting import answers
from tests.storage.small import go, graph, random_ontology, random_rows, write_gaf, write_obo

pytestmark = [pytest.mark.skipif(os.name != "posix", reason="these tests need SIGKILL"), pytest.mark.slow]


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([interrupting.__name__])
    return context


@pytest.fixture
def trial(request, tmp_path):
    if request.config.getoption("--thorough"):
        data = request.getfixturevalue("shared") / "data"
        first = {"annotations": data / "goa_human-2019-01.gaf.gz", "ontology": data / "go-2019-01-27.obo.gz"}
        second = {"ontology": data / "go-basic-2021-12-15.obo.gz"}
        sizes = {"kills": 20, "server_kills": 6, "first_kills": 3, "readers": 8, "switches": 1, "delay": 0.3}
    else:
        first = {
            "annotations": write_gaf(tmp_path / "genes.gaf", random_rows(1, 100, genes=60, count=600)),
            "ontology": write_obo(tmp_path / "first.obo", random_ontology(1, 100)),
        }
        second = {"ontology": write_obo(tmp_path / "second.obo", random_ontology(2, 100)), "force": True}
        sizes = {"kills": 5, "server_kills": 2, "first_kills": 3, "readers": 3, "switches": 3, "delay": 0.01}
    return SimpleNamespace(first=first, second=second, **sizes)


def write_apart(processes, address, method, arguments, **kill):
    """Write in a process of its own. Without a kill, return the steps that it took."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "steps")
        given = (dict(os.environ), address, method, arguments, record)
        process = processes.Process(target=interrupting.write, args=given, kwargs=kill)
        process.start()
        process.join()
        assert process.exitcode == (-signal.SIGKILL if kill and not kill.get("victim") else 0)
        return None if kill else pickle.loads(record.read_bytes())


def moments(steps, count, delay):
    """Spread kills over the steps, from just after the switch backwards. Half come some way into a step."""
    chance = random.Random(0)
    for number in range(count):
        first = round((len(steps) - 2) * (1 - (number / count) ** 1.5))
        yield {"kill_at": steps[first:], "delay": chance.uniform(0, delay) * (number % 2)}


def pinned_genes(db):
    """Read from the stored files, not from a cache."""
    return release_graph(db.store, release_at(db.store, "paper"), "genes")[GENES]["id"].to_pylist()


def kill_refreshes(processes, address, trial, count, server=None):
    with gokin.connect(address) as db:
        db.load({"pinned": [go(1)]}, ontology=trial.first["ontology"], dataset="genes")
        db.pin("paper")
        db.load(**trial.first, dataset="genes", force=True)
        old, old_graph = answers(address), graph(db)
        db.refresh(**trial.second)
        new, new_graph = answers(address), graph(db)
        db.rollback()
        steps = write_apart(processes, address, "refresh", trial.second)
        db.rollback()
    assert all(old[question] != new[question] for question in old)

    outcomes = Counter()
    for moment in moments(steps, count, trial.delay):
        victim = server and server.process()
        write_apart(processes, address, "refresh", trial.second, **moment, victim=victim and victim.pid)
        if victim:
            victim.wait(60)
            server.start(cache=JARS)
        found = answers(address)
        assert found in (old, new), moment["kill_at"][0]
        outcomes["old" if found == old else "new"] += 1
        with gokin.connect(address) as db:
            assert pinned_genes(db) == ["pinned"]
            db.refresh(**trial.second)
            assert not db.store.has_leftovers()
            assert interrupting.answer(db, "cypher") == new["cypher"]
            db.rollback()

    with gokin.connect(address) as db:
        assert graph(db) == old_graph
        db.refresh(**trial.second)
        assert graph(db) == new_graph
    assert set(outcomes) == {"old", "new"}


def test_killing_a_refresh_leaves_the_old_release_or_the_new(processes, empty_db, trial):
    kill_refreshes(processes, empty_db, trial, trial.kills)


def test_killing_a_refresh_written_as_a_large_change_does_too(processes, empty_db, trial, monkeypatch):
    monkeypatch.setenv("AS_LARGE_CHANGE", "1")
    kill_refreshes(processes, empty_db, trial, 5)


def test_killing_neo4j_in_a_refresh_does_too(processes, empty_neo4j, scratch_server, trial):
    kill_refreshes(processes, empty_neo4j, trial, trial.server_kills, scratch_server)


def test_killing_pin_or_unpin_loses_no_pinned_release(processes, loaded, files, monkeypatch):
    address = loaded.store.address
    loaded.pin("paper")
    genes = pinned_genes(loaded)
    for number in range(ROLLBACKS + 1):
        loaded.load({f"g{number}": [go(1)]}, force=True)
    monkeypatch.setenv("GOKIN_CACHE", str(files.gaf))  # with no cache, every run takes the same steps
    calls = {"pin": {"name": "draft", "at": "paper"}, "unpin": {"name": "draft"}}
    steps = {method: write_apart(processes, address, method, given) for method, given in calls.items()}
    for method, given in calls.items():
        outcomes = set()
        for first in (0, len(steps[method]) * 2 // 3, -1):
            if ("draft" in loaded.store.state().pins) == (method == "pin"):
                loaded.unpin("draft") if method == "pin" else loaded.pin(**calls["pin"])
            write_apart(processes, address, method, given, kill_at=steps[method][first:])
            outcomes.add(tuple(sorted(loaded.store.state().pins.items())))
            assert pinned_genes(loaded) == genes
        assert outcomes == {(("paper", 1),), (("draft", 1), ("paper", 1))}
    loaded.refresh()
    assert not loaded.store.has_leftovers()


def test_killing_a_first_load_leaves_nothing_or_all(processes, empty_db, engine, trial, request):
    def empty():
        wipe(request.getfixturevalue("scratch_server")) if engine == "neo4j" else shutil.rmtree(empty_db)

    nothing = answers(empty_db)
    write_apart(processes, empty_db, "load", trial.first)
    empty()
    steps = write_apart(processes, empty_db, "load", trial.first)
    whole = answers(empty_db)
    for moment in moments(steps, trial.first_kills, trial.delay):
        empty()
        write_apart(processes, empty_db, "load", trial.first, **moment)
        assert answers(empty_db) in (nothing, whole), moment["kill_at"][0]
        with gokin.connect(empty_db) as db:
            db.load(**trial.first)
            assert (
                db.cypher("MATCH (n) RETURN count(n.id) AS n")["n"][0]
                == db.status()[["terms", "obsolete", "genes"]].sum().sum()
            )
        assert answers(empty_db) == whole


def test_readers_get_one_release_or_the_other(processes, empty_db, trial):
    with gokin.connect(empty_db) as db:
        db.load(**trial.first)
        old = answers(empty_db)
        ready, stop, seen = processes.Semaphore(0), processes.Event(), processes.Queue()
        readers = [
            processes.Process(
                target=interrupting.keep_reading, args=(dict(os.environ), empty_db, number, ready, stop, seen)
            )
            for number in range(trial.readers)
        ]
        try:
            for reader in readers:
                reader.start()
            assert all(ready.acquire(timeout=120) for _ in readers)
            for switch in range(trial.switches):
                if switch:
                    db.rollback()
                db.refresh(**trial.second)
        finally:
            stop.set()
    found = [pair for _ in readers for pair in seen.get(timeout=120)]
    for reader in readers:
        reader.join()
    new = answers(empty_db)
    outcomes = Counter(
        {old[question]: "old", new[question]: "new"}.get(one, "mixed") for question, one in found
    )
    assert set(outcomes) == {"old", "new"}


def test_a_fetch_that_a_switch_overtakes_gives_one_release(loaded, files):
    def fetch(reader):
        before = reader.rows("count_terms")
        loaded.refresh(files.second)
        return before, reader.rows("count_terms")

    before, after = loaded.store.read(fetch)
    assert before == after


def test_a_second_writer_waits_and_then_finds_nothing_to_do(loaded, files, monkeypatch):
    waiting = threading.Semaphore(0)
    monkeypatch.setattr(log, "info", lambda *notice: waiting.release())
    with ThreadPoolExecutor(2) as pool:
        with writing(loaded.store):
            refreshes = [pool.submit(loaded.refresh, files.second) for _ in range(2)]
            assert all(waiting.acquire(timeout=60) for _ in refreshes)
            assert loaded.status()["version"][0] == "2020-01-01"
        assert sorted(refresh.result().changed for refresh in refreshes) == [False, True]
    assert loaded.store.state().release.number == 2
