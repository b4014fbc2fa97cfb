"""Times `prioritize`, a thinly annotated species beside go3, and `sim genes` as a command. Linux only.

    python -m benchmarks.similarity DATA_FOLDER [--quick]

I is the time of `python -c "import numpy"` in the same run. A Python row is the median over fresh lists,
on an open dataset with compiled kernels. `--quick` only shows that it runs: go3 gets 50 genes.
"""

import argparse
import random
import statistics
from pathlib import Path

import pandas as pd

import gokin
from benchmarks.common import (
    command,
    database,
    in_fresh_process,
    median_seconds,
    print_header,
    print_row,
    run,
    seconds,
    shown,
    workspace,
)
from benchmarks.peers import unpacked


def random_lists(address: str, count: int) -> list[list[str]]:
    chance, symbols = random.Random(0), gokin.connect(address).dataset().genes()["symbol"].unique().tolist()
    return [chance.sample(symbols, 1000) for _ in range(count)]


def time_matrix(address: str, lists: list[list[str]]) -> float:
    return median_seconds(gokin.connect(address).dataset().gene_similarity, lists)


def time_go3(ontology: Path, annotations: Path, genes: list[str]) -> float:
    import go3

    go3.load_go_terms(str(ontology))
    counter = go3.build_term_counter(go3.load_gaf(str(annotations)))
    if len(set(go3.list_genes("BP")).intersection(genes)) < 0.95 * len(genes):
        raise RuntimeError("go3 does not know these genes, so its time would mean nothing")
    return seconds(go3.gene_distance_matrix, genes, "BP", "lin", "bma", counter)


def time_prioritize(address: str, seed_sets: Path, validate: bool) -> float:
    dataset, sets = gokin.connect(address).dataset(), pd.read_csv(seed_sets, sep="\t", dtype=str)
    lists = sets[sets["role"] == "seed"].groupby("set")["gene"].agg(list).tolist()[::15]
    return median_seconds(lambda seeds: dataset.prioritize(seeds, validate=validate), lists)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    data, repeats = options.data, 1 if options.quick else 9
    with workspace() as folder, database("embedded", folder) as human, database("embedded", folder) as fly:
        sources = data / "go-2019-01-27.obo.gz", data / "goa_fly-2019-01.gaf.gz"
        command("load", "--db", fly, "--ontology", sources[0], "--annotations", sources[1])
        command(
            *("load", "--db", human, "--ontology", data / "go-basic-2026-05-19.obo.gz"),
            *(
                "--annotations",
                data / "gene2go-human-2026-03.gz",
                "--ids",
                data / "gene-ids-human-2026-03.tsv.gz",
            ),
        )
        numpy = statistics.median(run("-c", "import numpy").seconds for _ in range(repeats))
        print_header("Work", "gokin", "Baseline", "Ratio", "Target")

        def against_numpy(work: str, time: float, most: float) -> None:
            target = f"{most:g} I" + ("" if time <= most * numpy else ", missed")
            print_row(work, shown(time), f"{shown(numpy)} (I)", f"{time / numpy:.2g} I", target)

        for work, validate, most in (("`prioritize`", False, 1), ("`prioritize`, cross-validated", True, 5)):
            time = in_fresh_process(time_prioritize, human, data / "truth" / "seed-sets.tsv.gz", validate)
            against_numpy(work, time, most)
        (folder / "genes.txt").write_text("\n".join(in_fresh_process(random_lists, human, 1)[0]))
        arguments = "sim", "genes", folder / "genes.txt", "--db", human, "-o", folder / "scores.tsv"
        command(*arguments)  # compiles the kernels
        against_numpy(
            "`sim genes`, 1,000 genes, as a command", command(*arguments, repeats=repeats).seconds, 7.5
        )
        lists = in_fresh_process(random_lists, fly, 30)
        plain = (unpacked(source, folder) for source in sources)
        peer = in_fresh_process(time_go3, *plain, lists[1][: 50 if options.quick else None])
        ours = in_fresh_process(time_matrix, fly, lists)
        target = "500×" + ("" if peer >= 500 * ours else ", missed")
        print_row(
            "1,000 fly genes, Lin, `bma`", shown(ours), f"{shown(peer)} (go3)", f"{peer / ours:,.0f}×", target
        )


if __name__ == "__main__":
    main()
