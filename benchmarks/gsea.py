"""Times ranked enrichment beside gseapy in one run, and prints a Markdown table.

    python -m benchmarks.gsea DATA_FOLDER [--small]

The study is a DESeq2 table whose ranking has about 12,000 genes and 4,700 BP terms. Each Python call gets
freshly jittered scores, on an open dataset with compiled kernels. `--small` only shows that all of it runs.
"""

import argparse
import importlib
from pathlib import Path

import numpy as np
import pandas as pd

import gokin
from benchmarks.common import command, median_seconds, print_header, print_row, seconds, shown, workspace
from benchmarks.enrich import ANNOTATIONS, IDS, ONTOLOGY

STUDY = "studies/deseq2-human-sars-cov-2.tsv.gz"
MANY_ZEROS = "studies/deseq2-human-macrophage-ifng.tsv.gz"


def _gseapy_seconds(scores: pd.Series, sets: dict[str, list[str]], most: int) -> float:
    prerank = importlib.import_module("gseapy").prerank
    options = {"min_size": 10, "max_size": most, "method": "multilevel", "threads": 2, "outdir": None}
    return seconds(lambda: prerank(rnk=scores, gene_sets=sets, **options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--small", action="store_true")
    arguments = parser.parse_args()
    study, random = arguments.data / STUDY, np.random.default_rng(1)
    most, groups, rows = (11, 3, 40_000) if arguments.small else (500, 30, 1_000_000)
    with workspace() as folder, gokin.connect(folder / "db") as db:
        data = arguments.data
        db.load(data / ANNOTATIONS, ontology=data / ONTOLOGY, ids=data / IDS, dataset="human")
        human = db.dataset()
        test = human.ranked_test(study, max_genes=most)
        walk, terms = test.running_score(top=1), test.result().columns["term"]
        ids = human.genes(list(walk["gene"])).set_index("gene")["id"]
        scores = pd.Series(walk["score"].to_numpy(), ids[walk["gene"]].to_numpy())
        every = human.sets(list(scores.index), names="ids")
        peer = _gseapy_seconds(scores, {term: every[term] for term in terms}, most)

        def jittered() -> pd.Series:
            return scores + random.normal(0, 0.01, len(scores))

        def row(work: str, ours: float, theirs: float | None = None, target: int | None = None) -> None:
            beside = (shown(theirs), f"{theirs / ours:.0f}×") if theirs else ("", "")
            print_row(work, shown(ours), *beside, f"{target}×" if target else "")

        def as_command(table: Path, repeats: int) -> float:
            options = "--db", folder / "db", "--max-genes", most, "-o", folder / "out.tsv"
            return command("gsea", table, *options, repeats=repeats).seconds

        def in_python(inputs: list[object]) -> float:
            return median_seconds(lambda given: human.gsea(given, max_genes=most), inputs)

        print_header("Work", "gokin", "gseapy", "Ratio", "Target")
        size = f"{len(scores):,} genes, {len(terms):,} terms"
        row(f"`gsea`: {size}", in_python([jittered() for _ in range(8)]), peer, 200)
        row("The same as a command, from the DESeq2 file", as_command(study, 5), peer, 30)
        row("A DESeq2 file with 82% zeros, in Python", in_python([arguments.data / MANY_ZEROS] * 4))
        several = {f"group {number}": jittered() for number in range(groups)}
        row(f"{groups} rankings at once", seconds(lambda: human.gsea(several, max_genes=most)))
        count = -(-rows // len(scores))
        long = pd.concat(jittered().rename("stat").to_frame().assign(cluster=one) for one in range(count))
        long[:rows].to_csv(folder / "long.tsv", sep="\t", index_label="gene")
        row(f"{rows:,} rows in {count} groups, as a command", as_command(folder / "long.tsv", 1))


if __name__ == "__main__":
    main()
