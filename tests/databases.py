"""Throwaway databases on both engines. Each fixture gives an address for `gokin.connect` or `--db`."""

import secrets
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import neo4j
import platformdirs
import pytest

import gokin
from gokin.api.example import load_example
from gokin.store.neo4j import local_server
from gokin.store.neo4j.local_server import USER, LocalServer
from gokin.store.neo4j.server_jars import fetch_jars
from tests.support import require, run_gokin

ENGINES = ("embedded", "neo4j")
EXAMPLE = Path(gokin.__file__).with_name("example")
PASSWORD = secrets.token_urlsafe(16)
# Neo4j's jars are fetched once, to where `gokin neo4j start` also looks by default.
JARS = platformdirs.user_cache_path("gokin", appauthor=False)
# A test server spends much of its short life in loading classes, compiling them and touching new memory.
_JAVA_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions "
    "-XX:-BytecodeVerificationRemote -XX:+UseTransparentHugePages -Xmn128m "
    "-XX:Tier3InvocationThreshold=600 -XX:Tier3MinInvocationThreshold=300 -XX:Tier3CompileThreshold=6000"
)
# Every test wipes the graph, which would have the server plan all its queries anew.
_SETTINGS = "dbms.cypher.min_replan_interval=1h\ninternal.dbms.dump_diagnostics=false\n"


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the kill and reader tests at full size")


@pytest.fixture(scope="session")
def neo4j_password(private_environment):
    """Every test server has this password. It is in the environment, so subprocesses find it too."""
    require(shutil.which("java"), "Neo4j needs Java, which is not installed")
    require(shutil.which("mvn"), "Neo4j is fetched with Maven, which is not installed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_PASSWORD", PASSWORD)
        patch.setenv("JDK_JAVA_OPTIONS", _JAVA_OPTIONS)
        patch.setattr(local_server, "_SETTINGS", local_server._SETTINGS + _SETTINGS)
        yield PASSWORD


def local_server_in(folder, patch):
    """Have `gokin neo4j` keep its server in this folder, and use the jars that are already fetched."""
    jars = fetch_jars(JARS)
    (folder / "cache").mkdir()
    (folder / "cache" / jars.name).symlink_to(jars)
    patch.setenv("GOKIN_CACHE", str(folder / "cache"))
    patch.setenv("GOKIN_HOME", str(folder / "a home"))
    return LocalServer.default()


@contextmanager
def throwaway_server():
    """Started as a user would, with PASSWORD as the one that gokin generates."""
    with tempfile.TemporaryDirectory(prefix="gokin-neo4j-") as folder, ExitStack() as cleanup:
        with pytest.MonkeyPatch.context() as patch:
            server = local_server_in(Path(folder), patch)
            cleanup.callback(_kill, server)
            patch.delenv("NEO4J_PASSWORD")
            patch.setattr(secrets, "token_urlsafe", lambda size: PASSWORD)
            started = run_gokin("neo4j", "start", "--port", 0)
        assert server.address in started.stdout
        assert PASSWORD not in started.stdout + started.stderr
        yield server


def _kill(server):
    if process := server.process():
        process.kill()
        process.wait()


def run_cypher(address, query, **parameters):
    """Run a query on a test server with the plain driver, as a colleague's own tool would."""
    with neo4j.GraphDatabase.driver(address, auth=(USER, PASSWORD)) as driver, driver.session() as session:
        return session.run(query, parameters).data()


def wipe(server):
    run_cypher(server.address, "MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS")
    run_cypher(server.address, "MATCH (n) DELETE n")


@pytest.fixture(scope="session")
def scratch_server(neo4j_password):
    """The server behind `empty_neo4j`."""
    with throwaway_server() as server:
        yield server


@pytest.fixture
def empty_neo4j(scratch_server):
    scratch_server.start(cache=JARS)  # in case a test has killed it
    wipe(scratch_server)
    return scratch_server.address


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def empty_db(engine, request, tmp_path):
    """A database with nothing in it, on each engine in turn."""
    return request.getfixturevalue("empty_neo4j") if engine == "neo4j" else str(tmp_path / "database")


@pytest.fixture(scope="session")
def example_db(private_environment, tmp_path_factory):
    """Embedded, with the package's example as the dataset "human". Do not change it."""
    address = str(tmp_path_factory.mktemp("example") / "database")
    with gokin.connect(address) as db:
        load_example(db)
    return address


def _load_human_and_fly(address, shared):
    data = shared / "data"
    with gokin.connect(address) as db:
        db.load(data / "goa_human-2019-01.gaf.gz", ontology=data / "go-2019-01-27.obo.gz", dataset="human")
        db.load(data / "goa_fly-2019-01.gaf.gz", dataset="fly")
    return address


@pytest.fixture(scope="session")
def human_embedded(private_environment, shared, tmp_path_factory):
    """`human_db` on the embedded engine alone."""
    return _load_human_and_fly(str(tmp_path_factory.mktemp("human") / "database"), shared)


@pytest.fixture(scope="session")
def human_neo4j(neo4j_password, shared):
    """`human_db` on Neo4j alone."""
    with throwaway_server() as server:
        yield _load_human_and_fly(server.address, shared)


@pytest.fixture(scope="session", params=ENGINES)
def human_db(request):
    """The full 2019 ontology with the datasets "human" and "fly", on each engine. Do not change it."""
    return request.getfixturevalue(f"human_{request.param}")
