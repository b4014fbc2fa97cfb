"""What the benchmarks share: a private workspace, throwaway databases, and clocks."""

import compileall
import logging
import multiprocessing
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import gokin
from gokin.folders import cache_folder
from gokin.store.neo4j.local_server import LocalServer

ENGINES = ("embedded", "neo4j")
JARS = cache_folder()
logging.getLogger("gokin").setLevel(logging.ERROR)


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None


@contextmanager
def workspace() -> Iterator[Path]:
    """A temporary folder that also holds gokin's cache. Bytecode is compiled, as an installer would."""
    compileall.compile_dir(Path(gokin.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory(prefix="gokin-benchmark-") as folder:
        os.environ["GOKIN_CACHE"] = str(Path(folder, "cache"))
        yield Path(folder)


@contextmanager
def database(engine: str, folder: Path) -> Iterator[str]:
    """The address of an empty database. Neo4j has a 2 GB heap."""
    home = Path(tempfile.mkdtemp(prefix=engine, dir=folder))
    if engine == "embedded":
        yield str(home)
        return
    server = LocalServer(home)
    os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"] = "neo4j", secrets.token_urlsafe(16)
    try:
        server.start(port=0, password=os.environ["NEO4J_PASSWORD"], cache=JARS)
        yield server.address
    finally:
        server.stop()


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median_seconds(work: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    """The first input only warms up: it compiles kernels and builds the dataset's own arrays."""
    return statistics.median([seconds(work, one) for one in inputs][1:])


def peak_megabytes() -> float:
    """This process's greatest resident memory, on Linux."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6


def in_fresh_process(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def run(*arguments: object) -> Cost:
    """Time a whole Python process. Its peak memory includes its parent's, so it gets a small parent."""
    return in_fresh_process(_run, *arguments)


def _run(*arguments: object) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=errors
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{arguments} failed:\n{errors.read().decode()}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def command(*arguments: object, repeats: int = 1) -> Cost:
    """The median of some runs of a gokin command."""
    return sorted(run("-m", "gokin", *arguments) for _ in range(repeats))[repeats // 2]


def shown(duration: float) -> str:
    return f"{duration * 1000:.3g} ms" if duration < 0.9995 else f"{duration:.3g} s"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: object) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
