"""The pictures of themes, rankings and gene sets."""

import base64

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gokin
from gokin.api.example import GENES, PROCESSES, STUDY
from gokin.report.figures.network import overlaps
from gokin.report.figures.treemap import squarified
from tests.pages.reading import MARKUP, assert_readable, texts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def themes(human):
    return human.enrich(STUDY, reduce=True)


@pytest.fixture(scope="module")
def ranked(human):
    return human.ranked_test(STUDY)


def leaders(table):
    return table[table["term"] == table["representative"]]


def filled(figure):
    """The left and right ends of each filled rectangle, from the top down."""
    paths = [one.get_path() for one in figure.artists if one.get_fill()]
    corners = np.concatenate([path.vertices.reshape(-1, 5, 2)[:, :4] for path in paths])
    return np.sort(corners[np.argsort(corners[:, 0, 1]), :2, 0])


def test_bars_run_to_either_side_in_proportion(themes):
    figure, best = gokin.plot(themes, top=2), leaders(themes).groupby("list").head(2)
    best = best.sort_values(["list", "p_value"], ascending=[False, True])
    bars, centre = filled(figure), figure.get_figwidth() * 72 / 2
    np.testing.assert_allclose([*bars[:2, 0], *bars[2:, 1]], centre)
    lengths = np.diff(bars)[:, 0] / -np.log10(best["p_adjusted"])
    np.testing.assert_allclose(lengths, lengths.iloc[0])
    assert [text for text in texts(figure) if text in set(themes["name"])] == best["name"].tolist()
    assert any(text.startswith(best["symbols"].iloc[0].split("|")[0]) for text in texts(figure))


@pytest.mark.parametrize("kind", ["bars", "grid", "treemap", "network"])
def test_each_picture_names_the_best_themes_readably(themes, kind):
    for table in (themes, themes.head(1)):
        figure = gokin.plot(table, kind=kind)
        assert_readable(figure)
        assert all(name in " ".join(texts(figure)) for name in leaders(table).groupby("list")["name"].first())
    assert "No term passed the test." in texts(gokin.plot(themes.iloc[:0], kind=kind))


def test_the_grid_shares_a_theme_between_lists(human):
    repair, sugar, muscle = map(str.split, PROCESSES.values())
    found = human.enrich({"one": repair + sugar, "two": repair[2:] + muscle}, reduce=True)
    figure = gokin.plot(found, top=3)
    columns, rows = figure.axes[0].collections[-1].get_offsets().T
    assert sorted(np.bincount(rows.astype(int))) == [1, 1, 2]
    assert np.bincount(columns.astype(int)).tolist() == [2, 2]


def test_ranked_pictures(ranked):
    found, walks = ranked.themes().to_frame(), ranked.running_score(top=2)
    figure = gokin.plot(found, top=1)
    assert_readable(figure)
    first = [leaders(found)[leaders(found)["nes"] * sign > 0]["nes"].abs().iloc[0] for sign in (1, -1)]
    lengths = np.diff(filled(figure))[:, 0]
    assert lengths[0] / lengths[1] == pytest.approx(first[0] / first[1])

    figure = gokin.plot(walks)
    assert_readable(figure)
    curves = [line for line in figure.axes[0].lines if len(line.get_xdata()) > 2]
    for curve, (_, walk) in zip(curves, walks.groupby("term", sort=False), strict=True):
        drawn = np.interp(walk["rank"], *curve.get_data())
        np.testing.assert_allclose(drawn, walk["running_score"], atol=1e-6)


def test_running_scores_of_rankings_that_differ_in_length(example_db):
    with gokin.connect(example_db) as db:
        walks = db.dataset(aspect="BP,CC").ranked_test(STUDY).running_score(["GO:0006260", "GO:0005657"])
    figure = gokin.plot(walks)
    ends = [line.get_xdata()[-1] for line in figure.axes[0].lines if len(line.get_xdata()) > 2]
    assert ends == walks.groupby("term", sort=False).size().tolist()
    assert ends[0] != ends[1]


def test_a_summary_keeps_aspects_apart(human):
    terms = pd.DataFrame({"term": ["GO:0006281", "GO:0005634"], "p_value": [1e-9, 1e-4]})
    summary = human.summarize(terms)
    assert {"biological process", "cellular component", "DNA repair", "nucleus"} <= set(
        texts(gokin.plot(summary))
    )
    with pytest.raises(gokin.InputError, match="lists no genes"):
        gokin.plot(summary, kind="network")


def test_the_heat_map_of_sets_keeps_those_most_alike(human):
    repair, sugar, _ = map(str.split, PROCESSES.values())
    scores = human.set_similarity({MARKUP: repair[:8], "sugar": sugar, "repair": repair[8:]})
    assert_readable(gokin.plot(scores))
    figure, alike = gokin.plot(scores, top=2), [MARKUP, "repair"]
    np.testing.assert_allclose(figure.axes[0].images[0].get_array(), scores.loc[alike, alike])


def test_a_figure_shows_itself_in_a_notebook(themes):
    shown, _ = gokin.plot(themes, top=1)._repr_mimebundle_(include=None, exclude=None)
    assert base64.b64decode(shown["image/png"]).startswith(b"\x89PNG")


def test_what_cannot_be_drawn_is_refused(human):
    with pytest.raises(gokin.InputError, match="reduce=True"):
        gokin.plot(human.enrich(GENES), kind="treemap")
    with pytest.raises(gokin.InputError, match="shows every item"):
        gokin.plot(human.clustering(GENES[:4]), top=2)


@given(st.lists(st.floats(0.01, 100), min_size=1, max_size=30))
def test_a_tree_map_tiles_its_box_in_proportion(weights):
    boxes = np.array(squarified(np.array(weights), (0, 0, 5, 2)))
    np.testing.assert_allclose(boxes[:, 2] * boxes[:, 3], 10 * np.array(weights) / sum(weights))
    low, high = boxes[:, :2] + 1e-7, boxes[:, :2] + boxes[:, 2:] - 1e-7
    assert (low > 0).all()
    assert (high < (5, 2)).all()
    assert not np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1).any()


def test_links_are_the_shares_of_genes_in_common():
    np.testing.assert_allclose(overlaps([["a", "b", "c"], ["b", "c", "d"], []])[0], [1, 2 / 4, 0])
