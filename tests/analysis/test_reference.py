"""On the full 2019 data and both engines, against values from GOSim, R and a literal implementation."""

import numpy as np
import pytest

import gokin

TOLERANCE = 1e-5


@pytest.fixture(scope="module")
def database(human_db):
    with gokin.connect(human_db) as connected:
        yield connected


def cells(matrix, pairs):
    return [matrix.at[a, b] for a, b in zip(pairs["a"], pairs["b"], strict=True)]


def test_genes_in_each_aspect(database):
    # From the description of the full data.
    counts = {aspect: len(database.dataset("human", aspect=aspect).genes()) for aspect in ("BP", "MF", "CC")}
    assert counts == {"BP": 17_592, "MF": 17_453, "CC": 18_741}
    assert database.dataset("human", aspect="all").genes()["terms"].sum() == 277_343


def test_information_content(database, reference):
    pairs, ic = reference("term-pairs.tsv"), database.dataset("human").ic().set_index("term")["ic"]
    np.testing.assert_allclose(ic[pairs["a"]], pairs["ic_a"], atol=TOLERANCE)
    np.testing.assert_allclose(ic[pairs["b"]], pairs["ic_b"], atol=TOLERANCE)


@pytest.mark.parametrize("measure", ["resnik", "lin", "relevance", "simic", "jiang", "wang", "grasm-resnik"])
def test_term_measures(database, reference, measure):
    pairs = reference("term-pairs.tsv")
    matrix = database.dataset("human").term_similarity(pairs["a"], pairs["b"], measure=measure)
    np.testing.assert_allclose(cells(matrix, pairs), pairs[measure], atol=TOLERANCE)


@pytest.mark.parametrize(
    "combine", ["bma", "max", "mean", "optimal", "funsim-avg", "funsim-max", "hausdorff", "prototypes"]
)
def test_gene_combinations(database, reference, shared, combine):
    pairs, human = reference("gene-pairs-lin.tsv"), database.dataset("human")
    options = {"measure": "lin", "combine": combine}
    if combine == "prototypes":
        options.update(prototypes=shared / "reference" / "prototypes.txt", fit="query")
    matrix = human.gene_similarity(pairs["a"].unique(), **options)
    np.testing.assert_allclose(cells(matrix, pairs), pairs[combine], atol=TOLERANCE)
    np.testing.assert_allclose(
        human.pair_similarity(pairs, **options)["score"], pairs[combine], atol=TOLERANCE
    )


def test_clusters(database, reference):
    expected = reference("clusters.tsv")
    found = database.dataset("human").cluster(expected["gene"], k=4, combine="funsim-avg")
    assert found["cluster"].tolist() == expected["cluster"].tolist()
    np.testing.assert_allclose(found["silhouette"], expected["silhouette"], atol=TOLERANCE)


def test_fly_categories(database, reference):
    expected = reference("fly-categories.tsv").set_index(["gene", "category"])["score"].sort_index()
    found = database.dataset("fly").categorize(expected.index.unique("gene"), "huntington")
    found = found.set_index(["gene", "category"])["score"].sort_index()
    assert found.index.tolist() == expected.index.tolist()
    np.testing.assert_allclose(found, expected, atol=TOLERANCE)


def test_fly_categories_over_the_genome(database):
    categorizer = database.dataset("fly").categorizer("huntington")
    sizes = categorizer.sizes(categorizer.categorize())
    # From the description of the reference values; the last is the genes with no category.
    assert sizes["genes"].tolist() == [605, 502, 3898, 1081, 124, 825, 1270, 229, 1775, 2193]


def test_fly_threshold(database):
    [row] = database.dataset("fly").threshold().itertuples()
    # The methods' own figure for ancestor–descendant pairs of annotated fly terms: 0.12 ± 0.15.
    assert (round(row.mean, 2), round(row.sd, 2)) == (0.12, 0.15)


def test_the_example_scores_as_the_full_data_does(full, human, reference):
    genes = reference("clusters.tsv")["gene"]
    np.testing.assert_array_equal(human.gene_similarity(genes), full.dataset("human").gene_similarity(genes))


def test_cypher_and_arrays_give_a_gene_the_same_terms(database):
    fly = database.dataset("fly", aspect="all", exclude_evidence="IEA")
    genes = fly.genes().sample(200, random_state=0)
    rows = fly.annotations(genes["gene"])
    roots = ["GO:0008150", "GO:0003674", "GO:0005575"]
    counted = rows[(rows["status"] == "ok") & ~rows["term"].isin(roots)].groupby("gene")["term"].nunique()
    assert counted[genes["gene"]].tolist() == genes["terms"].tolist()


def test_cypher_and_arrays_give_a_term_the_same_genes(database):
    fly = database.dataset("fly", ic="genes")
    terms = ["GO:0006281", "GO:0007165", "GO:0008380"]
    counted = fly.annotations(terms).groupby("under")["id"].nunique()
    assert counted[terms].tolist() == fly.ic(terms)["count"].tolist()
