"""Keeps every test away from the user's own databases, and finds the full data."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from gokin.store.embedded import reader
from tests.storage.small import SMALL_BUFFER_POOL
from tests.support import require

pytest_plugins = ["tests.databases"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# A test takes its kind from the fixtures and parameters that it uses.
_KINDS = {
    "neo4j": {"neo4j", "neo4j_password"},
    "browser": {"browser"},
    "full_data": {"shared", "human_db"},
}
# The longest groups start first, so that the workers finish together.
_LONG_GROUPS = ["human", "neo4j", "analysis", "pages", "test_full_data", "test_server", "test_interruptions"]
_PLACES = {
    "test_a_local_server_keeps_its_password_and_its_port_private": -2,  # a restart replaces the first log
    "test_killing_neo4j_in_a_refresh_does_too": -1,  # a killed Neo4j replays all that earlier tests wrote
    "test_the_human_release_of_2026": 1,  # a whole release takes long to wipe
}
# Each small database allocates and frees large blocks, and fresh pages are slow to touch.
_KEEP_FREED_MEMORY = (
    "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456:glibc.malloc.hugetlb=1"
)


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would take a group's number of tests for its length
    gc.set_threshold(500_000)  # importing, compiling kernels and drawing make many objects that last
    if not hasattr(config, "workerinput"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on other workers' cores
        os.environ.setdefault("GLIBC_TUNABLES", _KEEP_FREED_MEMORY)
        # With no bytecode kept, each process that a test starts would compile all that it imports anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    order = {}
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        used = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
        for kind, signs in _KINDS.items():
            if used & signs or item.get_closest_marker(kind):
                item.add_marker(kind)
                item.add_marker("slow")
        # One worker has each server and each large database, and compiles the kernels that go with it.
        item.add_marker(pytest.mark.xdist_group(group := _group(item, used)))
        order[item] = [*_LONG_GROUPS, group].index(group), _PLACES.get(item.originalname, 0)
    items.sort(key=order.get)


def pytest_collection_finish():
    gc.freeze()


def _group(item, used):
    if used & {"human_db", "human_neo4j", "human_embedded", "current_db"}:
        return "human"
    if "neo4j" in used or "scratch_server" in used:
        return "neo4j"
    return item.path.parent.name if item.path.parent.name in ("analysis", "pages") else item.path.stem


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GOKIN_", "NEO4J_"))]:
            patch.delenv(name)
        patch.setenv("GOKIN_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("GOKIN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of full GO releases, annotations and reference values, beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    require((folder / "data").is_dir(), "the full data is not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def small_buffer_pool(request, monkeypatch):
    """Ladybug opens a small database faster with it."""
    if not request.node.get_closest_marker("full_data"):
        monkeypatch.setattr(reader, "BUFFER_POOL", SMALL_BUFFER_POOL)
