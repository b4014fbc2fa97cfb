"""Times an analysis of an earlier release, a pin and a hand edit, as whole commands on both engines.

python -m benchmarks.releases DATA_FOLDER [--engine embedded|neo4j]
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.common import ENGINES, command, database, print_header, print_row, shown, workspace
from gokin.api.example import GENES

EDIT = "MATCH (:Gene {symbol: 'TP53'})-[r:ANNOTATED_WITH {evidence: 'IEA'}]->() DELETE r"


def measure(address: str, data: Path, folder: Path) -> dict[str, float]:
    def timed(*arguments: object) -> float:
        return command(*arguments, "--db", address).seconds

    def with_empty_cache(*arguments: object) -> float:
        os.environ["GOKIN_CACHE"] = tempfile.mkdtemp(dir=folder)
        return timed(*arguments)

    genes = folder / "genes.txt"
    genes.write_text("\n".join(GENES))
    files = "--ontology", data / "go-2019-01-27.obo.gz", "--annotations", data / "goa_human-2019-01.gaf.gz"
    times = {"First load": timed("load", *files)}
    command("enrich", genes, "--db", address)  # compiles whatever kernels a first analysis needs
    times["First `enrich` of the current release"] = with_empty_cache("enrich", genes)
    times["`cypher --write` that deletes some annotations"] = timed("cypher", "--write", EDIT)
    times["`pin`"] = timed("pin", "paper")
    timed("refresh", "--ontology", data / "go-basic-2021-12-15.obo.gz")
    times["First `enrich --at` the pinned release"] = with_empty_cache("enrich", genes, "--at", "paper")
    times["The same again"] = timed("enrich", genes, "--at", "paper")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the 2019 and 2021 ontologies and the 2019 human GAF")
    parser.add_argument("--engine", choices=ENGINES)
    options = parser.parse_args()
    times = {}
    for engine in [options.engine] if options.engine else ENGINES:
        with workspace() as folder, database(engine, folder) as address:
            times[engine] = measure(address, options.data, folder)
    print_header("Work", *times)
    for work in next(iter(times.values())):
        print_row(work, *(shown(one[work]) for one in times.values()))


if __name__ == "__main__":
    main()
