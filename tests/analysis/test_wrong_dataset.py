"""A list that does not belong to the dataset, on two made-up species of 100 genes."""

import pytest

import gokin
from gokin import InputError, Upload
from tests.analysis.toys import by_numbers, go

UPPER, LOWER = [f"ABC{n}" for n in range(100)], [f"xyz{n}" for n in range(100)]
UNKNOWN = [f"ENSMUSG{n:011}" for n in range(500)]


@pytest.fixture(scope="module")
def species(private_environment, tmp_path_factory):
    """Two of the second species' names are synonyms in the first, in capitals."""
    rows = [
        ["DB", f"ID{n}", name, "", go(2 + n % 2), "PMID:1", "IDA", "", "P", "", f"XYZ{n}" * (n < 2)]
        for n, name in enumerate(UPPER)
    ]
    gaf = "!gaf-version: 2.1\n" + "".join(
        "\t".join([*row, "protein\ttaxon:1\t20200101\tX\n"]) for row in rows
    )
    dressed = ["Ensembl:ENSG00000000001.8", "HGNC:HGNC:5", "MIM:138670", "AT1G23145"]
    toy = by_numbers({1: [], 2: [1], 3: [1]}, {name: [2] for name in LOWER + dressed})
    with toy.load(tmp_path_factory.mktemp("species") / "db", "second") as database:
        database.load(Upload("first.gaf", gaf.encode()), dataset="first")
        yield database


def test_another_loaded_dataset_is_named(species):
    names = LOWER[:20] + UPPER[10:16]
    with pytest.raises(InputError, match=r"only 6 of 26 .* 20 match in dataset second") as stopped:
        species.dataset("first").enrich(names)
    assert stopped.value.datasets == ("second",)
    assert species.dataset("first", min_matched=0).enrich(names)["study_size"].iloc[0] == 8


def test_a_pasted_line_of_another_datasets_names(species):
    with pytest.raises(InputError, match="12 match in dataset second"):
        species.dataset("first").enrich(Upload("pasted", " ".join(LOWER[5:17]).encode()))


def test_a_synonym_in_another_case_is_no_match(species):
    with pytest.raises(InputError, match="nothing matches"):
        species.dataset("first").enrich(LOWER[:2])


def test_a_few_matches_in_another_case_are_chance(species):
    with pytest.raises(
        InputError, match="only 9 of 30 names match in dataset first, 7 of them by ignoring case"
    ):
        species.dataset("first").enrich(UPPER[:2] + [name.title() for name in UPPER[2:9]] + UNKNOWN[:21])


def test_the_kind_of_id_and_the_command_are_given(species):
    with pytest.raises(InputError, match=r"mouse Ensembl gene ids.*`gokin load --ids FILE --dataset first`"):
        species.dataset("first").gene_similarity(UPPER[:3] + UNKNOWN[:13])


@pytest.mark.parametrize(
    "names", [UPPER[:4] + UNKNOWN[:16], UPPER[:20] + UNKNOWN, UPPER[:51] + LOWER + LOWER[:9]]
)
def test_a_fifth_of_the_names_or_of_the_dataset_is_enough(species, names):
    assert len(species.dataset("first").enrich(names))


def test_genes_only_warns(species, caplog):
    assert set(species.dataset("first").genes(LOWER[5:25])["status"]) == {"unknown"}
    assert "20 match in dataset second" in caplog.text


def test_a_name_in_the_gene_sets_is_a_match(species):
    sets = {"a": LOWER[:20], "b": LOWER[20:60]}
    assert species.dataset("first").enrich(LOWER[5:20], sets=sets)["term"].iloc[0] == "a"


def test_matches_in_another_case_are_pointed_out(species, caplog):
    found = species.dataset("first").enrich([name.title() for name in UPPER[:12]])
    assert found.attrs["letter_case"].startswith("12 of 12 matches needed another letter case")
    assert found.attrs["letter_case"] in caplog.text


def test_ids_that_their_source_gave_with_a_prefix_or_a_version(species):
    names = ["ENSG00000000001", "ensembl:ENSG00000000001.9", "HGNC:5", "138670", "AT1G23145.2"]
    ids = species.dataset("second").genes(names)["id"].tolist()
    assert [one.rpartition(":")[2] for one in ids] == [*["ENSG00000000001.8"] * 2, "5", "", "AT1G23145"]


def test_candidates(species):
    first = species.dataset("first")
    assert first.candidates("abc7")[["symbol", "status"]].to_numpy().tolist() == [["ABC7", "ok"]]
    assert first.candidates("BAC77")[["symbol", "status"]].to_numpy().tolist() == [["ABC77", "near"]]
    assert first.candidates("nothing like it").empty


def test_an_upload_may_have_a_lower_limit(species):
    with pytest.raises(InputError, match="larger than the limit of 1,000 bytes"):
        species.dataset("first").read(gokin.Upload("list", b"ABC1\n" * 300, most_bytes=1000))
