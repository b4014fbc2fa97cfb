import numpy as np
import pytest
from scipy.stats import hypergeom, norm

import gokin
from gokin import InputError
from gokin.analytics.arrays import Sets
from gokin.analytics.categories.shuffling import shuffled_counts
from gokin.api.example import GENES, PROCESSES
from gokin.loader.builtin_categories import NAMED_CATEGORIES
from gokin.loader.obo import read_ontology

OWN = {"repair": ["GO:0006281"], "muscle": ["GO:0006936"]}


@pytest.mark.parametrize("release", ["go-2019-01-27.obo.gz", "go-basic-2021-12-15.obo.gz"])
def test_the_named_sets_list_live_terms_of_their_aspect(shared, release):
    terms = read_ontology(shared / "data" / release).terms.to_pandas().set_index("id")
    # The sizes are those of the paper's Table 1 and of its Huntington's disease analysis.
    for name, size, aspect in [
        ("processes", 27, "BP"),
        ("locations", 8, "CC"),
        ("enzymes", 6, "MF"),
        ("huntington", 9, "BP"),
    ]:
        listed = terms.loc[[term for some in NAMED_CATEGORIES[name].values() for term in some]]
        assert (len(NAMED_CATEGORIES[name]), set(listed["aspect"]), listed["obsolete"].any()) == (
            size,
            {aspect},
            False,
        )


def test_the_aspects_are_those_of_the_listed_terms(human):
    assert human.categorize(["HK1"], "enzymes")["category"].tolist() == ["Transferase"]
    assert "Nucleus" in human.categorize(["TP53"], "locations")["category"].tolist()
    assert human.categorizer("goslim_generic").aspects == ("BP", "MF", "CC")


def test_each_outcome_stays_in_the_table(human):
    categorizer = human.categorizer(OWN)
    found = categorizer.categorize(["BRCA1", "HK1", "IGDCC4", "no-such-gene", "P38398"])
    assert found["status"].tolist() == ["ok", "no category", "no terms", "unknown", "repeat"]
    sizes = categorizer.sizes(found)
    assert sizes["genes"].tolist() == [1, 0, 1, 1, 1, 1]
    assert sizes["share"].tolist()[:3] == [0.5, 0, 0.5]


def test_slim_mapping_gives_every_listed_ancestor(human):
    nested = {"repair": ["GO:0006281"], "metabolism": ["GO:0008152"]}
    assert set(human.categorize(["XPA"], nested, measure="slim")["category"]) == set(nested)


def test_single_keeps_the_best(human):
    every, single = (
        human.categorize(GENES, "processes", single=one).dropna(subset="score") for one in (False, True)
    )
    best = every[every["score"] == every.groupby("gene")["score"].transform("max")]
    assert len(single) < len(every)
    assert single.to_numpy().tolist() == best.to_numpy().tolist()


def test_another_measure_gets_its_own_threshold(human):
    [row] = human.threshold("lin").itertuples()
    assert human.categorizer(OWN, measure="lin").threshold == pytest.approx(row.mean + 1.67 * row.sd)
    with pytest.raises(InputError, match="resnik-scaled"):
        human.categorizer(OWN, measure="resnik")


def test_unusable_terms_are_reported(full, shared, caplog):
    fly = full.dataset("fly")
    fly.categorizer({"mixed": ["GO:0006281", "GO:0000005", "GO:9999999", "GO:0008150"]})
    assert all(
        f"{why}: {term} in mixed" in caplog.text
        for why, term in [("obsolete", "GO:0000005"), ("unknown", "GO:9999999"), ("a root", "GO:0008150")]
    )
    with pytest.raises(InputError, match=r"'gone' has no usable term: GO:0000005 is obsolete"):
        fly.categorizer(gokin.Upload("own.txt", b"-repair\nGO:0006281\n-gone\nGO:0000005\n"))
    slim = fly.categorizer(shared / "data" / "formats" / "goslim_generic.obo")
    assert "GO:0008150" not in slim.terms()["term"].tolist()
    with pytest.raises(InputError, match="neither a file nor one of processes"):
        fly.categorizer("proceses")


def test_the_exact_test(human):
    found = human.categorizer("processes").enrich(GENES)
    expected = hypergeom.sf(found["study_count"] - 1, 17_592, found["background_count"], len(GENES))
    np.testing.assert_allclose(found["p_value"], expected, rtol=1e-9)
    assert found["category"].iloc[0] == "DNA repair"


def test_the_shuffle_model_is_seeded(human):
    categorizer = human.categorizer("huntington")
    found = categorizer.enrich(GENES, test="shuffle", seed=3)
    assert found.equals(categorizer.enrich(GENES, test="shuffle", seed=3))
    assert not found.equals(categorizer.enrich(GENES, test="shuffle", seed=4))
    np.testing.assert_allclose(
        found["p_value"], norm.sf((found["study_count"] - found["mean"]) / found["sd"])
    )


def test_the_shuffle_model_deals_distinct_categories_by_share():
    # Shares 2:1:1. A gene with two categories lacks the first with probability 2 · (1/4) · (1/3) = 1/6.
    counts = shuffled_counts(Sets.of_sizes(np.array([2, 2]), np.array([0, 1, 0, 2])), 3, 1, 20_000, seed=0)
    assert set(counts.sum(axis=1)) == {2}
    assert counts.max() == 1
    np.testing.assert_allclose(counts.mean(axis=0), [5 / 6, 7 / 12, 7 / 12], atol=0.01)


def test_accuracy_and_mcc(human):
    labels = [("BRCA1", "repair"), ("XPA", "Repair"), ("MYH7", "muscle"), ("HK1", "muscle"), ("TNNT2", "")]
    ours, chance = human.categorizer(OWN).accuracy(labels).itertuples()
    # Of 10 cells: 3 true positives, TNNT2 a false one, HK1 a false negative, and 5 true negatives.
    assert (ours.accuracy, ours.mcc) == pytest.approx((0.8, (3 * 5 - 1) / (4 * 4 * 6 * 6) ** 0.5))
    assert (chance.predictor, chance.accuracy) == ("random", pytest.approx(0.5, abs=0.07))
    with pytest.raises(InputError, match="sugar are not categories"):
        human.categorizer(OWN).accuracy({"sugar": PROCESSES["glycolysis"].split()})
