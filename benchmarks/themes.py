"""Recovery of planted terms and time, beside the Bayesian MGSA, as a Markdown table.

    python -m benchmarks.themes DATA_FOLDER [--lists N]

gokin's time covers all of `enrich` on an open dataset: matching the names, the test and the themes.
"""

import argparse
import importlib
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import gokin
from benchmarks.common import print_header, print_row, shown, workspace
from benchmarks.enrich import ANNOTATIONS, IDS, ONTOLOGY
from benchmarks.planting import planted_list, recovered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lists", type=int, default=30)
    arguments = parser.parse_args()
    mgsa = importlib.import_module("genesets").mgsa
    with workspace() as folder, gokin.connect(folder / "db") as db:
        data = arguments.data
        db.load(data / ANNOTATIONS, ontology=data / ONTOLOGY, ids=data / IDS, dataset="human")
        human = db.dataset()
        genes_of = {term: set(genes) for term, genes in human.sets(names="ids").items()}
        genes = sorted(set().union(*genes_of.values()))
        pairs = [(gene, term) for term, own in genes_of.items() for gene in own]
        trials = [planted_list(genes_of, genes, seed) for seed in range(arguments.lists)]
        methods: dict[str, Callable[[list[str]], Iterable[str]]] = {
            "Themes": lambda hits: human.enrich(hits, reduce=True)["representative"],
            "`genesets.mgsa`": lambda hits: [one["id"] for one in mgsa(pairs, hits, genes)["terms"]],
            "Grouping by similarity": lambda hits: human.enrich(hits, reduce_above=0.7)["representative"],
            "The best p-values": lambda hits: human.enrich(hits, max_p=0.05)["term"],
        }
        print_header("Method", f"Recovered, over {len(trials)} lists", "Time a list", "Times that of themes")
        medians = []
        for name, answer in methods.items():
            times, shares = [], []
            for planted, hits in trials:
                start = time.perf_counter()
                answers = answer(hits)
                times.append(time.perf_counter() - start)
                shares.append(recovered(genes_of, planted, answers))
            medians.append(statistics.median(times))
            print_row(
                name, f"{statistics.mean(shares):.2f}", shown(medians[-1]), f"{medians[-1] / medians[0]:.1f}"
            )


if __name__ == "__main__":
    main()
