"""Times the top 10 neighbours of ten times a dataset's genes, as a whole command.

    python -m benchmarks.scale go.obo.gz human.gaf.gz

Each copy of a gene keeps about four in five of its terms, and gains one from a random annotation.
"""

import argparse
import random
from pathlib import Path

import gokin
from benchmarks.common import command, database, in_fresh_process, shown, workspace


def load_varied_copies(address: str, ontology: Path, annotations: Path, copies: int) -> int:
    chance = random.Random(0)
    with gokin.connect(address) as db:
        db.load(annotations, ontology=ontology, dataset="original")
        original = db.dataset("original")
        rows = original.annotations(original.genes()["id"])
        terms, pool = rows.groupby("id")["term"].unique(), rows["term"].tolist()
        varied = {
            f"{gene}.{copy}": [*(term for term in own if chance.random() < 0.8), chance.choice(pool)]
            for gene, own in terms.items()
            for copy in range(copies)
        }
        db.load(varied, dataset="copies")
        return len(db.dataset("copies").genes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", type=Path)
    parser.add_argument("annotations", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    with workspace() as folder, database("embedded", folder) as address:
        genes = in_fresh_process(
            load_varied_copies, address, options.ontology, options.annotations, options.copies
        )
        cost = command(
            "neighbours", "--all", "--db", address, "--dataset", "copies", "-o", folder / "top.parquet"
        )
    rate = genes**2 / 2 / cost.seconds / 1e6
    print(f"{genes:,} genes: {shown(cost.seconds)}, {cost.megabytes:,.0f} MB, {rate:,.0f} million pairs/s")


if __name__ == "__main__":
    main()
