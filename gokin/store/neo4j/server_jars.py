"""Finds Java, and fetches Neo4j Community with Maven, so that the user's own mirror settings apply."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from gokin import progress
from gokin.errors import GokinError
from gokin.notices import log

NEO4J_VERSION = "2026.10.2"
_JAVA_VERSION = 25
_POM = Path(__file__).with_name("pom.xml")


def find_java() -> str:
    advice = (
        f"install Java {_JAVA_VERSION} (from adoptium.net, or with `brew install openjdk@{_JAVA_VERSION}`)"
    )
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home) / "bin")) or shutil.which("java")
    if not java:
        raise GokinError(f"Neo4j needs Java, and there is none on the PATH; {advice}")
    told = subprocess.run([java, "-version"], capture_output=True, text=True, check=False)
    version = re.search(r'version "(\d+)', told.stderr + told.stdout)
    if version is None or int(version[1]) < _JAVA_VERSION:
        raise GokinError(f"Neo4j needs Java {_JAVA_VERSION} or later, which {java} is not; {advice}")
    return java


def fetch_jars(cache: Path) -> Path:
    """Return the folder of Neo4j's jars in `cache`, fetching them the first time."""
    jars = cache / f"neo4j-{NEO4J_VERSION}"
    if jars.is_dir():
        return jars
    maven = shutil.which("mvn")
    if maven is None:
        raise GokinError(
            "Neo4j is fetched with Maven, and there is no mvn on the PATH; "
            "install Maven (`apt install maven`, `brew install maven`)"
        )
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "neo4j.lock"):
        if not jars.is_dir():
            _run_maven(maven, jars)
    return jars


def _run_maven(maven: str, jars: Path) -> None:
    log.info("Fetching Neo4j Community %s (GPL-3) with Maven, once.", NEO4J_VERSION)
    partial = jars.with_name(f"{jars.name}.part")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    shutil.copyfile(_POM, partial / "pom.xml")
    goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=."]
    with progress.task("Fetching Neo4j"):
        done = subprocess.run(
            [maven, "-B", "-q", f"-Dneo4j.version={NEO4J_VERSION}", *goal],
            cwd=partial,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode or not any(partial.glob("*.jar")):
        said = "\n".join((done.stdout + done.stderr).strip().splitlines()[:5])
        raise GokinError(f"Maven could not fetch Neo4j {NEO4J_VERSION}:\n{said}")
    partial.rename(jars)
