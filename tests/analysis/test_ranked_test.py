"""Enrichment scores and their p-values, against the definition and against plain sampling."""

from math import comb, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gokin.analytics.arrays import Sets
from gokin.analytics.enrichment.ranked_test import against_chance, leading_edges, running_scores, scored
from gokin.analytics.workers import Workers

_random = np.random.default_rng(1)
RANKINGS = {
    "normal": _random.normal(size=3000),
    "all equal": np.ones(3000),
    "all positive": _random.lognormal(size=3000),
    "one huge outlier": np.r_[1e4, _random.normal(size=3000)],
    "many zeros": np.r_[np.zeros(2400), _random.normal(size=600)],
    "300 genes": _random.normal(size=300),
}


def falling(scores):
    return np.sort(scores)[::-1]


def sets_of(lists):
    return Sets.of_sizes(
        np.array([len(one) for one in lists]), np.concatenate([np.sort(one) for one in lists])
    )


def sampled_scores(scores, size, seed):
    """Random sets' scores by numpy alone. Draws that repeat a gene are thrown away."""
    places = np.sort(np.random.default_rng(seed).integers(len(scores), size=(250_000, size), dtype=np.int32))
    places = places[(np.diff(places) > 0).all(axis=1)]
    weights = np.abs(scores)[places]
    totals = weights.sum(axis=1, keepdims=True)
    shares = weights / np.where(totals > 0, totals, 1)
    after = shares.cumsum(axis=1) - (places - np.arange(size)) / (len(scores) - size)
    high, low = after.max(axis=1), (after - shares).min(axis=1)
    return (np.where(high >= -low, high, low) * (totals[:, 0] > 0)).round(12)


def test_a_score_worked_by_hand():
    # The members weigh 4 and 2 of 6, and each of the three others takes off 1/3.
    scores, sets = np.array([4.0, 3, 2, -1, -5]), sets_of([[0, 2], [2, 4]])
    assert running_scores(scores, sets[0]) == pytest.approx([2 / 3, 1 / 3, 2 / 3, 1 / 3, 0])
    found = scored(scores, sets, Workers(1))
    assert found.es == pytest.approx([2 / 3, -5 / 7])
    edges = leading_edges(scores, sets, found.es)
    assert [edges[0].tolist(), edges[1].tolist()] == [[0], [4]]


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=25), st.randoms(use_true_random=False))
def test_the_score_is_the_running_sums_greatest_deviation(values, random):
    scores = falling(np.array(values, float))
    sets = sets_of([random.sample(range(len(scores)), random.randint(1, len(scores) - 1))])
    found, walk = scored(scores, sets, Workers(1)), running_scores(scores, sets[0])
    (es,), edge = found.es, leading_edges(scores, sets, found.es)[0]
    assert abs(es) == pytest.approx(np.abs(walk).max())
    assert -log(comb(len(scores), len(sets[0]))) - 1e-9 <= found.log_p[0] <= 0
    if not scores[sets[0]].any():
        assert (es, found.nes[0], found.log_p[0], len(edge)) == (0, 0, 0, 0)
    else:
        assert walk[edge[-1] - (es < 0)] == pytest.approx(es)


@pytest.mark.parametrize("name", RANKINGS)
def test_p_values_are_within_a_factor_of_two_of_plain_sampling(name, request):
    """With --thorough, down to 1e-4 at several sizes."""
    thorough, scores = request.config.getoption("--thorough"), falling(RANKINGS[name])
    cases = []
    for size in (10, 16, 35) if thorough else (12,):
        sampled = np.concatenate([sampled_scores(scores, size, seed) for seed in range(8 if thorough else 1)])
        for sign in (1, -1):
            same = np.sort(sampled[sampled * sign > 0] * sign)[::-1]
            for level in (
                same[int(p * len(same))] for p in (0.5, 0.1, 0.01, 1e-3, 3e-4, 1e-4) if p * len(same) > 30
            ):
                cases.append((size, sign * level, np.mean(same >= level), same.mean()))
    sizes, es, p_values, means = map(np.array, zip(*cases, strict=True))
    mean, log_p = against_chance(np.abs(scores), sizes, es, Workers(1))
    assert np.abs(log_p - np.log(p_values)).max() < log(2)
    assert mean == pytest.approx(means, rel=0.05)


def test_random_sets_have_uniform_p_values_whatever_the_threads():
    random, scores = np.random.default_rng(2), falling(RANKINGS["normal"])
    sets = sets_of(
        [random.choice(len(scores), size, replace=False) for size in random.integers(10, 200, 3000)]
    )
    found = scored(scores, sets, Workers(1))
    p_values = np.sort(np.exp(found.log_p))
    # Kolmogorov's distance for 3,000 uniform values exceeds 0.036 once in 1,000 times.
    assert np.abs(p_values - np.linspace(0, 1, len(p_values))).max() < 0.036
    assert 15 <= np.count_nonzero(p_values < 0.01) <= 45
    assert all(map(np.array_equal, found, scored(scores, sets, Workers(3)), strict=True))


def test_the_far_tail_of_equal_scores_is_near_its_exact_value():
    # With equal scores and half the genes in the set, this is the two-sample Kolmogorov–Smirnov statistic:
    # its sum reaches h steps with chance C(2n, n - h) / C(2n, n), and half of all scores are positive.
    half, steps = 150, np.array([25, 35, 50])
    exact = [log(2 * comb(2 * half, half - h) / comb(2 * half, half)) for h in steps.tolist()]
    log_p = against_chance(np.ones(2 * half), np.full(3, half), steps / half, Workers(1))[1]
    assert np.abs(log_p - exact).max() < log(2)


def test_an_outlier_alone_never_gives_a_tiny_p_value():
    # Any set with the outlier scores about 1, so p is at least the chance of holding it.
    scores, random = falling(RANKINGS["one huge outlier"]), np.random.default_rng(3)
    sizes = np.array([10, 25, 60, 140])
    sets = sets_of([np.r_[0, 1 + random.choice(3000, size - 1, replace=False)] for size in sizes])
    assert (np.exp(scored(scores, sets, Workers(1)).log_p) > 0.02 * sizes / len(scores)).all()
