"""Keeps every test away from the user's own databases, and finds the full data."""

import compileall
import os
from pathlib import Path

import pytest
from hypothesis import settings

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


def pytest_configure(config):
    """Where Python is told to write no bytecode, each process that a test starts would compile gokin anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "gokin", quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        used = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
        for kind, signs in _KINDS.items():
            if used & signs or item.get_closest_marker(kind):
                item.add_marker(kind)
                item.add_marker("slow")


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
