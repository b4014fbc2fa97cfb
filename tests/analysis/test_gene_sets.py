"""Enrichment of the user's own gene sets, and the dataset's terms written as such."""

import pandas as pd
import pytest
from scipy.stats import hypergeom

import gokin
from gokin import InputError
from gokin.api.example import GENES, STUDY
from tests.support import run_gokin


def gmt(*lines):
    return gokin.Upload("own.gmt", "".join(line.replace(" ", "\t") + "\n" for line in lines).encode())


def test_members_match_through_the_dataset_or_else_as_typed(human):
    sets = gmt("first na BRCA1 TP53 viral1 viral2", "second na HK1 PKM viral2 viral3 viral4")
    tp53 = human.genes(["TP53"])["id"].item()
    found = human.enrich([tp53, "viral1", "BRCA1", "XPA", "nothing"], sets=sets, min_genes=1)
    [row] = found.to_dict("records")
    assert (row["term"], row["genes"], row["symbols"]) == (
        "first",
        f"{tp53}|viral1|BRCA1",
        "TP53|viral1|BRCA1",
    )
    # The two sets hold 8 genes, 3 of them in the list. XPA is in no set.
    assert (row["study_size"], row["background_count"], row["background_size"]) == (3, 4, 8)
    assert row["p_value"] == pytest.approx(hypergeom.sf(2, 8, 4, 3))
    assert row["p_adjusted"] == pytest.approx(2 * row["p_value"])
    within = human.enrich(["viral1"], ["viral1", "viral3", "HK1", "XPA"], sets=sets, min_genes=1)
    assert within[["background_count", "background_size"]].to_numpy().tolist() == [[1, 3]]


def test_sets_of_another_species_need_no_known_name(human):
    sets = {"a": [f"x{n}" for n in range(10)], "b": [f"x{n}" for n in range(10, 100)]}
    found = human.enrich(sets["a"][:6], sets=sets, reduce=True)
    assert found[["term", "representative", "further_hits"]].to_numpy().tolist() == [["a", "a", 6]]


def test_a_set_named_by_an_accession_goes_by_its_description(human):
    lines = "hsa00010 Glycolysis HK1", "MY_SET https://example.org HK1", "R-HSA-70171 NA HK1", "own notes HK1"
    found = human.enrich(["HK1"], sets=gmt(*lines), min_genes=1)
    assert found["name"].tolist() == ["Glycolysis", "MY_SET", "R-HSA-70171", "own"]


def test_the_settings_tell_sets_apart(human):
    one, other = (human.enrich(["HK1"], sets=gmt(f"a na HK1 {gene}")).attrs for gene in ("PKM", "XPA"))
    assert one["sets"] == other["sets"] == "own.gmt"
    assert one["sets_hash"] != other["sets_hash"]


def test_sets_have_no_graph(human):
    with pytest.raises(InputError, match="follows the GO graph"):
        human.enrich(GENES, sets={"a": GENES}, test="elim")
    with pytest.raises(InputError, match="follows the GO graph"):
        human.enrich(human.study(GENES, sets={"a": GENES}), test="parent-child")
    with pytest.raises(InputError, match="takes a GMT file"):
        human.enrich(GENES, sets={"a": "TP53"})


def test_each_term_has_the_genes_annotated_at_or_below_it(human):
    sets = human.sets(names="ids")
    assert "GO:0008150" not in sets
    for term in ("GO:0006281", "GO:0006096"):
        assert sets[term] == sorted(set(human.annotations([term])["id"]))
    some = human.sets(GENES, min_genes=3, max_genes=5)
    assert {len(genes) for genes in some.values()} == {3, 4, 5}
    assert {gene for genes in some.values() for gene in genes} <= set(GENES)


@pytest.mark.slow
def test_written_sets_give_the_result_of_the_terms(human, example_db, tmp_path):
    (tmp_path / "go.gmt").write_text(run_gokin("sets", "--db", example_db).stdout)
    expected = human.enrich(STUDY).drop(columns="aspect")
    assert human.enrich(STUDY, sets=tmp_path / "go.gmt").drop(columns="aspect").equals(expected)


def test_sets_as_a_dict_a_file_and_a_long_table(human, tmp_path):
    sets = human.sets(GENES)
    sets.save(tmp_path / "sets.csv")
    sets.save(tmp_path / "sets.gmt")
    found = human.enrich(GENES[::3], sets=sets)
    assert found.equals(human.enrich(GENES[::3], sets=tmp_path / "sets.gmt"))
    assert found["name"].tolist() == [sets.descriptions[term] for term in found["term"]]
    table = pd.read_csv(tmp_path / "sets.csv")
    assert table.groupby("term")["gene"].agg(list).to_dict() == sets
    assert table.set_index("term")["name"].to_dict()["GO:0006281"] == "DNA repair"
