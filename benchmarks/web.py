"""Times `gokin web` on the full human data: reports of whole studies and of lists, and look-ups.

    python -m benchmarks.web DATA_FOLDER [--engine embedded|neo4j]

Each of the 8 answers must equal, to the byte, the report that Python makes from the same list.
"""

import argparse
import base64
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

import gokin
from benchmarks.common import (
    ENGINES,
    database,
    median_seconds,
    print_header,
    print_row,
    seconds,
    shown,
    workspace,
)

GENES, USERS, REPEATS = 500, 8, 5
SOURCES = ("goa_human-2019-01.gaf.gz", "go-2019-01-27.obo.gz", "gene-ids-human-2022-09.tsv.gz")
STUDIES = ("deseq2-human-hoxa1.csv.gz", "deseq2-human-macrophage-ifng.tsv.gz")
LOOKUPS = (
    "terms?q=dna+repair",
    "term?id=GO:0006281",
    "graph?of=GO:0006281",
    "lookup?q=TP53",
    "graph?of=TP53",
)


@contextmanager
def server(address: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "gokin", "web", "--db", address, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            if not (line := process.stderr.readline()).startswith("gokin is at"):
                raise RuntimeError(line)
            with httpx.Client(base_url=f"{line.split()[3]}api/", timeout=120, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def measure(engine: str, address: str, human: gokin.Dataset, studies: list[Path]) -> None:
    chance, everyone = random.Random(0), human.genes()["gene"].tolist()
    repair = human.annotations(["GO:0006281"])["id"].unique().tolist()

    def genes() -> list[str]:
        """A fifth are in DNA repair, so that every section has something to show."""
        some = chance.sample(repair, GENES // 5)
        return list(dict.fromkeys(some + chance.sample(everyone, GENES)))[:GENES]

    def report(names: list[str]) -> str:
        return client.post("report", json={"genes": names}).raise_for_status().json()["html"]

    def post(route: str, field: str, study: Path) -> None:
        file = {"name": study.name, "base64": base64.b64encode(study.read_bytes()).decode()}
        client.post(route, json={field: file}).raise_for_status()

    def get(route: str) -> None:
        client.get(route).raise_for_status()

    start = time.perf_counter()
    with server(address) as client:
        print_row(engine, "start, with the warm-up", shown(time.perf_counter() - start))
        print_row(engine, "the first report after it", shown(seconds(post, "report", "genes", studies[0])))
        for study in studies:
            taken = median_seconds(partial(post, "report", "genes"), [study] * 3)
            print_row(engine, f"report of the whole table `{study.name}`", shown(taken))
        taken = median_seconds(partial(post, "preview", "source"), [studies[0]] * 3)
        print_row(engine, f"preview of `{studies[0].name}`", shown(taken))
        lists = [genes() for _ in range(REPEATS + 1)]
        print_row(engine, f"report of {GENES} genes", shown(median_seconds(report, lists)))
        lists, start = [genes() for _ in range(USERS)], time.perf_counter()
        with ThreadPoolExecutor(USERS) as users:
            answers = list(users.map(report, lists))
        print_row(engine, f"{USERS} such reports at once, until the last", shown(time.perf_counter() - start))
        for route in LOOKUPS:
            print_row(engine, f"`/api/{route}`", shown(median_seconds(get, [route] * 4)))
    right = sum(
        answer == gokin.report_html(human, names) for names, answer in zip(lists, answers, strict=True)
    )
    print_row(engine, "users who got their own right answer", f"{right} of {USERS}")
    if right < USERS:
        sys.exit("a user got a wrong answer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--engine", choices=ENGINES)
    options = parser.parse_args()
    print_header("Engine", "What", "Result")
    with workspace() as folder:
        for engine in [options.engine] if options.engine else ENGINES:
            with database(engine, folder) as address, gokin.connect(address) as db:
                annotations, ontology, ids = (options.data / name for name in SOURCES)
                db.load(annotations, ontology=ontology, ids=ids, dataset="human")
                measure(
                    engine, address, db.dataset("human"), [options.data / "studies" / one for one in STUDIES]
                )


if __name__ == "__main__":
    main()
