import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom, false_discovery_control, hypergeom

from gokin import InputError
from gokin.analytics.arrays import Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.overrepresentation import overrepresented
from gokin.analytics.enrichment.p_values import adjusted, log_p_values
from gokin.api.example import GENES, PROCESSES
from gokin.options.methods import CORRECTIONS

REPAIR = PROCESSES["DNA repair"].split()


def tail(found, depleted=False):
    counts = found["background_size"], found["background_count"], found["study_size"]
    return (
        hypergeom.cdf(found["study_count"], *counts)
        if depleted
        else hypergeom.sf(found["study_count"] - 1, *counts)
    )


def test_tails_equal_scipys_on_random_tables():
    rng = np.random.default_rng(0)
    total = rng.integers(1, 30_000, 400) // rng.choice([1, 100, 3000], 400) + 1
    marked, drawn = rng.integers(0, total + 1), rng.integers(0, total + 1)
    hits = rng.integers(np.maximum(0, marked + drawn - total), np.minimum(marked, drawn) + 1)
    np.testing.assert_allclose(
        log_p_values(hits, marked, drawn, total), hypergeom.logsf(hits - 1, total, marked, drawn), atol=1e-9
    )
    lower = log_p_values(hits, marked, drawn, total, depleted=True)
    np.testing.assert_allclose(lower, hypergeom.logcdf(hits, total, marked, drawn), atol=1e-9)


@pytest.mark.parametrize("table", [(900, 1000, 2000, 20_000), (3, 3, 3, 10**6), (1100, 2000, 2000, 4000)])
def test_tails_equal_exact_fractions_even_below_the_least_float(table):
    hits, marked, drawn, total = table
    ways = sum(math.comb(marked, x) * math.comb(total - marked, drawn - x) for x in range(hits, marked + 1))
    exact = Fraction(ways, math.comb(total, drawn))
    expected = math.log(exact.numerator) - math.log(exact.denominator)
    assert log_p_values(np.array([hits]), marked, drawn, total)[0] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_lists_tested_together_equal_scipy_on_each(seed):
    """Two families with their own backgrounds, and lists of equal and unequal sizes, one of them empty."""
    rng, depleted, max_p = np.random.default_rng(seed), seed % 2 == 1, [None, 0.6, 0.95][seed % 3]
    holds = [rng.random((60, 9)) < rng.random(9) for _ in range(2)]
    backgrounds = [np.flatnonzero(rng.random(60) < 0.8) for _ in holds]
    families = [
        Family(Sets.of_pairs(*np.nonzero(one), 60), np.arange(9) + 9 * number, genes, 3, 40)
        for number, (one, genes) in enumerate(zip(holds, backgrounds, strict=True))
    ]
    lists = [rng.choice(60, size, replace=False) for size in (12, 0, 12, 30, 1, 12)]
    lists[3] = np.flatnonzero(holds[0][:, 0] != depleted)
    flat = Sets.of_sizes(np.array([len(one) for one in lists]), np.concatenate(lists))
    found = overrepresented(families, flat, depleted=depleted, max_p=max_p)
    expected = {}
    for number, genes in enumerate(lists):
        rows = {}
        for family, (one, background) in enumerate(zip(holds, backgrounds, strict=True)):
            drawn = [gene for gene in genes if gene in background]
            for label, members in enumerate(one.T, 9 * family):
                if 3 <= (size := members[background].sum()) <= 40:
                    hits, counts = (
                        [gene for gene in drawn if members[gene]],
                        (len(background), size, len(drawn)),
                    )
                    p = (
                        hypergeom.cdf(len(hits), *counts)
                        if depleted
                        else hypergeom.sf(len(hits) - 1, *counts)
                    )
                    rows[label] = hits, bool(drawn if depleted else hits), min(p, 1)
        corrected = false_discovery_control([p for _, _, p in rows.values()])
        for (label, (hits, is_shown, _)), p in zip(rows.items(), corrected, strict=True):
            if is_shown and p <= (max_p or 1):
                expected[number, label] = hits, pytest.approx(p)
    assert expected
    assert expected == {
        (found.lists[row], found.labels[row]): (flat.members[found.hits[row]].tolist(), found.p_adjusted[row])
        for row in range(len(found.lists))
    }
    assert (np.diff(found.log_p)[np.diff(found.lists) == 0] >= 0).all()


def test_each_aspect_has_its_own_background_and_no_root_is_tested(example):
    together = example.dataset("human", aspect="all").enrich(GENES, correction="bonferroni")
    alone = [example.dataset("human", aspect=aspect).enrich(GENES) for aspect in ("BP", "MF", "CC")]
    columns = ["p_value", "study_size", "background_size"]
    for one in alone:
        assert together.set_index("term").loc[one["term"], columns].equals(one.set_index("term")[columns])
    assert together["background_size"].nunique() == 3
    assert not together["name"].isin(["biological_process", "molecular_function", "cellular_component"]).any()
    tests = sum(one.attrs["terms_tested"] for one in alone)
    np.testing.assert_allclose(together["p_adjusted"], np.minimum(together["p_value"] * tests, 1))


def test_p_values_equal_scipys_in_the_far_tail(human):
    study = human.annotations(["GO:0006302"])["id"].unique()[:100]
    found = human.enrich(study)
    assert 0 < found["p_value"].iloc[0] < 1e-200
    np.testing.assert_allclose(found["p_value"], tail(found), rtol=1e-9)
    depleted = human.enrich(study, direction="depleted")
    np.testing.assert_allclose(depleted["p_value"], tail(depleted, depleted=True), rtol=1e-9)
    assert set(depleted["direction"]) == {"depleted"}


def test_the_family_holds_terms_that_were_not_hit(human):
    found = human.enrich(REPAIR)
    family = np.ones(found.attrs["terms_tested"])
    family[: len(found)] = found["p_value"]
    assert len(found) < len(family)
    np.testing.assert_allclose(found["p_adjusted"], false_discovery_control(family)[: len(found)])


def test_corrections():
    p_values = np.array([0.04, 0.01, 0.03, 0.5])
    # Holm multiplies the sorted values by 4, 3, 2 and 1, and keeps them rising.
    np.testing.assert_allclose(adjusted(p_values, "holm"), [0.09, 0.04, 0.09, 0.5])
    np.testing.assert_allclose(adjusted(p_values, "bonferroni"), [0.16, 0.04, 0.12, 1])
    assert len({tuple(adjusted(p_values, name)) for name in CORRECTIONS}) == len(CORRECTIONS)
    with pytest.raises(KeyError):
        adjusted(p_values, "sidak")


def test_random_lists_keep_the_stated_false_positive_rate(human):
    rng, genes, categorizer = (
        np.random.default_rng(0),
        human.genes()["id"].to_numpy(),
        human.categorizer("huntington"),
    )
    lists = {number: rng.choice(genes, 210, replace=False).tolist() for number in range(200)}
    # With no true effect, a false discovery rate of 0.05 allows any discovery in 5% of lists.
    allowed = binom.ppf(0.99, len(lists), 0.05)
    assert human.enrich(lists, max_p=0.05)["list"].nunique() <= allowed
    tests = categorizer.enrich(lists)
    assert tests.loc[tests["p_adjusted"] <= 0.05, "list"].nunique() <= allowed
    raw = tests["p_value"]
    assert (raw <= 0.05).sum() <= binom.ppf(0.99, len(raw), 0.05)


def test_a_study_that_is_its_background(human):
    categorizer = human.categorizer("huntington")
    for test in ("hypergeometric", "elim", "parent-child"):
        assert set(human.enrich(GENES, GENES, test=test)["p_value"]) == {1}
    for test in ("exact", "shuffle"):
        assert set(categorizer.enrich(GENES, GENES, test=test)["p_value"]) == {1}


def test_genes_outside_the_background_are_reported_and_left_out(human, caplog):
    found = human.enrich([*REPAIR, "TP53"], GENES)
    assert set(found["study_size"]) == {len(REPAIR)}
    assert "not in the background, and are left out: TP53" in caplog.text
    with pytest.raises(InputError, match="is in the background"):
        human.enrich(["TP53"], GENES)


@pytest.mark.parametrize("how", [{}, {"test": "elim"}, {"test": "parent-child"}, {"reduce": True}])
def test_several_lists_equal_each_alone(human, how):
    clusters = human.cluster(GENES, k=3)
    together = human.enrich(clusters, **how)
    assert together.equals(human.enrich(human.groups(clusters), **how))
    alone = human.enrich(clusters.loc[clusters["cluster"] == 2, "gene"], **how)
    assert together[together["list"] == "2"].drop(columns="list").reset_index(drop=True).equals(alone)


@pytest.mark.slow
def test_reducing_by_likeness_groups_the_significant_terms_under_the_best(human):
    found = human.enrich(GENES, reduce_above=0.7, max_p=1e-20)
    assert set(found["term"]) == set(human.enrich(GENES, max_p=1e-20)["term"])
    leaders = found.drop_duplicates("representative")
    assert leaders["term"].tolist() == leaders["representative"].tolist()
    assert (
        leaders["p_value"].tolist() == found.groupby("representative", sort=False)["p_value"].min().tolist()
    )
    genes = human.annotations(found["term"]).groupby("under", sort=False)["id"].agg(set)
    overlap = np.float32([[len(a & b) / len(a | b) for b in genes] for a in genes])
    scores = np.maximum(human.term_similarity(found["term"]), overlap)
    assert all(scores.at[pair] >= 0.7 for pair in zip(found["term"], found["representative"], strict=True))
    unsigned = leaders.loc[~leaders["name"].str.contains("positive|negative"), "term"]
    assert np.triu(scores.loc[unsigned, unsigned], 1).max() < 0.7
    assert len(human.enrich(["TP53"], reduce=True, max_p=0)) == 0


def test_a_level_to_reduce_at_is_enough_to_reduce(human):
    assert human.enrich(GENES, reduce_above=0.7).equals(human.enrich(GENES, reduce=True, reduce_above=0.7))
