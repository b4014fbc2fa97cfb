"""How much biology the similarities find, beside published scores. It measures no time.

    python -m benchmarks.biology DATA_FOLDER [--grid]

Each measure, combination and IC takes its turn, with the defaults for the other two. `--grid` tries all of
them together, which takes over an hour. DATA_FOLDER holds the human GO releases of 2019 and 2026, and in
`truth/` the protein pairs of Cardoso et al. (2020), Reactome's pathways, and seed sets from the HPO.
"""

import argparse
import gzip
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import gokin
from benchmarks.common import print_header, print_row, workspace
from gokin.options.methods import COMBINATIONS, INFORMATION, MEASURES

PUBLISHED = ["BMA Resnik", "BMA Seco", "GIC Resnik", "GIC Seco"]
QUERIES = 1000


class Choice(NamedTuple):
    measure: str | None = "lin"
    combine: str = "bma"
    ic: str | None = "annotations"
    aspect: str = "all"

    def pruned(self) -> Choice:
        """Without the parts that would have no effect."""
        combination = COMBINATIONS[self.combine]
        measure = self.measure if combination.uses_measure else None
        uses_ic = (MEASURES[measure] if measure else combination).uses_ic
        return self._replace(measure=measure, ic=self.ic if uses_ic else None)


def choices(grid: bool) -> Iterator[Choice]:
    yield from (Choice(aspect=aspect) for aspect in ("BP", "MF", "CC"))
    if grid:
        yield from (Choice(*parts) for parts in product(MEASURES, COMBINATIONS, INFORMATION))
    yield from (Choice(one, ic="universal" if one == "universal" else "annotations") for one in MEASURES)
    yield from (Choice("jiang" if one == "prototypes" else "lin", one) for one in COMBINATIONS)
    yield from (Choice(ic=one) for one in INFORMATION)


def auc(scores: pd.Series, truth: pd.Series) -> float:
    """The Mann–Whitney statistic, with ties as half."""
    true, false = (truth == 1).sum(), (truth == 0).sum()
    return (scores.rank()[truth == 1].sum() - true * (true + 1) / 2) / (true * false)


def pair_scores(database: gokin.Database, pairs: pd.DataFrame, choice: Choice) -> pd.Series:
    """A pair with no score counts as the least alike."""
    dataset = database.dataset(aspect=choice.aspect, ic=choice.ic)
    names = list(zip(pairs["Uniprot ID1"], pairs["Uniprot ID2"], strict=True))
    scores = dataset.pair_similarity(names, measure=choice.measure, combine=choice.combine)["score"]
    return scores.fillna(min(0, scores.min()))


def pathways_of_genes(database: gokin.Database, path: Path) -> dict[str, set[str]]:
    """By gene id, its pathways of 5 to 100 genes."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [row for row in (line.rstrip("\n").split("\t") for line in lines) if 5 <= len(row[2:]) <= 100]
    known = database.dataset().genes(sorted({symbol for row in rows for symbol in row[2:]}))
    ids, pathways = dict(zip(known["gene"], known["id"], strict=True)), defaultdict(set)
    for name, _, *symbols in rows:
        for gene in filter(None, map(ids.get, symbols)):
            pathways[gene].add(name)
    return dict(pathways)


def share_in_a_pathway(database: gokin.Database, pathways: dict[str, set[str]], choice: Choice) -> float:
    """Of the ten nearest neighbours of some genes that are in a pathway."""
    genes = random.Random(0).sample(sorted(pathways), QUERIES)
    dataset = database.dataset(aspect=choice.aspect, ic=choice.ic)
    found = dataset.neighbours(genes, measure=choice.measure, combine=choice.combine).dropna(subset="score")
    pairs = zip(found["id"], found["neighbour"], strict=True)
    return float(np.mean([not pathways[gene].isdisjoint(pathways.get(other, ())) for gene, other in pairs]))


def print_similarities(truth: Path, databases: dict[str, gokin.Database], grid: bool) -> None:
    yeast, human, families = (
        pd.read_csv(truth / f"{name}.csv.gz", sep=";") for name in ("PPI_SC1", "PPI_HS1", "MF_SC1")
    )
    pathways = pathways_of_genes(databases["2026"], truth / "reactome-2022.gmt.gz")

    def figures(on_yeast: pd.Series, on_human: pd.Series, on_families: pd.Series) -> list[str]:
        aucs = auc(on_yeast, yeast["Interaction"]), auc(on_human, human["Interaction"])
        return [f"{one:.3f}" for one in (*aucs, on_families.corr(families["Sim(Pfam)"]))]

    print_header("Measure", "Combination", "IC", "Aspects", "Yeast AUC", "Human AUC", "Pfam r", "Pathway")
    for name in PUBLISHED:
        print_row(f"Published: {name}", "", "", "all", *figures(yeast[name], human[name], families[name]), "")
    for choice in dict.fromkeys(one.pruned() for one in choices(grid)):
        tasks = ("yeast", yeast), ("2019", human), ("yeast", families)
        scores = (pair_scores(databases[name], pairs, choice) for name, pairs in tasks)
        share = share_in_a_pathway(databases["2026"], pathways, choice)
        labels = (f"`{part}`" if part else "" for part in choice[:3])
        print_row(*labels, choice.aspect, *figures(*scores), f"{share:.3f}")


def print_rankings(truth: Path, database: gokin.Database) -> None:
    """The share of each set's hidden genes among the first 100. Alternate sets by name form the halves."""
    dataset, sets = database.dataset(), pd.read_csv(truth / "seed-sets.tsv.gz", sep="\t", dtype=str)
    counts = database.dataset(aspect="all").genes().set_index("id")["terms"]
    rankings = {
        "`prioritize`": lambda seeds: dataset.prioritize(seeds, validate=False).set_index("id")["score"],
        "Mean Lin `bma` to the seeds, in BP": lambda seeds: dataset.gene_similarity(None, seeds).mean(axis=1),
        "Number of terms": lambda seeds: counts,
    }
    halves = ("", slice(None)), (", tuning half", slice(0, None, 2)), (", other half", slice(1, None, 2))
    kinds = {"Diseases": "disease", "Phenotypes": "phenotype"}
    print_header("Ranking", *(title + half for half, _ in halves for title in kinds))
    for name, scores_for in rankings.items():
        shares = defaultdict(list)
        for (kind, _), genes in sets.groupby(["kind", "set"]):
            seeds, hidden = (genes["gene"][genes["role"] == role] for role in ("seed", "hidden"))
            best = scores_for(seeds.tolist()).drop(seeds, errors="ignore").nlargest(100)
            shares[kind].append(hidden.isin(best.index).mean())
        print_row(
            name, *(f"{np.mean(shares[kind][part]):.3f}" for _, part in halves for kind in kinds.values())
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--grid", action="store_true")
    options = parser.parse_args()
    data, truth = options.data, options.data / "truth"
    with workspace() as folder:
        databases = {name: gokin.connect(folder / name) for name in ("yeast", "2019", "2026")}
        databases["yeast"].load(truth / "goa_yeast.gaf.gz", ontology=truth / "go-basic-2019-10-07.obo.gz")
        databases["2019"].load(data / "goa_human-2019-01.gaf.gz", ontology=data / "go-2019-01-27.obo.gz")
        databases["2026"].load(
            data / "gene2go-human-2026-03.gz",
            ontology=data / "go-basic-2026-05-19.obo.gz",
            ids=data / "gene-ids-human-2026-03.tsv.gz",
        )
        print_similarities(truth, databases, options.grid)
        print_rankings(truth, databases["2026"])


if __name__ == "__main__":
    main()
