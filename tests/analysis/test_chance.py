"""Percentiles, the p-values of groups, and set similarity, against what random genes really score."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kstest

from gokin.api.example import GENES, PROCESSES

GROUPS = {name: genes.split() for name, genes in PROCESSES.items()}


@pytest.fixture(scope="module")
def term_counts(human):
    return human.genes().set_index("id")["terms"]


@pytest.mark.parametrize("options", [{}, {"combine": "max"}, {"combine": "prototypes"}])
@pytest.mark.slow
def test_in_a_small_dataset_a_percentile_is_among_all_pairs(toy_db, options):
    toy, database = toy_db
    dataset, genes = database.dataset(), list(toy.genes)
    every = dataset.gene_similarity(**options).to_numpy()[np.triu_indices(len(genes), 1)]
    pairs = dataset.pair_similarity([*zip(genes, genes[::-1], strict=True)], **options)
    for found in (pairs, dataset.neighbours(genes[:5], **options)):
        expected = [np.mean(every < score) for score in found["score"].to_numpy()]
        np.testing.assert_allclose(found["percentile"], expected, atol=1e-6)


def test_random_pairs_have_uniform_percentiles(human, term_counts):
    pairs = np.random.default_rng(0).choice(term_counts.index, (10_000, 2)).tolist()
    found = human.pair_similarity([*pairs, ("TP53", "no-such-gene")])["percentile"]
    assert np.isnan(found.iloc[-1])
    # The quantiles of 10,000 uniform values stray by about 0.005, and the sampled genes add as much.
    np.testing.assert_allclose(found.quantile([0.25, 0.5, 0.75, 0.95]), [0.25, 0.5, 0.75, 0.95], atol=0.02)


def test_explain_gives_the_pairs_percentile(human):
    expected = human.pair_similarity([("XPA", "XPC")], measure="wang")["percentile"].item()
    assert human.explain("XPA", "XPC", measure="wang").attrs["percentile"] == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.slow
@pytest.mark.parametrize("least_terms", [1, 20])
def test_random_groups_have_uniform_p_values(human, term_counts, least_terms):
    random = np.random.default_rng(least_terms)
    genes = random.choice(term_counts.index[term_counts >= least_terms], 900, replace=False)
    p_values = human.evaluate(dict(zip(genes, random.integers(0, 100, 900).tolist(), strict=True)))["p_value"]
    assert kstest(p_values, "uniform").pvalue > 0.01


def test_a_process_has_the_least_p_value_whatever_the_other_groups(human):
    mixed = {"mixed": ["TP53", "ALB", "INS", "KRT5", "GAPDH"]}
    found = human.evaluate({**GROUPS, **mixed, "alone": ["CFTR"]}).set_index("cluster")
    assert found["p_value"][list(GROUPS)].tolist() == [0.001] * 3  # none of 999 random groups is as close
    assert found["p_adjusted"][list(GROUPS)].tolist() == pytest.approx([0.001 * 4 / 3] * 3)
    assert np.isnan(found.at["alone", "p_value"])
    assert found.at["mixed", "p_value"] == human.evaluate({"x": mixed["mixed"][::-1]})["p_value"].item()
    scores = human.gene_similarity(mixed["mixed"]).to_numpy()
    assert found.at["mixed", "mean"] == pytest.approx(scores[np.triu_indices(5, 1)].mean())


def test_clusters_from_the_same_scores_get_no_p_value(example, human, tmp_path):
    found = human.clustering(GENES, k=3)
    assert "p_value" not in found.summary
    found.members.to_csv(tmp_path / "clusters.csv", index=False)
    for given in (found, tmp_path / "clusters.csv"):
        assert human.evaluate(given)["p_value"].isna().all()
    # The same groups, where they are the user's own.
    assert human.evaluate(found.members[["gene", "cluster"]])["p_value"].notna().all()
    assert example.dataset("human", aspect="MF").evaluate(found)["p_value"].notna().all()


@pytest.mark.slow
def test_random_sets_of_any_size_average_zero(human, term_counts):
    random, sizes = np.random.default_rng(0), np.repeat([20, 75, 300, 1500], 40)
    sets = {f"set {n}": random.choice(term_counts.index, size, replace=False) for n, size in enumerate(sizes)}
    scores = human.set_similarity(sets).to_numpy(copy=True)
    np.fill_diagonal(scores, np.nan)
    assert np.abs(np.nanmean(scores.reshape(4, 40, 4, 40), axis=(1, 3))).max() < 0.05


def halves():
    return {f"{name} {half}": genes[half::2] for name, genes in GROUPS.items() for half in (0, 1)}


@pytest.mark.parametrize("options", [{}, {"measure": "resnik"}, {"combine": "simgic"}])
def test_two_halves_of_a_process_score_far_above_chance(human, options):
    scores = human.set_similarity(halves(), **options).to_numpy()
    same = np.kron(np.eye(3), np.ones((2, 2))).astype(bool)
    np.testing.assert_allclose(scores.diagonal(), 1, atol=1e-6)
    assert scores[same].min() > 0.15 > scores[~same].max()


def test_a_sets_score_is_its_raw_one_rescaled_whatever_the_other_sets(human):
    sets = halves()
    scores, raw = human.set_similarity(sets), human.set_similarity(sets, raw=True)
    assert (scores.attrs["against_chance"], raw.attrs["against_chance"]) == (True, False)
    # Solving (s - e) / (1 - e) for e must give one value, as every set has eight genes.
    expected = ((raw - scores) / (1 - scores)).to_numpy()[np.triu_indices(6, 1)]
    np.testing.assert_allclose(expected, expected[0], atol=1e-5)
    more = human.set_similarity({**sets, "all": GENES, "none": ["no-such-gene"]})
    pd.testing.assert_frame_equal(more.iloc[:6, :6], scores, atol=1e-6)
    assert more.loc["none"].isna().all()


def test_sets_get_no_score_where_random_ones_already_score_one(toy_db, caplog):
    toy, database = toy_db
    assert database.dataset().set_similarity({"all": list(toy.genes)}).isna().all(axis=None)
    assert "random sets already score 1" in caplog.text
