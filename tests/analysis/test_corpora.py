"""Filters, relations, other sources of IC, and comparisons between datasets."""

import gzip
import random

import numpy as np
import pytest

import gokin
from gokin import InputError
from gokin.api import example as files
from gokin.api.example import GENES
from tests.analysis.toys import Toy, by_numbers, go, random_toy


def gaf(*rows):
    lines = [
        f"DB\t{g}\t{g}\t{q}\t{go(t)}\tPMID:1\t{e}\t\tP\t\t\tprotein\ttaxon:1\t20200101\tDB"
        for g, q, t, e in rows
    ]
    return gokin.Upload("toy.gaf", "\n".join(["!gaf-version: 2.2", *lines, ""]).encode())


@pytest.mark.parametrize(
    ("options", "counted"),
    [
        ({}, [2, 3, 6]),
        ({"evidence": "experimental"}, [2, 6]),
        ({"evidence": ["iea", "ND"]}, [3, 4]),
        ({"exclude_evidence": "electronic"}, [2, 6]),
        ({"exclude_qualifiers": "acts_upstream_of"}, [2, 3]),
    ],
)
def test_filters_and_ic_follow_each_other(tmp_path, options, counted):
    rows = [
        ("a", "", 1, "IDA"),
        ("a", "", 2, "IDA"),
        ("a", "", 2, "IMP"),
        ("a", "", 3, "IEA"),
        ("a", "", 4, "ND"),
    ]
    rows += [("a", "NOT", 5, "IDA"), ("a", "acts_upstream_of", 6, "IDA")]
    with gokin.connect(tmp_path / "db") as database:
        database.load(gaf(*rows), ontology=by_numbers({1: [], **{n: [1] for n in range(2, 7)}}, {}).obo())
        counts = database.dataset(**options).ic()["count"].tolist()
    assert counts == [len(counted), *(int(term in counted) for term in range(2, 7))]


def test_regulates_is_opt_in(tmp_path):
    parents = {go(1): {}, go(2): {go(1): "is_a"}, go(3): {go(1): "is_a", go(2): "negatively_regulates"}}
    with Toy(parents, {"a": [go(2)], "b": [go(3)]}).load(tmp_path / "db") as database:
        plain, wider = database.dataset(), database.dataset(relations="is_a,regulates")
        # By simUI: only the root of three terms is shared, or the root and 2.
        assert plain.gene_similarity(combine="simui").iat[0, 1] == pytest.approx(1 / 3)
        assert wider.gene_similarity(combine="simui").iat[0, 1] == pytest.approx(2 / 3)


@pytest.mark.parametrize("extension", ["tsv", "csv", "json", "parquet"])
def test_ic_from_a_saved_table(example, human, tmp_path, extension):
    by_genes = example.dataset(ic="genes")
    gokin.save(by_genes.ic(), tmp_path / f"ic.{extension}")
    found = example.dataset(ic_from=tmp_path / f"ic.{extension}").gene_similarity(GENES)
    np.testing.assert_allclose(found, by_genes.gene_similarity(GENES), atol=1e-6)
    assert not np.allclose(found, human.gene_similarity(GENES), atol=1e-3)
    assert found.attrs["ic_from"] == f"ic.{extension}"


@pytest.mark.parametrize("ic", ["annotations", "genes"])
@pytest.mark.slow
def test_a_streamed_gaf_in_any_order_gives_the_ic_of_loading_it(example, tmp_path, ic):
    lines = gzip.decompress(files.ANNOTATIONS.read_bytes()).splitlines()
    rows = [line for line in lines if not line.startswith(b"!")]
    random.Random(0).shuffle(rows)
    (tmp_path / "all.gaf").write_bytes(b"\n".join([lines[0], *rows]))
    options = {"ic": ic, "aspect": "all", "exclude_evidence": "IEA"}
    assert (
        example.dataset(ic_from=tmp_path / "all.gaf", **options).ic().equals(example.dataset(**options).ic())
    )


def test_two_datasets(tmp_path, caplog):
    toy = random_toy(5)
    first, second = dict(list(toy.genes.items())[:50]), dict(list(toy.genes.items())[50:])
    with toy.load(tmp_path / "db", "both") as database:
        database.load(first, dataset="first")
        database.load(second, dataset="second")
        pooled = database.dataset("both").gene_similarity(list(first), list(second))
        found = database.dataset("first").gene_similarity(against="second")
        np.testing.assert_array_equal(found, pooled)
        assert (found.attrs["against"], found.attrs["ic_from"]) == ("second", "first and second")
        pairs = [("g000", "g060"), ("g001", "g070")]
        assert database.dataset("first").pair_similarity(pairs, against="second")["score"].tolist() == [
            pooled.at[p] for p in pairs
        ]
        best = database.dataset("first").neighbours(top=1, against="second")
        assert best["neighbour"].tolist() == pooled.idxmax(axis=1).tolist()

        borrowed = database.dataset("first", ic_from="second")
        assert borrowed.ic().equals(database.dataset("second").ic())
        caplog.clear()
        unseen = borrowed.gene_similarity().attrs["unannotated_terms"].split()
        assert set(borrowed.ic(unseen)["count"]) == {0}
        assert unseen[0] in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aspect": "PB"}, "choose from BP"),
        ({"evidence": "IEB"}, "choose from experimental"),
        ({"relations": "is_a,has_part"}, "choose from is_a"),
        ({"ic": "zhang", "ic_from": "human"}, "needs no corpus"),
        ({"ic_from": "mouse"}, "neither a file nor one of the datasets human"),
        ({"ic": "zhang"}, "no meaning with wang"),
    ],
)
def test_bad_settings_name_the_valid_ones(example, options, message):
    with pytest.raises(InputError, match=message):
        example.dataset(**options).gene_similarity(GENES, measure="wang")


def test_a_dataset_keeps_its_release_and_a_new_one_follows_edits(empty_db):
    with by_numbers({1: [], 2: [1], 3: [1]}, {"a": [2, 3], "b": [3]}).load(empty_db) as database:
        before = database.dataset()
        database.cypher(
            "MATCH (:Gene {id: 'a'})-[r:ANNOTATED_WITH]->(:Term {id: $t}) DELETE r", {"t": go(2)}, write=True
        )
        assert before.genes()["terms"].tolist() == [2, 1]
        assert database.dataset().genes()["terms"].tolist() == [1, 1]
        assert before.annotations(["a"])["term"].tolist() == [go(2), go(3)]
        assert database.dataset().annotations(["a"])["term"].tolist() == [go(3)]


def test_stored_neighbours_do_not_outlive_their_release(empty_db):
    toy, query = (
        random_toy(6),
        "MATCH (a:Gene)-[r:SIMILAR_TO]->(b:Gene) RETURN a.id, b.id, r.settings ORDER BY a.id, r.rank",
    )
    with toy.load(empty_db) as database:
        for top in (4, 2):
            found = database.dataset().neighbours(top=top, write=True, measure="wang")
        stored = database.cypher(query)
        assert stored.iloc[:, :2].to_numpy().tolist() == found[["id", "neighbour"]].to_numpy().tolist()
        assert '"measure": "wang"' in stored.iat[0, 2]
        database.load({**toy.genes, "new": toy.genes["g000"]}, dataset="toy")
        assert database.cypher(query).empty
