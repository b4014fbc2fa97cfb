"""Databases among other processes: forks, pickles, Ctrl-C, limits and other users."""

import os
import pickle
import signal
import stat
import subprocess
import sys
import threading
import time

import pytest

import gokin
from tests.databases import PASSWORD, run_cypher
from tests.storage.small import go, graph, values

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests need fork, signals and umask")

COUNT = "MATCH (g:Gene) RETURN count(g)"
ENDLESS = (
    "MATCH (a:Gene), (b:Gene), (c:Gene), (d:Gene), (e:Gene), (f:Gene), (g:Gene), (h:Gene) "
    "WHERE a.id + b.id + c.id + d.id + e.id + f.id + g.id + h.id = 'never' "
)


def test_a_forked_child_and_its_parent_both_go_on_querying(loaded):
    assert values(loaded, COUNT) == [(24,)]
    if (child := os.fork()) == 0:
        try:
            signal.alarm(120)
            found = values(loaded, COUNT)
            loaded.close()
            os._exit(found[0][0])
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 24
    assert values(loaded, COUNT) == [(24,)]


def test_a_database_pickles_by_its_address(loaded):
    assert values(loaded, COUNT) == [(24,)]
    packed = pickle.dumps(loaded)
    assert PASSWORD.encode() not in packed
    with pickle.loads(packed) as again:
        assert values(again, COUNT) == [(24,)]


@pytest.mark.parametrize(("ending", "write"), [("RETURN count(*)", False), ("SET a.name = 'x'", True)])
def test_ctrl_c_stops_a_slow_query(loaded, engine, ending, write):
    def is_running():
        if engine == "neo4j":
            shown = run_cypher(loaded.store.address, "SHOW TRANSACTIONS YIELD currentQuery AS query")
            return any(row["query"] == ENDLESS + ending for row in shown)
        stacks = sys._current_frames().values()
        return any(frame.f_locals.get("query") == ENDLESS + ending for frame in stacks)

    def press():
        while not is_running():
            time.sleep(0.05)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    before = graph(loaded)
    ignored = signal.signal(signal.SIGINT, signal.default_int_handler)  # as it is in a background job
    try:
        threading.Thread(target=press, daemon=True).start()
        with pytest.raises(KeyboardInterrupt):
            loaded.cypher(ENDLESS + ending, write=write)
    finally:
        signal.signal(signal.SIGINT, ignored)
    deadline = time.monotonic() + 60
    while is_running():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert graph(loaded) == before
    assert loaded.pin("still-writable").pinned


def test_files_follow_a_shared_folder_and_not_the_writers_umask(files, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared").chmod(0o770)
    umask = os.umask(0o077)
    try:
        for name in ("shared", "private"):
            with gokin.connect(tmp_path / name) as db:
                db.load(files.gaf, ontology=files.first)
                db.pin("paper")
    finally:
        os.umask(umask)
    shared, private = (
        {path.name: stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / name).iterdir()}
        for name in ("shared", "private")
    )
    assert shared.pop("gokin.lock") == 0o660
    assert (set(shared.values()), set(private.values())) == ({0o640}, {0o600})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a limit on address space")
def test_a_repair_works_under_a_limit_on_address_space(embedded):
    command = 'ulimit -v 4000000 && exec "$0" -m gokin refresh --repair --db "$1"'
    done = subprocess.run(["sh", "-c", command, sys.executable, embedded.store.address], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_want_of_memory_is_not_taken_for_damage(embedded, monkeypatch):
    before = sorted(embedded.store.folder.path.iterdir())
    monkeypatch.setattr("gokin.store.embedded.reader._LARGEST_FILE", 1 << 48)  # more than a process can map
    embedded.close()
    with pytest.raises(gokin.GokinError, match="too little memory"):
        embedded.refresh(repair=True)
    assert sorted(embedded.store.folder.path.iterdir()) == before


def test_no_comment_hides_a_write_from_the_embedded_engine(embedded, tmp_path):
    copy = f"COPY (RETURN 1) TO '{tmp_path / 'out.csv'}'"
    for query in [
        f"/* /* **/ RETURN 1 */ {copy}",
        f"/* /* */ RETURN 1 */ {copy}",
        f"RETURN 1 /* **/ ' */; {copy} // '",
        f"RETURN 1 // \r; {copy}",
        f"PROFILE /* **/ RETURN 1 */ {copy}",
    ]:
        with pytest.raises(gokin.InputError):
            embedded.cypher(query)
    assert not (tmp_path / "out.csv").exists()
    assert values(embedded, f"// one\n/* two */ RETURN /* ; */ '{go(1)}'; // three") == [(go(1),)]
