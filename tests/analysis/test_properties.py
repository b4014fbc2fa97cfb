"""On seeded random DAGs, the kernels equal the literal formulas, whatever the order, tiles and threads."""

import random
from itertools import product

import numpy as np
import pandas as pd
import pytest

from gokin.options.methods import COMBINATIONS, INFORMATION, MEASURES
from tests.analysis.literal import Literal
from tests.analysis.toys import Toy, random_toy

COMBINED = [name for name in COMBINATIONS if name != "prototypes"]


def options_for(combine, measure="lin"):
    return {"combine": combine, "measure": measure if COMBINATIONS[combine].uses_measure else None}


@pytest.mark.parametrize("ic", INFORMATION)
def test_information_content(toy_db, ic):
    toy, database = toy_db
    found = database.dataset(ic=ic).ic()
    assert dict(zip(found["term"], found["ic"], strict=True)) == pytest.approx(Literal(toy, ic).ic)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.slow
def test_term_measures(toy_db, measure):
    toy, database = toy_db
    terms = list(toy.parents)
    for ic in INFORMATION if MEASURES[measure].uses_ic else ["annotations"]:
        literal, found = Literal(toy, ic), database.dataset(ic=ic).term_similarity(terms, measure=measure)
        some = terms[::7]
        expected = [[literal.term_score(measure, a, b) for b in terms] for a in some]
        np.testing.assert_allclose(found.loc[some], expected, atol=1e-5, rtol=1e-5, err_msg=ic)
        np.testing.assert_array_equal(found, found.T)
        assert found.min(axis=None) >= 0
        assert found.max(axis=None) <= 1 or not MEASURES[measure].bounded


@pytest.mark.parametrize("measure", MEASURES)
def test_second_names_and_unknown_terms_change_no_score(toy_db, measure):
    toy, database = toy_db
    dataset, terms = database.dataset(), list(toy.parents)
    whole = dataset.term_similarity(terms, measure=measure)
    mixed = ["GO:9999999", *terms, *map(str.lower, terms)]
    for found in (dataset.term_similarity(*lists, measure=measure) for lists in ([mixed], [mixed, mixed])):
        np.testing.assert_array_equal(found.iloc[1:, 1:], np.tile(whole, (2, 2)))
        assert found.iloc[0].isna().all()


@pytest.mark.parametrize("combine", COMBINATIONS)
def test_second_names_and_unknown_genes_change_no_score(toy_db, combine):
    toy, database = toy_db
    dataset, genes, options = database.dataset(), list(toy.genes), options_for(combine)
    whole = dataset.gene_similarity(genes, **options)
    found = dataset.gene_similarity(["nobody", *genes, *map(str.swapcase, genes)], **options)
    np.testing.assert_array_equal(found.iloc[1:, 1:], np.tile(whole, (2, 2)))
    assert found.iloc[0].isna().all()


@pytest.mark.parametrize("combine", COMBINED)
@pytest.mark.parametrize("measure", ["lin", "resnik", "wang"])
@pytest.mark.slow
def test_gene_combinations(toy_db, combine, measure):
    toy, database = toy_db
    literal, genes, dataset = Literal(toy), list(toy.genes), database.dataset()
    some = genes[::9]
    expected = np.array([[literal.gene_score(measure, combine, g, h) for h in genes] for g in some])
    found = dataset.gene_similarity(genes, normalize=False, **options_for(combine, measure))
    np.testing.assert_allclose(found.loc[some], expected, atol=1e-5, rtol=1e-5)
    np.testing.assert_array_equal(found, found.T)

    own = pd.Series({gene: literal.gene_score(measure, combine, gene, gene) for gene in genes})
    normalised = dataset.gene_similarity(some, genes, normalize=True, **options_for(combine, measure))
    np.testing.assert_allclose(normalised, expected / np.sqrt(np.outer(own[some], own)), atol=1e-5)


def test_every_measure_goes_with_every_combination_in_range(toy_db):
    toy, database = toy_db
    dataset = database.dataset()
    for measure, combine in product(
        MEASURES, (name for name, one in COMBINATIONS.items() if one.uses_measure)
    ):
        found = dataset.gene_similarity(list(toy.genes), measure=measure, combine=combine).to_numpy()
        assert np.isfinite(found).all()
        assert found.min() >= (-1 if combine == "prototypes" else 0)
        assert found.max() <= 1 + 1e-6 or not MEASURES[measure].bounded or combine == "optimal"


@pytest.mark.parametrize("combine", COMBINATIONS)
def test_order_tiles_and_threads_change_no_score(toy_db, combine):
    toy, database = toy_db
    genes, options = list(toy.genes), options_for(combine)
    whole = database.dataset(threads=1).gene_similarity(genes, **options)
    shuffled = random.Random(0).sample(genes, len(genes))
    for threads, tile_size in [(1, 7), (3, 64), (2, None)]:
        dataset = database.dataset(threads=threads)
        found = dataset.gene_matrix(shuffled, **options).with_tile_size(tile_size).to_frame()
        np.testing.assert_array_equal(found.loc[genes, genes], whole)
        part = dataset.gene_matrix(shuffled[:20], genes, **options).with_tile_size(tile_size).to_frame()
        np.testing.assert_array_equal(part, whole.loc[shuffled[:20]])
    pairs = list(zip(genes, shuffled, strict=True))
    assert dataset.pair_similarity(pairs, **options)["score"].tolist() == [whole.at[pair] for pair in pairs]


@pytest.mark.parametrize("combine", ["bma", "max", "optimal", "simui"])
def test_neighbours_are_the_sorted_matrix_with_ties_by_id(toy_db, combine):
    _, database = toy_db
    whole = database.dataset().gene_similarity(**options_for(combine))
    expected = [
        (gene, other, score)
        for gene in whole.index
        for other, score in whole[gene].drop(gene).sort_values(ascending=False, kind="stable").head(5).items()
    ]
    for threads, tile_size in [(1, None), (3, 9)]:
        dataset = database.dataset(threads=threads)
        found = dataset.neighbours(top=5, tile_size=tile_size, **options_for(combine))
        assert list(found[["gene", "neighbour", "score"]].itertuples(index=False, name=None)) == expected
        some = dataset.neighbours(whole.index[10:12], top=5, tile_size=tile_size, **options_for(combine))
        assert some["neighbour"].tolist() == [other for _, other, _ in expected[50:60]]


def test_cypher_and_the_kernel_agree_on_disjunctive_ancestors(empty_db):
    toy = random_toy(4)
    literal, terms = Literal(toy, "universal"), random.Random(0).sample(list(toy.parents)[:45], 6)
    with toy.load(empty_db) as database:
        kernel = database.dataset(ic="universal").term_similarity(terms, measure="grasm-resnik")
        for a, b in product(terms, repeat=2):
            found = set(database.common(a, b, disjunctive=True)["term"])
            assert found == literal.disjunctive(a, b)
            assert kernel.at[a, b] == pytest.approx(np.mean([literal.ic[term] for term in found]), rel=1e-5)


@pytest.mark.parametrize(
    ("measure", "threshold"), [("hrss", 0.3), ("hrss", 0.1), ("lin", 0.8), ("wang", 0.5)]
)
def test_categories(toy_db, measure, threshold):
    toy, database = toy_db
    literal, rng = Literal(toy), random.Random(0)
    categories = {name: rng.sample(list(toy.parents)[1:50], 2) for name in "ABCD"}
    categories["E"] = categories["A"][:1]
    expected = {}
    for gene, terms in toy.genes.items():
        for term in terms:
            for name, score in literal.categories_of_term(categories, term, measure, threshold).items():
                expected[gene, name] = max(score, expected.get((gene, name), 0))
    found = database.dataset().categorize(list(toy.genes), categories, measure=measure, threshold=threshold)
    assert set(found["gene"]) == set(toy.genes)
    assert found.dropna(subset="score").set_index(["gene", "category"])["score"].to_dict() == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.parametrize("test", ["hypergeometric", "elim", "parent-child"])
def test_enrichment(toy_db, test):
    toy, database = toy_db
    literal = Literal(toy)
    background = set(list(toy.genes)[:70])
    middling = min(literal.terms, key=lambda term: abs(len(literal.genes_of(term)) - 20))
    study = (literal.genes_of(middling) | {"g001", "g002"}) & background
    expected = literal.enrichment(test, study, background, min_genes=3)
    found = database.dataset().enrich(sorted(study), sorted(background), test=test, min_genes=3)
    assert found.attrs["terms_tested"] == len(expected)
    assert min(expected.values()) < 0.01
    p_values = dict.fromkeys(expected, 1.0) | dict(zip(found["term"], found["p_value"], strict=True))
    assert p_values == pytest.approx(expected, rel=1e-9)
    assert found["genes"].str.split("|").str.len().tolist() == found["study_count"].tolist()


@pytest.fixture(scope="module")
def two_aspects(private_environment, tmp_path_factory):
    """Genes with terms of one random DAG, of another, or of both."""
    process, function = random_toy(5, terms=30, genes=50), random_toy(6, terms=30, genes=50)
    assert not process.parents.keys() & function.parents.keys()
    genes = {
        gene: process.genes[gene] * (n % 5 > 0) + function.genes[gene] * (n % 5 < 4)
        for n, gene in enumerate(process.genes)
    }
    toy = Toy(process.parents | function.parents, genes, dict.fromkeys(function.parents, "MF"))
    with toy.load(tmp_path_factory.mktemp("aspects") / "db") as database:
        yield list(genes), database


@pytest.mark.parametrize("combine", COMBINATIONS)
def test_aspects_are_weighted_by_the_genes_numbers_of_terms(two_aspects, combine):
    genes, database = two_aspects
    scores, weights = [], []
    for aspect, weight in (("BP", 2), ("MF", 1)):
        dataset = database.dataset(aspect=aspect)
        counts = dataset.genes(genes)["terms"].fillna(0).to_numpy(int)
        scores.append(dataset.gene_similarity(genes, combine=combine).to_numpy())
        weights.append(weight * np.add.outer(counts, counts))
    expected = np.average(np.nan_to_num(scores), axis=0, weights=weights)
    expected[np.isnan(scores).all(axis=0)] = np.nan
    both, options = database.dataset(aspect="BP,MF"), {"combine": combine, "weights": "BP=2"}
    found = both.gene_similarity(genes, **options)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    np.testing.assert_array_equal(
        both.gene_matrix(genes, **options).head(9).with_tile_size(1).to_frame(), found.iloc[:9, :9]
    )
    pairs = list(product(genes[:9], repeat=2))
    np.testing.assert_array_equal(
        both.pair_similarity(pairs, **options)["score"], [found.at[one] for one in pairs]
    )
