"""Times loads, refreshes and graph questions on both engines, with a throwaway Neo4j and a 2 GB heap.

    python -m benchmarks.storage DATA_FOLDER [--engine embedded|neo4j] [--tenfold]

Loads and refreshes are timed as whole commands, and questions as Python calls on a new connection.
"""

import argparse
import gzip
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import gokin
from benchmarks.common import ENGINES, database, seconds, workspace

MANY_PATHS = ("GO:0061706", "GO:0061284")


def timed(what: str, work: Callable[[], object]) -> float:
    duration = seconds(work)
    print(f"  {what:<58}{duration:7.2f} s", flush=True)
    return duration


def change_one_percent(gaf: Path) -> None:
    """Give 1% of the annotations, with all their rows, the term of another."""
    chance = random.Random(0)
    with gzip.open(gaf, "rt", encoding="utf-8") as file:
        rows = [line.split("\t") for line in file]
    annotations = [row for row in rows if not row[0].startswith("!")]
    keys = sorted({(row[1], row[3], row[4], row[6]) for row in annotations})
    moved = {key: chance.choice(keys)[2] for key in chance.sample(keys, len(keys) // 100)}
    for row in annotations:
        row[4] = moved.get((row[1], row[3], row[4], row[6]), row[4])
    with gzip.open(gaf, "wt", encoding="utf-8", compresslevel=1) as file:
        file.writelines("\t".join(row) for row in rows)


def requalify(gaf: Path) -> None:
    """Give every row a qualifier, as GO's move to GAF 2.2 did."""
    text = re.sub(rb"(?m)^((?:[^\t\n]*\t){3})\t", rb"\1involved_in\t", gzip.decompress(gaf.read_bytes()))
    gaf.write_bytes(gzip.compress(text, compresslevel=1))


def tenfold(gaf: Path, target: Path) -> Path:
    with gzip.open(gaf, "rt", encoding="utf-8") as file:
        rows = [line.split("\t", 2) for line in file if not line.startswith("!")]
    with gzip.open(target, "wt", encoding="utf-8", compresslevel=1) as file:
        for copy in range(10):
            file.writelines(f"{source}\t{gene}.{copy}\t{rest}" for source, gene, rest in rows)
    return target


def measure(address: str, data: Path, folder: Path, with_tenfold: bool) -> None:
    def command(what: str, *arguments: str | Path) -> float:
        line = [sys.executable, "-m", "gokin", *map(str, arguments), "--db", address]
        return timed(what, lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))

    human = shutil.copyfile(data / "goa_human-2019-01.gaf.gz", folder / "human.gaf.gz")
    ontology = data / "go-2019-01-27.obo.gz"
    first = command(
        "first load: 2019 ontology and human", "load", "--ontology", ontology, "--annotations", human
    )
    with gokin.connect(address) as db:
        db.history()  # imports pandas
        timed(f"disjunctive ancestors of {' and '.join(MANY_PATHS)}", lambda: db.common(*MANY_PATHS, True))
        timed("descendants of biological_process", lambda: db.descendants("GO:0008150"))
    command("refresh with nothing new", "refresh")
    change_one_percent(human)
    share = command("refresh with 1% of annotations changed", "refresh") / first
    print(f"  {'  as a share of the first load':<58}{share:7.2f}")
    for species in ("mouse", "fly"):
        gaf = data / f"goa_{species}-2019-01.gaf.gz"
        command(f"load {species} beside it", "load", "--annotations", gaf, "--dataset", species)
    command(
        "refresh all three to the 2021 ontology", "refresh", "--ontology", data / "go-basic-2021-12-15.obo.gz"
    )
    command("rollback", "rollback")
    requalify(human)
    command("refresh with every human annotation changed", "refresh")
    if with_tenfold:
        large = tenfold(human, folder / "tenfold.gaf.gz")
        command("load ten times human", "load", "--annotations", large, "--dataset", "tenfold")
        command("drop it", "drop", "tenfold")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the 2019 and 2021 ontologies and the 2019 GAF files")
    parser.add_argument("--engine", choices=ENGINES)
    parser.add_argument("--tenfold", action="store_true", help="also load and drop ten times the human data")
    options = parser.parse_args()
    for engine in [options.engine] if options.engine else ENGINES:
        print(engine, flush=True)
        with workspace() as folder, database(engine, folder) as address:
            measure(address, options.data, folder, options.tenfold)


if __name__ == "__main__":
    main()
