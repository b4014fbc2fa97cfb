r"""Each measure on one small graph, worked out by hand.

        1            Edges are is_a, but for 5 part_of 3.
       / \           Annotations: x {4, 5}, y {5, 6}, z {7}, w {3}, v {2}, u {3}.
      2   3          n(1) = 8, n(2) = 5, n(3) = 6, n(4) = 1, n(5) = 2, n(6) = 1, n(7) = 1.
     /|\ /|\
    4 | 5 | 7
       \ /
        6
"""

from math import log, sqrt

import numpy as np
import pandas as pd
import pytest

from tests.analysis.toys import Toy, by_numbers, go

PARENTS = {1: [], 2: [1], 3: [1], 4: [2], 5: [2, -3], 6: [2, 3], 7: [3]}
GENES = {"x": [4, 5], "y": [5, 6], "z": [7], "w": [3], "v": [2], "u": [3]}
IC2, IC3, IC5, MAX = log(8 / 5), log(8 / 6), log(8 / 2), log(8)


@pytest.fixture(scope="module")
def database(private_environment, tmp_path_factory):
    with by_numbers(PARENTS, GENES).load(tmp_path_factory.mktemp("worked") / "db") as loaded:
        yield loaded


@pytest.mark.parametrize(
    ("ic", "term", "expected"),
    [
        ("annotations", 2, log(8 / 5)),
        ("genes", 2, log(6 / 3)),  # x, y and v
        ("descendants", 2, log(7 / 4)),  # 2, 4, 5 and 6
        ("zhang", 2, log(6 / 3)),  # three paths to leaves from each of 2 and 3
        ("universal", 5, 2 * (log(2) + log(3))),  # two parents, each with IC ln 2 and three children
    ],
)
def test_information(database, ic, term, expected):
    assert database.dataset(ic=ic).ic([go(term)])["ic"].item() == pytest.approx(expected)


# From 5 or 6 up to 2, which has depth 2 and four edges. The mean is 16/7 edges a term.
PER_IC = sqrt(3 / 2) * (0.5 * (16 / 7) / 4 + 0.5) / MAX
# Between 5 and 6, all of 1, 2 and 3 are disjunctive, and 2 is the most informative.
GRASM, XGRASM = (0 + IC2 + IC3) / 3, (IC2 + IC3) / 2


@pytest.mark.parametrize(
    ("measure", "a", "b", "expected"),
    [
        ("resnik-scaled", 5, 6, IC2 / MAX),
        ("grasm-lin", 5, 6, 2 * GRASM / (IC5 + MAX)),
        ("grasm-jiang", 2, 5, 1 - (IC2 + IC5 - 2 * IC2 / 2) / MAX),  # 5 also reaches the root through 3
        ("grasm-resnik", 4, 2, IC2),  # 2 lies on every path to the root
        ("xgrasm-resnik", 5, 6, XGRASM),
        ("xgrasm-resnik", 5, 5, IC5),
        ("xgrasm-lin", 5, 6, 2 * XGRASM / (IC5 + MAX)),
        ("fussimeg", 2, 5, (1 - PER_IC * (IC5 - IC2)) * IC2 * IC5 / MAX**2),
        ("universal", 4, 5, log(2) / (2 * log(6))),
        ("hrss", 2, 5, IC2 / (IC2 + (MAX - IC2) / 2) / (1 + IC5 - IC2)),
        ("wang", 5, 7, (0.6 + 0.8 + 0.64 + 0.64) / ((1 + 0.8 + 0.6 + 0.64) + (1 + 0.8 + 0.64))),
    ],
)
def test_term_measures(database, measure, a, b, expected):
    found = database.dataset().term_similarity([go(a)], [go(b)], measure=measure)
    assert found.iat[0, 0] == pytest.approx(expected, abs=1e-6)


def test_fussimeg_without_depth_and_density_has_plain_lengths(database):
    found = database.dataset().term_similarity([go(2), go(5)], measure="fussimeg", alpha=0, beta=1)
    assert found.iat[0, 1] == pytest.approx((1 - (IC5 - IC2) / MAX) * IC2 * IC5 / MAX**2)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"combine": "simui"}, 4 / 6),  # 1, 2, 3 and 5, of those and 4 and 6
        ({"combine": "simgic"}, (IC2 + IC3 + IC5) / (IC2 + IC3 + IC5 + 2 * MAX)),
        ({"combine": "optimal", "measure": "resnik", "normalize": False}, IC5 + IC2),  # 5–5 and 4–6
        ({"combine": "optimal", "measure": "resnik"}, (IC5 + IC2) / (IC5 + MAX)),
        ({"combine": "max", "measure": "resnik", "normalize": True}, IC5 / MAX),
    ],
)
def test_gene_combinations(database, options, expected):
    assert database.dataset().gene_similarity(["x", "y"], **options).at["x", "y"] == pytest.approx(expected)


def test_a_set_has_all_its_members_terms(database):
    found = database.dataset().set_similarity(
        {"xz": ["x", "z"], "y": ["y", "nothing"]}, combine="simui", raw=True
    )
    assert found.at["xz", "y"] == pytest.approx(4 / 7)


def test_explain_names_terms_and_ancestor(database):
    found = database.dataset().explain("x", "y", measure="resnik", combine="optimal", normalize=False)
    rows = found[["term_a", "term_b", "ancestor"]].to_numpy().tolist()
    assert rows == [[go(5), go(5), go(5)], [go(4), go(6), go(2)]]
    assert found.attrs["score"] == pytest.approx(found["score"].sum(), abs=1e-5)


def test_several_aspects(tmp_path):
    parents = {
        go(1): {},
        go(2): {go(1): "is_a"},
        go(3): {go(1): "is_a"},
        go(11): {},
        go(12): {go(11): "is_a"},
    }
    genes = {"a": [go(2), go(12)], "b": [go(3), go(12)], "c": [go(2)], "d": [go(12)]}
    with Toy(parents, genes, {go(11): "MF", go(12): "MF"}).load(tmp_path / "db") as database:
        both, pairs = database.dataset(aspect="BP,MF"), [("a", "b"), ("a", "c"), ("c", "d")]
        # By simUI, a and b score 1/3 in BP and 1 in MF. c has only BP, and d only MF.
        # So a and c have two terms in BP, where they score 1, and one in MF, which scores 0.
        for options, expected in [
            ({}, [(1 / 3 + 1) / 2, 2 / 3, np.nan]),
            ({"weights": "BP=3"}, [(3 / 3 + 1) / 4, 6 / 7, np.nan]),
            ({"sum_aspects": True}, [1 / 3 + 1, 1, np.nan]),
        ]:
            matrix = both.gene_similarity(list(genes), combine="simui", **options)
            np.testing.assert_allclose([matrix.at[pair] for pair in pairs], expected, rtol=1e-6)
            np.testing.assert_allclose(
                both.pair_similarity(pairs, combine="simui", **options)["score"], expected, rtol=1e-6
            )
        assert np.isnan(both.term_similarity([go(2), go(12)]).iat[0, 1])


def test_figure_2b_of_the_categorizer_paper(tmp_path):
    parents = {1: [], 22: [1], 23: [1], 31: [22], 32: [22, 23], 33: [23], 41: [32], 42: [33], 43: [31, 33]}
    # The paper's values, with those of 23, 31, 33 and 42 solved from its scores.
    ic = {1: 0, 22: 12.20, 23: 5.8, 31: 12.226, 32: 12.31, 33: 11.75, 41: 13.17, 42: 12.0, 43: 13.90}
    given = pd.DataFrame({"term": map(go, ic), "ic": ic.values()})
    with by_numbers(parents, {f"G{term}": [term] for term in parents}).load(tmp_path / "db") as database:
        dataset = database.dataset(ic_from=given)
        scores = dataset.term_similarity([go(22), go(31), go(33)], [go(32), go(41), go(43)], measure="hrss")
        found = dataset.categorize(["G32", "G41", "G43", "G42"], {"A": [go(22)], "B": [go(23)]}, single=True)
    # The scores that the paper prints.
    np.testing.assert_allclose(scores.iloc[0], [0.815, 0.475, 0.346], atol=0.006)
    np.testing.assert_allclose(scores.iloc[1:, 2], [0.350, 0.291], atol=0.001)
    assert found["category"].tolist() == ["A", "A", "A", "B"]
    assert found["ancestor"].tolist() == [go(22), go(22), go(31), go(23)]
