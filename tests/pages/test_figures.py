"""Pictures show the result, and their labels can be read."""

import matplotlib
import numpy as np
import pytest
from scipy.cluster.hierarchy import leaves_list

import gokin
from gokin.api.example import GENES, PROCESSES
from gokin.api.plotting import svg
from gokin.report.figures.layers import Layers
from tests.pages.reading import MARKUP, assert_readable, labels, texts

pytestmark = pytest.mark.slow
FIGURE_1 = ["GO:0007166", "GO:0007267"]  # of the GOSim paper


@pytest.fixture(scope="module", params=[10, 700])
def genes(request, human):
    others = human.genes()["symbol"].drop_duplicates().sample(700, random_state=0)
    return list(dict.fromkeys([*GENES, *others]))[: request.param]


@pytest.mark.parametrize("kind", ["heatmap", "components", "silhouettes"])
def test_every_cluster_has_a_readable_label(human, genes, kind):
    found = human.clustering(genes)
    figure = gokin.plot(found, kind=kind)
    assert_readable(figure)
    for cluster, label in zip(found.summary["cluster"], found.summary["label"], strict=True):
        assert any(text.startswith(f"{cluster}: {label[:20]}") for text in texts(figure))
    assert set(genes) <= set(texts(figure)) or len(genes) == 700
    assert any("GO 2019-01-27" in text for text in texts(figure))


def test_categories_and_terms_are_readable(human, genes):
    categorizer = human.categorizer("goslim_generic")
    results = [categorizer.sizes(categorizer.categorize(genes)), categorizer.enrich(genes)]
    results += [human.enrich(genes), human.enrich(genes, reduce=True), human.enrich(human.cluster(genes))]
    for result in [*results, human.enrich(genes, direction="depleted")]:
        assert_readable(gokin.plot(result))


def test_heat_map_is_the_matrix_in_the_trees_order(human):
    found = human.clustering(GENES)
    figure, order = gokin.plot(found), leaves_list(found.linkage)
    np.testing.assert_array_equal(figure.axes[0].images[0].get_array(), found.similarity.iloc[order, order])
    rows = [one for one in figure.texts if one.get_text() in GENES and not one.get_rotation()]
    from_top = sorted(rows, key=lambda one: one.get_position()[1])
    assert [one.get_text() for one in from_top] == found.similarity.index[order].tolist()


def test_a_large_heat_map_averages_blocks(human):
    found = human.clustering(human.genes()["gene"].head(1400), k=60)  # twice the 700 cells of a side
    figure, order = gokin.plot(found), leaves_list(found.linkage)
    blocks = found.similarity.to_numpy()[np.ix_(order, order)].reshape(700, 2, 700, 2).mean(axis=(1, 3))
    np.testing.assert_allclose(figure.axes[0].images[0].get_array(), blocks, atol=1e-6)
    assert "The 30 largest clusters are labelled." in texts(figure)
    assert_readable(figure)


def test_bars_are_the_counts(human):
    categorizer = human.categorizer("processes")
    tested = categorizer.enrich(GENES)
    axes = gokin.plot(tested).axes[0]
    assert [bar.get_width() for bar in axes.patches] == tested["study_count"].tolist()
    assert [mark[0, 0] for mark in axes.collections[0].get_segments()] == tested["expected"].tolist()
    sizes = categorizer.sizes(categorizer.categorize([*GENES, "no such gene"]))
    figure = gokin.plot(sizes)
    assert sorted(bar.get_width() for bar in figure.axes[0].patches) == sorted(sizes["genes"])
    assert "(unknown)" in texts(figure)


def test_dots_are_the_best_terms(human):
    found = human.enrich(GENES)
    dots = gokin.plot(found).axes[0].collections[-1].get_offsets()
    np.testing.assert_array_equal(dots[:, 0], found["fold_change"].head(25))
    assert "No term passed the test." in texts(gokin.plot(human.enrich(GENES, GENES, reduce=True)))


@pytest.mark.parametrize("kind", ["heatmap", "components", "silhouettes"])
def test_the_least_inputs_and_terms(human, kind):
    assert {"HK1", "HK2"} <= set(texts(gokin.plot(human.clustering(["HK1", "HK2"]), kind=kind)))
    terms = human.clustering([*FIGURE_1, "GO:0006281"])
    assert "DNA repair" in texts(gokin.plot(terms, kind=kind))


@pytest.mark.parametrize("kind", ["heatmap", "components", "silhouettes"])
def test_names_are_neither_mathematics_nor_markup(human, kind):
    names = ["$\\oops{a}$", "<b>&amp;", "a\x01基"]
    groups = dict(zip(names, map(str.split, PROCESSES.values()), strict=True))
    with matplotlib.rc_context({"text.usetex": True}):
        shown = labels(svg(human.evaluation(groups), kind))
    for name in ("$\\oops{a}$", "<b>&amp;", "a 基"):
        assert any(text.startswith(f"{name}: ") for text in shown)
    categorizer = human.categorizer({MARKUP: ["GO:0006281"]})
    assert MARKUP in labels(svg(categorizer.enrich(GENES)))


def test_graph_has_every_term_with_parents_above(human):
    table = human.term_graph(FIGURE_1)
    figure = gokin.plot(table)
    assert_readable(figure)
    height = {one.get_text(): one.get_position()[1] for one in figure.texts}
    edges = table[table["parent"] != ""]
    assert (edges["parent"].map(height) < edges["term"].map(height)).all()
    assert {"is_a", "part_of", "given", "cell-cell signaling"} <= set(height)


def test_a_wide_graph_stays_readable(example_db):
    with gokin.connect(example_db) as db:
        human = db.dataset(relations="is_a,part_of,regulates")
        table = human.term_graph(human.annotations(["MLH1", "PFKM"])["term"])
    figure = gokin.plot(table)
    assert_readable(figure)
    assert set(table["term"]) | set(table["relation"]) - {""} <= set(texts(figure))


def test_a_tree_is_drawn_without_crossings():
    chance = np.random.default_rng(0)
    edges = [(str(node), str(chance.integers(node)), "is_a") for node in range(1, 60)]
    assert Layers(map(str, chance.permutation(60)), edges).crossings() == 0


@pytest.mark.parametrize(("extension", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")])
def test_files_are_reproducible(human, tmp_path, extension, start):
    found, paths = human.clustering(GENES[:6]), [tmp_path / f"{name}.{extension}" for name in "ab"]
    for path in paths:
        gokin.plot(found, path)
    assert paths[0].read_bytes().startswith(start)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_refusals_name_what_would_work(human, tmp_path):
    found = human.clustering(GENES[:6], k=1)
    with pytest.raises(gokin.InputError, match="choose from heatmap, components, silhouettes"):
        gokin.plot(found, kind="dots")
    with pytest.raises(gokin.InputError, match="png, svg, pdf"):
        gokin.plot(found, tmp_path / "picture.jpg")
    with pytest.raises(gokin.InputError, match="there is only one"):
        gokin.plot(found, tmp_path / "picture.png", "silhouettes")
    with pytest.raises(gokin.InputError, match="plot takes what clustering"):
        gokin.plot(found.members)
    assert list(tmp_path.iterdir()) == []
