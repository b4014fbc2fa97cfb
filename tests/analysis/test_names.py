"""Every typed name is matched or accounted for. Ids and symbols here are facts of the 2019 GOA files."""

import logging

import numpy as np
import pandas as pd
import pytest

import gokin
from gokin import InputError, Upload
from tests.analysis.toys import by_numbers


def account(dataset, *names):
    return dataset.genes(names).set_index("gene")


@pytest.fixture(scope="module")
def mapped(private_environment, shared, tmp_path_factory):
    data, ids = shared / "data", shared / "data" / "gene-ids-human-2022-09.tsv.gz"
    with gokin.connect(tmp_path_factory.mktemp("mapped") / "db") as database:
        ontology = data / "go-basic-2021-12-15.obo.gz"
        database.load(data / "gene2go-human-2022-09.gz", ontology=ontology, ids=ids, dataset="entrez")
        database.load(data / "goa_human-2019-01.gaf.gz", ids=ids, dataset="gaf")
        database.load(data / "goa_mouse-2019-01.gaf.gz", dataset="mouse")
        database.load(data / "formats" / "arabidopsis-association.txt.gz", dataset="arabidopsis")
        yield database


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("P04637", "id"),
        ("UniProtKB:P04637", "prefixed id"),
        ("uniprot:p04637", "prefixed id"),
        (" TP53 ", "symbol"),
        ("P53", "synonym"),
        ("tp53", "symbol ignoring case"),
        ("p04637", "id ignoring case"),
        ("P04637-2", "id without its suffix"),
    ],
)
def test_ways_to_name_a_gene(full, name, how):
    assert account(full.dataset("human"), name).loc[name, ["id", "matched_by"]].tolist() == ["P04637", how]


def test_only_known_shapes_lose_a_suffix_or_prefix(human):
    found = account(human, "TP53", "TP53.1", "TP53-2", "MGI:P04637")
    assert found["status"].tolist() == ["ok", "unknown", "unknown", "unknown"]


@pytest.mark.parametrize(
    "name", ["2-Sep", "Sep-02", "1-Mar", "1.01E+08", "2.31E+13", "2021-09-02", "02/09/2021"]
)
def test_spreadsheet_damage_is_not_guessed(human, name):
    assert account(human, "TP53", name).loc[name, ["status", "id"]].tolist() == ["spreadsheet damage", ""]


def test_a_shared_symbol_means_the_product_with_most_terms(human, caplog):
    caplog.set_level(logging.INFO)
    found = account(human, "TJP2").loc["TJP2"]
    assert (found["id"], found["candidates"]) == ("Q9UDY2", "A0A2R8YDH4 TJP2|Q9UDY2 TJP2")
    assert "A0A2R8YDH4" in caplog.text


def test_a_synonym_of_several_genes_is_unresolved(full):
    found = account(full.dataset("human"), "TP53", "PAP").loc["PAP"]
    assert (found["status"], found["id"]) == ("ambiguous", "")
    assert found["candidates"] == "P51003 PAPOLA|Q06141 REG3A"


def test_fly_names(full):
    found = account(full.dataset("fly", aspect="all"), "Dl", "dl", "H", "h", "nan", "na", "DL", "SR")
    assert found["symbol"].tolist() == ["Dl", "dl", "H", "h", "nan", "na", "", ""]
    assert found["status"].tolist()[-2:] == ["ambiguous", "ambiguous"]


def test_a_synonym_that_is_another_genes_symbol_in_another_case(mapped):
    found = account(mapped.dataset("mouse"), "Prlr", "PRLR").loc["PRLR"]
    assert found["status"] == "ambiguous"
    assert {"Prlr", "Gm21973"} <= {one.split()[1] for one in found["candidates"].split("|")}


@pytest.mark.parametrize("dataset", ["entrez", "gaf"])
def test_entrez_and_ensembl_ids(mapped, dataset):
    names = ["7157", 4193, "NCBIGene:472", "ENSG00000141510.18", "P04637", "TP53"]
    assert mapped.dataset(dataset).genes(names)["symbol"].tolist() == ["TP53", "MDM2", "ATM", *["TP53"] * 3]


def test_the_arabidopsis_study_as_it_is(mapped, shared):
    files = shared / "data" / "formats"
    dataset = mapped.dataset("arabidopsis", aspect="all")
    found = dataset.enrich(files / "arabidopsis-study.txt", files / "arabidopsis-population.txt.gz")
    assert found["p_adjusted"].iloc[0] < 0.05
    assert account(dataset, "18S RRNA")["id"].item() == "18S RRNA"


def test_a_published_spreadsheet_as_a_list(mapped, shared):
    found = mapped.dataset("mouse").genes(shared / "data" / "formats" / "mouse-genes.xlsx")
    assert len(found) == 400  # the sheet has 401 rows, with Rpl41 in two
    assert (found["status"] == "ok").mean() > 0.8


def test_ids_stay_as_typed(tmp_path):
    with by_numbers({1: [], 2: [1], 3: [1]}, {"068724": [2], "68724": [3], "nan": [2]}).load(
        tmp_path / "db"
    ) as db:
        found = db.dataset().gene_similarity(gokin.Upload("list", b"068724\nnan\n68724\n"))
    assert found.loc["068724"].to_dict() == {"068724": 1, "nan": 1, "68724": 0}


def test_a_gene_named_twice_counts_once(human):
    once, twice = ["TP53", "MDM2", "ATM"], ["TP53", "MDM2", "TP53", "P04637", "ATM"]
    assert human.enrich(twice).equals(human.enrich(once))
    assert human.clustering(twice).summary["size"].sum() == 3
    assert human.genes(twice)["status"].tolist() == ["ok", "ok", "repeat", "ok"]
    assert human.gene_similarity(twice).at["P04637", "TP53"] == 1


def test_what_cannot_be_scored_keeps_its_row_and_is_reported(human, caplog):
    found = human.gene_similarity(["MDM2", "no-such-gene", "IGDCC4", "TP53"])
    assert list(found.index) == list(found.columns) == ["MDM2", "no-such-gene", "IGDCC4", "TP53"]
    assert np.isnan(found).sum().tolist() == [2, 4, 4, 2]
    assert "unknown: no-such-gene" in caplog.text
    assert "without terms in BP: IGDCC4" in caplog.text


def test_when_nothing_matches_both_kinds_of_name_are_shown(human):
    with pytest.raises(InputError, match=r"FBgn0000008.*A0A024R161 \(DNAJC25-GNG10\)"):
        human.gene_similarity(["FBgn0000008", "FBgn0000014"])


def test_spellings_of_a_term(human):
    typed = ["GO:0006915", "go:0006915", "GO_0006915", "GO:0006915 apoptotic process"]
    assert set(human.ic(typed)["term"]) == {"GO:0006915"}
    with pytest.raises(InputError, match="seven digits"):
        human.ic(["GO:00069150"])


def test_secondary_replaced_and_obsolete_terms(full):
    # In the 2019 release: a secondary id of apoptosis, a term replaced by one other, and one with no heir.
    found = full.dataset("human").ic(["GO:0006917", "GO:0000108", "GO:0000005", "GO:9999999"])
    assert found["term"].tolist() == ["GO:0006915", "GO:0000109", "GO:0000005", "GO:9999999"]
    assert found["status"].tolist() == ["ok", "ok", "obsolete", "unknown"]


def test_a_lone_string_is_a_path_and_a_missing_value_is_refused(human):
    with pytest.raises(InputError, match="a list of genes"):
        human.enrich("TP53")
    with pytest.raises(InputError, match="keep_default_na"):
        human.enrich(["TP53", float("nan")])


def test_a_data_frames_columns_are_chosen_as_a_files_are(human):
    genes = ["TP53", "MDM2", "ATM", "HK1"]
    frame = pd.DataFrame({"lfc": [0.1, 2.5, -1.0, 3.5], "symbol": genes, "cluster": [1, 1, 2, None]})
    assert human.read(frame) == human.read(frame.set_index(pd.Index(genes))[["lfc"]]) == genes
    assert list(human.groups(frame).values()) == [["TP53", "MDM2"], ["ATM"]]
    pairs = human.pair_similarity(frame.assign(partner=genes[::-1]))
    assert (pairs["gene_a"].tolist(), pairs["gene_b"].tolist()) == (genes, genes[::-1])
    assert human.read(frame.set_index(pd.Index(genes[::-1]))) == genes
    keyed = pd.DataFrame({"a": genes, "b": genes[::-1]}).set_index("a", drop=False)
    assert human.pair_similarity(keyed).equals(pairs.drop(columns=["lfc", "cluster"]))


def test_results_can_be_given_back(human):
    genes, categorizer = ["TP53", "MDM2", "HK1", "HK2"], human.categorizer("huntington")
    clustering = human.clustering(genes)
    assert human.enrich(clustering).equals(human.enrich(human.groups(clustering.members)))
    assert human.categorize(genes, categorizer.terms()).equals(categorizer.categorize(genes))
    assert human.categorizer(["GO:0006096"]).terms()["term"].tolist() == ["GO:0006096"]
    labels = {"HK1": categorizer.terms()["category"][0], "TP53": None}
    assert categorizer.accuracy(labels)["genes"][0] == 2
    with pytest.raises(InputError, match="`groups` makes"):
        human.set_similarity(clustering.members)


def test_bullets_are_not_names(human):
    assert human.read(Upload("list", "TP53\n• ATM\n1. BRCA1\n- CHEK2\n".encode())) == [
        "TP53",
        "ATM",
        "BRCA1",
        "CHEK2",
    ]


def test_real_protein_groups_and_compound_ids(mapped, shared):
    dataset, studies = mapped.dataset("entrez"), shared / "data" / "studies"
    proteins = dataset.genes(studies / "maxquant-proteinGroups.txt.gz")
    unflagged = proteins[(proteins[["Reverse", "Potential contaminant"]] != "+").all(axis=1)]
    assert (unflagged["id"] != "").mean() > 0.95
    compound = dataset.genes(studies / "deseq2-human-sars-cov-2.tsv.gz")
    bare = dataset.genes([name.split()[0] for name in compound["gene"]])
    matched = bare["id"] != ""
    assert matched.mean() > 0.8
    assert compound["id"][matched].equals(bare["id"][matched])
