import numpy as np
import pytest
from scipy.stats import binom, false_discovery_control, hypergeom

from gokin import InputError
from gokin.analytics.enrichment.p_values import adjusted, log_p_values
from gokin.api.example import GENES, PROCESSES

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


def test_random_lists_keep_the_stated_false_positive_rate(human):
    rng, genes, categorizer = (
        np.random.default_rng(0),
        human.genes()["id"].to_numpy(),
        human.categorizer("huntington"),
    )
    lists = [rng.choice(genes, 210, replace=False) for _ in range(200)]
    # With no true effect, a false discovery rate of 0.05 allows any discovery in 5% of lists.
    allowed = binom.ppf(0.99, len(lists), 0.05)
    assert sum(len(human.enrich(some, max_p=0.05)) > 0 for some in lists) <= allowed
    tests = [categorizer.enrich(some) for some in lists]
    assert sum(one["p_adjusted"].min() <= 0.05 for one in tests) <= allowed
    raw = np.concatenate([one["p_value"] for one in tests])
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


def test_several_lists_equal_each_alone(human):
    clusters = human.cluster(GENES, k=3)
    together = human.enrich(clusters)
    assert together.equals(human.enrich(human.groups(clusters)))
    alone = human.enrich(clusters.loc[clusters["cluster"] == 2, "gene"])
    assert together[together["list"] == "2"].drop(columns="list").reset_index(drop=True).equals(alone)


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
