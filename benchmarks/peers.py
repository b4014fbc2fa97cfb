"""Times gokin beside go3 in one run, and prints the ratios as a Markdown table. Linux only.

    python -m benchmarks.peers go.obo.gz goa_human.gaf.gz [--no-neo4j] [--seed N]

Each Python row runs in a process of its own, on an open dataset with compiled kernels. It is the median
over fresh random lists, and keeps nothing pairwise between calls. go3 gets the first of those lists.
"""

import argparse
import gzip
import importlib
import random
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gokin
from benchmarks.common import (
    ENGINES,
    Cost,
    command,
    database,
    in_fresh_process,
    median_seconds,
    peak_megabytes,
    print_header,
    print_row,
    run,
    seconds,
    shown,
    workspace,
)

_GO3_COMMAND = """
import sys, go3
go3.load_go_terms(sys.argv[1])
counter = go3.build_term_counter(go3.load_gaf(sys.argv[2]))
genes, rows = go3.gene_distance_matrix(open(sys.argv[3]).read().split(), "BP", "lin", "bma", counter)
with open(sys.argv[4], "w") as out:
    for gene, row in zip(genes, rows):
        print(gene, "\\t".join(f"{x:.6f}" for x in row), sep="\\t", file=out)
"""


class Row(NamedTuple):
    work: str
    lists: str  # which of the random inputs it takes
    ours: Callable[[Any, Any], object]
    peer: str  # go3's own time for it, or the one that stands in
    target: int
    megabytes: int | None = None


def _categorize_and_shuffle(dataset: gokin.Dataset, genes: list[str]) -> None:
    categorizer = dataset.categorizer("huntington")
    categorizer.categorize()
    categorizer.enrich(genes, test="shuffle", repeats=1000)


ROWS = [
    Row("1,000 genes, Lin, `bma`", "genes", lambda d, x: d.gene_similarity(x), "T", 500),
    Row("All genes, Lin, `bma`", "all", lambda d, x: d.gene_similarity(), "T", 8, 2000),
    Row("Top 10 neighbours of all genes", "all", lambda d, x: d.neighbours(top=10), "T", 8, 1000),
    Row("1,000 genes, Wang, `bma`", "genes", lambda d, x: d.gene_similarity(x, measure="wang"), "wang", 100),
    Row("1,000 genes, `simgic`", "genes", lambda d, x: d.gene_similarity(x, combine="simgic"), "simgic", 100),
    Row("1,000 genes, `optimal`", "genes", lambda d, x: d.gene_similarity(x, combine="optimal"), "T", 15),
    Row("3,000 terms, Lin", "terms", lambda d, x: d.term_similarity(x), "U", 200),
    Row("3,000 terms, Wang", "terms", lambda d, x: d.term_similarity(x, measure="wang"), "wang terms", 15),
    Row("3,000 terms, `grasm-lin`", "terms", lambda d, x: d.term_similarity(x, measure="grasm-lin"), "U", 10),
    Row("3,000 terms, `fussimeg`", "terms", lambda d, x: d.term_similarity(x, measure="fussimeg"), "U", 10),
    Row("Term enrichment, 300 genes", "study", lambda d, x: d.enrich(x), "enrichment", 25),
    Row("Categorize all genes, 1,000 shuffles", "study", _categorize_and_shuffle, "T", 50),
]


def random_lists(address: str, seed: int) -> dict[str, list[list[str]]]:
    chance, dataset = random.Random(seed), gokin.connect(address).dataset()
    genes = dataset.genes()["symbol"].unique().tolist()  # go3 knows genes by symbol
    terms = dataset.ic().query("count > 0")["term"].tolist()
    sizes = {"genes": (genes, 1000), "terms": (terms, 3000), "study": (genes, 300)}
    return {"all": [[]] * 4} | {
        name: [chance.sample(*size) for _ in range(10)] for name, size in sizes.items()
    }


def time_go3(ontology: Path, annotations: Path, lists: dict[str, list[list[str]]]) -> dict[str, float]:
    import go3

    parsed = []

    def parse() -> None:
        go3.load_go_terms(str(ontology))
        parsed.append(go3.build_term_counter(go3.load_gaf(str(annotations))))

    times = {"parsing": seconds(parse)}
    known = set(go3.list_genes("BP"))
    genes, terms, study, counter = lists["genes"][1], lists["terms"][1], lists["study"][1], parsed[0]
    if len(known.intersection(genes)) < 0.95 * len(genes):
        raise RuntimeError("go3 does not know these genes, so its time would mean nothing")
    return times | {
        "T": seconds(go3.gene_distance_matrix, genes, "BP", "lin", "bma", counter),
        "wang": seconds(go3.gene_distance_matrix, genes, "BP", "wang", "bma", counter),
        "simgic": seconds(go3.gene_distance_matrix, genes, "BP", "lin", "simgic", counter),
        "U": seconds(go3.term_similarity_matrix, terms, "lin", counter),
        "wang terms": seconds(go3.term_similarity_matrix, terms, "wang", counter),
        "enrichment": seconds(go3.go_enrichment, study, None, "BP"),
    }


def time_row(address: str, number: int, lists: list[list[str]]) -> Cost:
    dataset = gokin.connect(address).dataset()
    return Cost(median_seconds(lambda one: ROWS[number].ours(dataset, one), lists), peak_megabytes())


def time_load(folder: Path, ontology: Path, annotations: Path) -> Cost:
    """As go3 is timed: on plain files, after the imports."""
    importlib.import_module("gokin.store.releases.loading")
    with database("embedded", folder) as address, gokin.connect(address) as db:
        return Cost(seconds(lambda: db.load(annotations, ontology=ontology)), peak_megabytes())


def report(
    work: str, ours: Cost, peer: float, label: str, target: float, megabytes: int | None = None
) -> bool:
    met = peer / ours.seconds >= target and (megabytes is None or (ours.megabytes or 0) <= megabytes)
    wanted = f"{target:g}×" + (f" in {megabytes / 1000:g} GB" if megabytes else "")
    ratio = peer / ours.seconds
    times = shown(ours.seconds), f"{ours.megabytes:,.0f} MB", f"{shown(peer)}{label}"
    print_row(
        work,
        *times,
        f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.2g}×",
        wanted + ("" if met else ", missed"),
    )
    return met


def unpacked(path: Path, folder: Path) -> Path:
    """go3 reads only plain files. gokin's commands get them as they are."""
    if path.suffix != ".gz":
        return path
    with gzip.open(path) as packed, (folder / path.stem).open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return folder / path.stem


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ontology", type=Path)
    parser.add_argument("annotations", type=Path)
    parser.add_argument("--no-neo4j", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sources = "--ontology", options.ontology, "--annotations", options.annotations
    with workspace() as folder, database("embedded", folder) as address:
        command("load", "--db", address, *sources)
        lists = in_fresh_process(random_lists, address, options.seed)
        plain = unpacked(options.ontology, folder), unpacked(options.annotations, folder)
        (folder / "genes.txt").write_text("\n".join(lists["genes"][1]))
        peer = in_fresh_process(time_go3, *plain, lists)
        whole = run("-c", _GO3_COMMAND, *plain, folder / "genes.txt", folder / "go3.tsv").seconds
        print_header("Work", "gokin", "Peak memory", "go3", "Ratio", "Target")
        met = []
        for number, row in enumerate(ROWS):
            in_fresh_process(time_row, address, number, lists[row.lists][:2])  # compiling takes memory too
            ours = in_fresh_process(time_row, address, number, lists[row.lists])
            label = f" ({row.peer})" if row.peer in ("T", "U") else ""
            met.append(report(row.work, ours, peer[row.peer], label, row.target, row.megabytes))
        loads = sorted(in_fresh_process(time_load, folder, *plain) for _ in range(3))
        met.append(report("First load, embedded", loads[1], peer["parsing"], " (parsing)", 1))
        for engine in ENGINES[: 1 if options.no_neo4j else 2]:
            with database(engine, folder) as fresh:
                load, target = command("load", "--db", fresh, *sources), 1 if engine == "embedded" else 0.1
                work = f"First load as a whole command, {engine}"
                met.append(report(work, load, peer["parsing"], " (parsing)", target))
                ours = command(
                    "sim", "genes", folder / "genes.txt", "--db", fresh, "-o", folder / "ours.tsv", repeats=7
                )
                met.append(report(f"1,000 genes as a whole command, {engine}", ours, whole, "", 15))
        start_up = shown(command("--help", repeats=7).seconds)
        print(f"\n`gokin --help`: {start_up}. Targets met: {sum(met)} of {len(met)}.")


if __name__ == "__main__":
    main()
