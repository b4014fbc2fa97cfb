"""Times every method, and every command through Python and the command line, as Markdown tables.

python -m benchmarks.wide go.obo.gz human.gaf.gz [fly.gaf.gz ...] [--only methods|commands|datasets]
"""

import argparse
import os
import random
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gokin
from benchmarks.common import (
    ENGINES,
    command,
    database,
    median_seconds,
    print_header,
    print_row,
    seconds,
    shown,
    workspace,
)
from gokin.options.methods import COMBINATIONS, MEASURES

# Each command, with LIST for the genes' file, and the same work from Python.
COMMANDS: dict[str, Callable[[Any, list[str]], object]] = {
    "genes LIST": lambda data, genes: data.genes(genes),
    "annotations LIST": lambda data, genes: data.annotations(genes),
    "sim genes LIST": lambda data, genes: data.gene_similarity(genes),
    "neighbours LIST": lambda data, genes: data.neighbours(genes),
    "features LIST": lambda data, genes: data.features(genes),
    "cluster LIST": lambda data, genes: data.cluster(genes),
    "categorize LIST --categories processes": lambda data, genes: data.categorize(genes, "processes"),
    "enrich LIST": lambda data, genes: data.enrich(genes),
    "enrich LIST --test elim": lambda data, genes: data.enrich(genes, test="elim"),
    "enrich LIST --test parent-child": lambda data, genes: data.enrich(genes, test="parent-child"),
}


def samples(items: list[str], size: int, count: int = 4) -> list[list[str]]:
    chance = random.Random(size)
    return [chance.sample(items, min(size, len(items))) for _ in range(count)]


def methods(data: gokin.Dataset) -> None:
    genes, terms = data.genes()["id"].tolist(), data.ic().query("count > 0")["term"].tolist()
    combinations = [name for name, one in COMBINATIONS.items() if one.uses_measure]

    def timed(call: Callable[..., object], items: list[str], size: int, **options: str) -> str:
        return shown(median_seconds(lambda some: call(some, **options), samples(items, size)))

    print_header("Measure", "3,000 terms", *(f"`{name}`" for name in combinations))
    for measure in MEASURES:
        for_genes = (
            timed(data.gene_similarity, genes, 1000, measure=measure, combine=one) for one in combinations
        )
        print_row(f"`{measure}`", timed(data.term_similarity, terms, 3000, measure=measure), *for_genes)
    print()
    for combine in COMBINATIONS.keys() - combinations:
        print(f"`{combine}`: {timed(data.gene_similarity, genes, 1000, combine=combine)}")
    pairs = list(zip(*(random.Random(side).choices(genes, k=1_000_000) for side in range(2)), strict=True))
    for combine in ("bma", "optimal"):
        duration = seconds(partial(data.pair_similarity, pairs, combine=combine))
        print(f"A million pairs, `{combine}`: {shown(duration)}")


def commands(address: str, name: str, folder: Path) -> None:
    data = gokin.connect(address).dataset(name)
    genes, listed = data.genes()["id"].tolist(), folder / "genes.txt"
    sizes = {"10": 10, "1,000": 1000, "all": len(genes)}
    print_header("Command", *(f"{way}, {size}" for way in ("Python", "CLI") for size in sizes), "Peak memory")
    for line, call in COMMANDS.items():
        python, whole = [], []
        for size in sizes.values():
            lists = samples(genes, size, 2 if size > 1000 else 4)
            python.append(shown(median_seconds(lambda some, call=call: call(data, some), lists)))
            listed.write_text("\n".join(lists[0]))
            words = [listed if word == "LIST" else word for word in line.split()]
            output = folder / "out.tsv"
            whole.append(
                command(
                    *words, "--db", address, "--dataset", name, "-o", output, repeats=1 if size > 1000 else 3
                )
            )
        print_row(
            f"`{line.replace(' LIST', '')}`",
            *python,
            *(shown(one.seconds) for one in whole),
            f"{whole[-1].megabytes:,.0f} MB",
        )

    arguments = "sim", "genes", listed, "--db", address, "--dataset", name
    listed.write_text("\n".join(genes[:1000]))
    shutil.rmtree(os.environ["GOKIN_CACHE"])
    print(f"\nThe first `sim genes` after a load, which fetches: {shown(command(*arguments).seconds)}")
    os.environ["NUMBA_CACHE_DIR"] = str(folder / f"kernels-{os.urandom(4).hex()}")
    print(f"The first after installing, which compiles: {shown(command(*arguments).seconds)}")
    del os.environ["NUMBA_CACHE_DIR"]


def datasets(address: str, folder: Path) -> None:
    print_header(
        "Dataset",
        "Aspect",
        "Genes",
        "1,000 genes",
        "Enrich 1,000",
        "Cluster 1,000",
        "All neighbours",
        "`--all` to npy",
    )
    with gokin.connect(address) as db:
        for name in db.datasets():
            for aspect in ("BP", "MF", "CC", "all"):
                data = db.dataset(name, aspect=aspect)
                genes = data.genes()["id"].tolist()
                times = [
                    median_seconds(call, samples(genes, 1000))
                    for call in (data.gene_similarity, data.enrich, data.cluster)
                ]
                options = "--db", address, "--dataset", name, "--aspect", aspect
                times += [
                    seconds(data.neighbours),
                    command("sim", "genes", "--all", *options, "-o", folder / "all.npy").seconds,
                ]
                print_row(name, aspect, f"{len(genes):,}", *map(shown, times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", type=Path)
    parser.add_argument("annotations", type=Path, nargs="+")
    parser.add_argument("--only", choices=["methods", "commands", "datasets"])
    parser.add_argument("--engine", choices=ENGINES)
    options = parser.parse_args()
    with workspace() as folder:
        for engine in [options.engine] if options.engine else ENGINES:
            with database(engine, folder) as address, gokin.connect(address) as db:
                for annotations in options.annotations:
                    db.load(
                        annotations, ontology=options.ontology, dataset=annotations.name.partition(".")[0]
                    )
                print(f"\n## {engine}")
                # Once the arrays are fetched, the engine no longer matters to the other two tables.
                if engine == "embedded" and options.only in (None, "methods"):
                    methods(db.dataset(db.datasets()[0]))
                if options.only in (None, "commands"):
                    commands(address, db.datasets()[0], folder)
                if engine == "embedded" and options.only in (None, "datasets"):
                    datasets(address, folder)


if __name__ == "__main__":
    main()
