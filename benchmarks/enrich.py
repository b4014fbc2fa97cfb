"""Times `gokin enrich` as a whole command, in units of I, the time that Python takes to import numpy.

    python -m benchmarks.enrich DATA_FOLDER

The folder holds the GO release, the human gene2go and the ids that are named below.
"""

import argparse
import random
import statistics
from pathlib import Path

import gokin
from benchmarks.common import (
    command,
    database,
    in_fresh_process,
    print_header,
    print_row,
    run,
    shown,
    workspace,
)

ONTOLOGY = "go-basic-2026-05-19.obo.gz"
ANNOTATIONS = "gene2go-human-2026-03.gz"
IDS = "gene-ids-human-2026-03.tsv.gz"
LIST_SIZE = 200


def loaded_symbols(address: str, data: Path) -> list[str]:
    with gokin.connect(address) as db:
        db.load(data / ANNOTATIONS, ontology=data / ONTOLOGY, ids=data / IDS, dataset="human")
        return db.dataset().genes()["symbol"].tolist()


def write_inputs(folder: Path, genes: list[str], lists: int, rows: int) -> None:
    """Random lists; and markers as scanpy gives them, with every gene in every group and 1% of them hits."""
    chance = random.Random(0)
    (folder / "one.txt").write_text("\n".join(chance.sample(genes, LIST_SIZE)))
    with (folder / "lists.tsv").open("w") as file:
        file.write("gene\tgroup\n")
        file.writelines(
            f"{gene}\tlist{n}\n" for n in range(lists) for gene in chance.sample(genes, LIST_SIZE)
        )
    with (folder / "markers.csv").open("w") as file:
        file.write("group,names,logfoldchanges,pvals,pvals_adj\n")
        for row in range(rows):
            group, gene = divmod(row, len(genes))
            p = chance.random() * (1e-6 if chance.random() < 0.01 else 1)
            file.write(f"{group},{genes[gene]},{chance.gauss(0, 1):.4f},{p:.4g},{min(100 * p, 1):.4g}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lists", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()
    with workspace() as folder, database("embedded", folder) as address:
        write_inputs(
            folder, in_fresh_process(loaded_symbols, address, options.data), options.lists, options.rows
        )
        many, significant = f"{options.lists:,} lists of {LIST_SIZE}", ["--max-p", 0.05]
        cases = [
            (f"One list of {LIST_SIZE}", ["one.txt"], options.repeats, "4 I"),
            (f"{many}, `--max-p 0.05`", ["lists.tsv", "--groups", *significant], options.repeats, "9 I"),
            (f"{many}, every term that each hits", ["lists.tsv", "--groups"], 1, ""),
            (f"{options.rows:,} rows of markers, `--max-p 0.05`", ["markers.csv", *significant], 1, ""),
        ]
        command("enrich", folder / "one.txt", "--db", address)  # fills the cache of arrays
        print_header("`gokin enrich`", "Time", "I", "In units of I", "Target", "Memory")
        for title, (name, *more), repeats, target in cases:
            unit = statistics.median(run("-c", "import numpy").seconds for _ in range(options.repeats))
            cost = command("enrich", folder / str(name), *more, "--db", address, repeats=repeats)
            ratio = f"{cost.seconds / unit:.1f}"
            print_row(title, shown(cost.seconds), shown(unit), ratio, target, f"{cost.megabytes:,.0f} MB")


if __name__ == "__main__":
    main()
