"""gokin in forked workers, under a kernel cache that fails it, and after a kill."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys

import pytest

import gokin
from gokin.atomic import replacing
from tests.analysis.toys import random_toy

KERNEL = """
from gokin.analytics.kernels.jit import kernel

@kernel
def twice(number):
    return 2 * number

print(twice(21), sum(twice.stats.cache_hits.values()))
"""
_inherited = {}


def _answers(dataset):
    return dataset.gene_similarity().to_numpy().tolist(), dataset.annotations(["g000"])["term"].tolist()


def _inherited_answers(_):
    return _answers(_inherited["dataset"])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_workers_answer_as_their_parent_does(empty_db, monkeypatch):
    with random_toy(3).load(empty_db) as database:
        monkeypatch.setitem(_inherited, "dataset", dataset := database.dataset())
        expected = _answers(dataset)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map_async(_inherited_answers, range(2)).get(120) == [expected] * 2
            assert pool.map_async(_answers, [dataset]).get(120) == [expected]
        assert _answers(dataset) == expected
        assert os.environ.get("NEO4J_PASSWORD", "no password").encode() not in pickle.dumps(dataset)


def test_a_pickled_dataset_keeps_its_release_and_settings(tmp_path):
    toy = random_toy(4)
    with toy.load(tmp_path / "db") as database:
        dataset = database.dataset(ic="genes")
        expected, packed = dataset.gene_similarity(), pickle.dumps(dataset)
        database.load({**toy.genes, "new": toy.genes["g000"]}, dataset="toy")
    found = pickle.loads(packed).gene_similarity()
    assert (found.equals(expected), found.attrs) == (True, expected.attrs)


def run_kernel(folder, before="", **environment):
    (script := folder / "script.py").exists() or script.write_text(KERNEL)
    command = [sys.executable, "-c", f"{before}\nimport runpy; runpy.run_path({str(script)!r})"]
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.slow
def test_a_damaged_kernel_cache_is_compiled_again_and_mended(tmp_path):
    assert run_kernel(tmp_path) == ["42", "0"]
    for path in tmp_path.rglob("*.nb[ic]"):
        path.write_bytes(path.read_bytes()[:30])
    assert [run_kernel(tmp_path) for _ in range(2)] == [["42", "0"], ["42", "1"]]


@pytest.mark.slow
def test_kernels_run_with_a_full_disk(tmp_path):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert run_kernel(tmp_path, no_room) == ["42", "0"]


@pytest.mark.slow
def test_kernels_run_with_no_place_for_a_cache(tmp_path):
    (tmp_path / "__pycache__").write_text("a file, so that not even root can make the folder")
    blocked = str(tmp_path / "__pycache__" / "home")
    assert run_kernel(tmp_path, HOME=blocked, XDG_CACHE_HOME=blocked) == ["42", "0"]


def test_the_next_write_removes_the_partial_file_of_a_killed_run(tmp_path):
    script = (
        "import os, pathlib; from gokin.atomic import replacing\n"
        "with replacing(pathlib.Path('a.tsv')) as path: path.write_text('half'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGKILL
    assert [path.read_text() for path in tmp_path.iterdir()] == ["half"]
    (tmp_path / ".mine.12345678.part").write_text("another program's")
    with replacing(tmp_path / "b.tsv") as live:
        live.write_text("b")
        with replacing(tmp_path / "c.tsv") as other:
            other.write_text("c")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["another program's", "b", "c"]


@pytest.mark.parametrize("damage", ["cut", "flipped", "no folder"])
def test_a_failing_array_cache_changes_no_answer(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "first"))
    with random_toy(2).load(tmp_path / "db") as database:
        expected = database.dataset().gene_similarity()
        (folder := tmp_path / "second" / "arrays").parent.mkdir()
        folder.write_text("") if damage == "no folder" else folder.mkdir()
        files = list((tmp_path / "first" / "arrays").iterdir())
        assert len(files) == 4  # the ontology, the dataset, the term graph and the propagated annotations
        for path in files if folder.is_dir() else ():
            content = path.read_bytes()
            flipped = bytes(byte ^ (place % 97 == 96) for place, byte in enumerate(content))
            (folder / path.name).write_bytes(content[:-100] if damage == "cut" else flipped)
        monkeypatch.setenv("GOKIN_CACHE", str(folder.parent))
        assert database.dataset().gene_similarity().equals(expected)


def test_the_package_lists_what_it_exports():
    assert all(hasattr(gokin, name) for name in gokin.__all__)
    assert set(gokin.__all__) <= set(dir(gokin))
