"""On a real scheduler, with workers in processes of their own, all on loopback."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import zarr
from distributed import Client

from gokin import GokinError, progress
from gokin.folders import cache_folder


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def cluster(private_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    contact = folder / "scheduler.json"

    def start(role, *options):
        command = [
            sys.executable,
            "-m",
            "dask",
            role,
            "--host",
            "127.0.0.1",
            "--scheduler-file",
            str(contact),
        ]
        local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, *local, *options], cwd=folder, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with Client(scheduler_file=str(contact), set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(contact.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("options", [{}, {"combine": "optimal", "measure": "wang"}])
def test_neighbours_resume_and_equal_the_local_ones(human, cluster, options, caplog):
    genes = human.genes()["id"][:40]
    options = {"top": 5, "tile_size": 1500, **options}

    class Interrupting:
        def __init__(self, description, total):
            self.armed = description == "Scoring"

        def __enter__(self):
            return self.advance

        def __exit__(self, *error):
            pass

        def advance(self, steps):
            if self.armed:
                raise KeyboardInterrupt

    token = progress.display.set(Interrupting)
    try:
        with pytest.raises(KeyboardInterrupt):
            human.neighbours(genes, scheduler=cluster[0], **options)
    finally:
        progress.display.reset(token)
    caplog.set_level("INFO", "gokin")
    assert human.neighbours(genes, scheduler=cluster[0], **options).equals(human.neighbours(genes, **options))
    assert "Resuming: 1 of 12 tiles" in caplog.text  # 17,592 genes make 12 tiles of up to 1,500
    assert not list((cache_folder() / "tiles").iterdir())


def test_a_worker_that_dies_changes_nothing(human, cluster, tmp_path):
    address, workers = cluster
    genes = human.genes()["id"][:1500]
    with ThreadPoolExecutor(1) as background:
        matrix = human.gene_matrix(genes).with_tile_size(100)
        run = background.submit(matrix.save, tmp_path / "m.zarr", scheduler=address)
        wait_until(lambda: run.done() or len(list(tmp_path.glob("*.unfinished/finished-*"))) > 10)
        workers[0].kill()
        assert not (tmp_path / "m.zarr").exists()
        run.result()
    np.testing.assert_array_equal(zarr.open_array(tmp_path / "m.zarr")[:], human.gene_similarity(genes))


def test_no_scheduler(human):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(GokinError, match="no Dask scheduler answers"):
            human.neighbours(["TP53"], scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")
