"""On a real scheduler, with workers in processes of their own, all on loopback."""

import itertools
import json
import socket
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest
import zarr
from distributed import Client

from gokin import GokinError, progress
from gokin.folders import cache_folder


@contextmanager
def after_each_tile(act):
    """Call `act` with the number of tiles scored so far."""
    scored = itertools.count(1)

    def display(description, total):
        return nullcontext(lambda steps: description == "Scoring" and act(next(scored)))

    token = progress.display.set(display)
    try:
        yield
    finally:
        progress.display.reset(token)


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
@pytest.mark.slow
def test_neighbours_resume_and_equal_the_local_ones(human, cluster, options, caplog):
    genes = human.genes()["id"][:40]
    options = {"top": 5, "tile_size": 1500, **options}

    def interrupt(scored):
        raise KeyboardInterrupt

    with after_each_tile(interrupt), pytest.raises(KeyboardInterrupt):
        human.neighbours(genes, scheduler=cluster[0], **options)
    caplog.set_level("INFO", "gokin")
    assert human.neighbours(genes, scheduler=cluster[0], **options).equals(human.neighbours(genes, **options))
    assert "Resuming: 1 of 12 tiles" in caplog.text  # 17,592 genes make 12 tiles of up to 1,500
    assert not list((cache_folder() / "tiles").iterdir())


@pytest.mark.slow
def test_a_worker_that_dies_changes_nothing(human, cluster, tmp_path):
    address, workers = cluster
    genes = human.genes()["id"][:1500]

    def kill_a_worker(scored):
        if scored == 10:
            workers[0].kill()
            assert not (tmp_path / "m.zarr").exists()

    with after_each_tile(kill_a_worker):
        human.gene_matrix(genes).with_tile_size(100).save(tmp_path / "m.zarr", scheduler=address)
    assert workers[0].wait(60) != 0
    np.testing.assert_array_equal(zarr.open_array(tmp_path / "m.zarr")[:], human.gene_similarity(genes))


def test_no_scheduler(human, monkeypatch):
    monkeypatch.setattr("gokin.output.scheduling._CONNECT_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(GokinError, match="no Dask scheduler answers"):
            human.neighbours(["TP53"], scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")
