"""On public truth sets, the similarities and the ranking find as much as they are meant to."""

import gzip
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

import gokin


@pytest.fixture(scope="module")
def truth(shared):
    return shared / "data" / "truth"


def beats_the_published_scores(dataset, path):
    """By Mann–Whitney's U, which is the AUC times the number of comparisons."""
    pairs = pd.read_csv(path, sep=";")
    ours = dataset.pair_similarity(pairs[["Uniprot ID1", "Uniprot ID2"]], measure="hrss")["score"].fillna(0)
    published, interact = pairs.filter(regex="BMA|GIC"), pairs["Interaction"] == 1
    best = max(mannwhitneyu(published[interact], published[~interact]).statistic)
    return mannwhitneyu(ours[interact], ours[~interact]).statistic > best


def test_hrss_finds_human_interactions(full, truth):
    assert beats_the_published_scores(full.dataset("human", aspect="all"), truth / "PPI_HS1.csv.gz")


def test_hrss_finds_yeast_interactions(truth, tmp_path):
    with gokin.connect(tmp_path / "db") as database:
        database.load(truth / "goa_yeast.gaf.gz", ontology=truth / "go-basic-2019-10-07.obo.gz")
        assert beats_the_published_scores(database.dataset(aspect="all"), truth / "PPI_SC1.csv.gz")


def test_all_aspects_give_better_neighbours_than_one(current_db, truth):
    pathways = defaultdict(set)
    for line in gzip.decompress((truth / "reactome-2022.gmt.gz").read_bytes()).decode().splitlines():
        name, _, *genes = line.split("\t")
        for gene in genes if 5 <= len(genes) <= 100 else ():
            pathways[gene].add(name)
    genes, shares = sorted(pathways)[::20], {}
    for aspect in ("BP", "all"):
        found = current_db.dataset(aspect=aspect).neighbours(genes).dropna(subset="score")
        pairs = zip(found["gene"], found["neighbour_symbol"], strict=True)
        shares[aspect] = np.mean([bool(pathways[a] & pathways[b]) for a, b in pairs])
    assert shares["all"] > shares["BP"]
    # The two proteins form a complex.
    assert current_db.dataset(aspect="all").neighbours(["C9orf72"])["neighbour_symbol"][0] == "SMCR8"


def test_seeds_find_their_hidden_genes(current_db, truth):
    dataset, shares = current_db.dataset(), defaultdict(list)
    for (kind, _), genes in pd.read_csv(truth / "seed-sets.tsv.gz", sep="\t", dtype=str).groupby(
        ["kind", "set"]
    ):
        seeds, hidden = (genes["gene"][genes["role"] == role] for role in ("seed", "hidden"))
        shares[kind].append(hidden.isin(dataset.prioritize(seeds, top=100, validate=False)["id"]).mean())
    # What a ridge regression on rows of length 1, with no extra weight for direct terms, finds.
    assert np.mean(shares["disease"]) >= 0.441
    assert np.mean(shares["phenotype"]) >= 0.239
