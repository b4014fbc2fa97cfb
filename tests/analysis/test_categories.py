import gzip

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom, norm

import gokin
from gokin import InputError
from gokin.analytics.arrays import Sets
from gokin.analytics.categories.shuffling import shuffled_counts
from gokin.api.example import GENES, PROCESSES, STUDY
from gokin.loader.categories.builtin import NAMED_CATEGORIES
from gokin.loader.obo import read_ontology
from tests.support import run_gokin

OWN = {"repair": ["GO:0006281"], "muscle": ["GO:0006936"]}


@pytest.mark.parametrize(
    "release", ["go-2019-01-27.obo.gz", "go-basic-2021-12-15.obo.gz", "go-basic-2026-05-19.obo.gz"]
)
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


@pytest.mark.slow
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


def test_the_papers_case_study(full, shared):
    folder = shared / "data" / "categorizer"
    categorizer = full.dataset("fly").categorizer("huntington")
    found = categorizer.enrich(folder / "example_genes.txt.gz", folder / "example_background_genes.txt.gz")
    # Na, Son and Gsponer 2014, on genetic modifiers of Huntington's disease in the fly.
    expected = {"cell cycle", "cytoskeleton", "protein folding", "protein synthesis", "splicing"}
    assert set(found.loc[found["p_value"] < 0.01, "category"]) == expected


@pytest.mark.parametrize(
    ("name", "file"), [("huntington", "example_categories"), ("enzymes", "enzyme_function")]
)
def test_two_sets_are_the_authors_own(human, shared, name, file):
    theirs = gzip.decompress((shared / "data" / "categorizer" / f"{file}.txt.gz").read_bytes())
    listed = [human.categorizer(one).terms() for one in (name, gokin.Upload(file, theirs))]
    ours, theirs = (dict(zip(one["term"], one["category"].str.lower(), strict=True)) for one in listed)
    assert ours == theirs


def test_no_category_is_called_receptors_for_their_signaling(human):
    found = human.categorize(["ADRB2", "ESR1", "NOTCH1", "PSMA1"], "processes")
    assert "Receptors" not in set(found["category"])
    assert {"ADRB2", "ESR1", "NOTCH1"} <= set(found.loc[found["category"] == "Receptor signaling", "gene"])


def test_a_nested_category_takes_genes_from_the_one_above(human):
    alone, nested = {"metabolism": ["GO:0008152"]}, {"metabolism": ["GO:0008152"], "repair": ["GO:0006281"]}
    before, after = (
        set(human.categorize(None, one).query("category == 'metabolism'")["gene"]) for one in (alone, nested)
    )
    assert after < before


def test_a_study_is_tested_as_its_lists_are(human):
    categorizer, table = human.categorizer("processes"), pd.read_csv(STUDY).dropna(subset="padj")
    found, hits = categorizer.enrich(STUDY), table[table["padj"] <= 0.05]
    for name, side in [("up", hits["log2FoldChange"] > 0), ("down", hits["log2FoldChange"] < 0)]:
        by_hand = categorizer.enrich(hits.loc[side, "gene_id"].tolist(), table["gene_id"].tolist())
        own = found[found["list"] == name]
        assert (
            own[["category", "p_adjusted"]].values.tolist()
            == by_hand[["category", "p_adjusted"]].values.tolist()
        )
    best = found[found["list"] == "down"].iloc[0]
    assert (best["category"], "ENSG" in best["genes"], "ENSG" in best["symbols"]) == (
        "DNA replication",
        True,
        False,
    )
    assert categorizer.enrich(STUDY, hit_p=0).empty
    shuffled = categorizer.enrich(STUDY, test="shuffle", repeats=50)
    assert shuffled.groupby("list")["p_value"].is_monotonic_increasing.all()


def test_each_aspect_has_its_own_background(human, example):
    mixed = human.categorizer({"repair": ["GO:0006281"], "nucleus": ["GO:0005634"]}).enrich(GENES)
    sizes = dict(zip(mixed["category"], mixed["background_size"], strict=True))
    assert sizes == {"repair": len(human.genes()), "nucleus": len(example.dataset(aspect="CC").genes())}
    assert sizes["repair"] != sizes["nucleus"]


def test_the_command_tests_a_study_from_standard_input(example_db, tmp_path):
    arguments = "categorize - --categories processes --min-effect 1 --enrichment tests.tsv"
    table = gzip.decompress(STUDY.read_bytes()).decode()
    done = run_gokin(*arguments.split(), "--db", example_db, stdin=table, cwd=tmp_path)
    assert len({line.split("\t")[0] for line in done.stdout.splitlines()}) == len(table.splitlines())
    assert pd.read_csv(tmp_path / "tests.tsv", sep="\t")["list"].value_counts().to_dict() == {
        "up": 27,
        "down": 27,
    }
