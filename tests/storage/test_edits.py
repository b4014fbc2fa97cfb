"""Hand edits to gokin's own data. The expected numbers are counted from the releases in small.py."""

import json
import random
from dataclasses import replace

import pyarrow as pa
import pytest

import gokin
from gokin import InputError
from gokin.store.graph_tables import ANNOTATIONS, GENES
from gokin.store.releases.edits import edited, edits_between
from tests.databases import run_cypher
from tests.storage.small import ROWS, analysis, fresh_graph, go, graph, values, write_gaf
from tests.storage.test_users_data import SIMILAR, add_note, edit
from tests.support import run_gokin

TERMS_OF = "MATCH (:Gene {id: $gene})-[:ANNOTATED_WITH]->(t:Term) RETURN t.id ORDER BY t.id"


def deletion(gene, term):
    return f"MATCH (:Gene {{id: '{gene}'}})-[r:ANNOTATED_WITH]->(:Term {{id: '{go(term)}'}}) DELETE r"


def terms_of(db, gene):
    return [term for (term,) in values(db, TERMS_OF, gene=gene)]


@pytest.mark.slow
def test_only_a_repair_undoes_edits_and_a_dry_run_says_all_that_will_go(loaded, files, tmp_path):
    edit(loaded, deletion("a", 4))
    edit(loaded, "MATCH (g:Gene {id: 'b'}) DETACH DELETE g")
    loaded.dataset().neighbours(top=1, write=True)
    stored = len(values(loaded, SIMILAR))
    write_gaf(files.gaf, [*ROWS, ("b", 1), ("c", 2)])

    trial, changes = loaded.refresh(dry_run=True), loaded.refresh()
    assert replace(trial, dry_run=False) == changes
    assert (changes.repaired, changes.edits_kept, changes.neighbours_removed) == (
        0,
        {"genes": 2},
        {"genes": stored},
    )
    genes = changes.datasets["genes"]
    assert (genes.annotations_gained, genes.deleted_by_hand) == (1, 3)  # c-2; and a-4, b-5 and b-1
    assert [terms_of(loaded, gene) for gene in "abc"] == [[go(3)], [], [go(2), go(6)]]

    command = ["refresh", "--repair", "--json", "--db", loaded.store.address]
    trial, told = (json.loads(run_gokin(*command, *more).stdout) for more in (["--dry-run"], []))
    assert {**trial, "dry_run": False} == told
    assert (told["edits_removed"], told["repaired"]) == ({"genes": 2}, 4)  # those three, and the gene b
    assert graph(loaded) == fresh_graph(tmp_path / "fresh", files.first, genes=files.gaf)


@pytest.mark.slow
def test_edits_pass_through_a_new_ontology_a_drop_and_rollbacks(loaded, files):
    edit(loaded, deletion("b", 5))  # which the second ontology moves to term 2
    edit(
        loaded,
        f"MATCH (g:Gene {{id: 'd'}}), (t:Term {{id: '{go(4)}'}}), (u:Term {{id: '{go(2)}'}}) "
        "SET u.definition = 'ours' CREATE (g)-[:ANNOTATED_WITH {evidence: 'IC', gokin: true}]->(t)",
    )
    before = graph(loaded)
    loaded.refresh(files.second)
    assert [terms_of(loaded, gene) for gene in "bd"] == [[], [go(3), go(7)]]
    assert values(loaded, "MATCH (t:Term {definition: 'ours'}) RETURN t.name") == [("signaling",)]
    assert loaded.drop("genes").edits_removed == {"genes": 2}
    loaded.rollback()
    loaded.rollback()
    assert graph(loaded) == before
    loaded.refresh(repair=True)
    assert [terms_of(loaded, gene) for gene in "bd"] == [[go(5)], []]


@pytest.mark.slow
def test_a_merge_of_terms_deletes_no_more_and_no_less_than_was_deleted(embedded, files):
    edit(embedded, deletion("a", 3))
    embedded.refresh(files.second)  # which merges a's other term, 4, into 3
    assert terms_of(embedded, "a") == [go(3)]
    edit(embedded, deletion("c", 6))
    embedded.rollback()
    assert terms_of(embedded, "a") == [go(4)]
    embedded.refresh(files.second)
    edit(embedded, deletion("a", 3))
    embedded.rollback()
    assert terms_of(embedded, "a") == []


def test_an_edit_is_a_release_and_takes_only_the_neighbours_that_rest_on_it(loaded):
    first = analysis(loaded)
    loaded.dataset().neighbours(top=1, write=True)
    add_note(loaded, "Gene", "a")
    assert analysis(loaded) == first
    edit(loaded, "MATCH (g:Gene {id: 'a'}) SET g.name = 'renamed'")
    assert values(loaded, SIMILAR)
    edit(loaded, deletion("a", 4))
    assert not values(loaded, SIMILAR)
    scores, attrs = analysis(loaded)
    assert scores != first[0]
    assert (attrs["release"], "edits" in attrs, "edits" in first[1]) == (3, True, False)
    assert analysis(loaded, at=1) == first
    assert loaded.history()["action"].tolist()[::2] == ["edit", "edit", "load"]


def test_an_edit_through_the_driver_gives_one_answer_which_says_so(empty_neo4j, files, tmp_path, monkeypatch):
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        db.dataset().neighbours(top=1, write=True)
        first = analysis(db)
        run_cypher(empty_neo4j, "CREATE (:Note)")
        assert analysis(db) == first
        run_cypher(empty_neo4j, deletion("a", 4))
        run_cypher(empty_neo4j, "MATCH (t:Term {id: $id}) SET t.name = 5, t.synonyms = 'x'", id=go(6))
        warm = analysis(db)
        assert warm[0] != first[0]
        assert (warm[1]["release"], "edits" in warm[1]) == (2, True)
        assert db.status()["edits"].astype(bool).all()
        assert db.history()["action"].tolist()[::2] == ["edit", "load"]
        monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "cold"))
        assert (analysis(db, at=2), analysis(db), analysis(db, at=1)) == (warm, warm, first)

        assert db.pin("paper").neighbours_removed
        assert db.refresh(repair=True).repaired == 2
        monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "cold again"))
        assert analysis(db, at="paper") == warm
        assert analysis(db)[0] == first[0]


def test_a_refresh_keeps_an_edit_through_the_driver(empty_neo4j, files):
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        run_cypher(empty_neo4j, deletion("a", 4))
        run_cypher(empty_neo4j, "MATCH (g:Gene {id: 'b'}) DETACH DELETE g")
        write_gaf(files.gaf, [*ROWS, ("b", 1)])
        assert db.refresh().edits_kept == {"genes": 2}
        assert [terms_of(db, gene) for gene in "ab"] == [[go(3)], []]


def test_properties_on_annotations_stop_a_drop_and_are_listed_when_they_go(loaded, files):
    marking = "MATCH (:Gene {id: 'a'})-[r:ANNOTATED_WITH]->() SET r.checked = 'by Ada'"
    edit(loaded, marking, "ALTER TABLE ANNOTATED_WITH ADD checked STRING")
    with pytest.raises(InputError, match=r"2 relationships with your own properties \(checked\).*force=True"):
        loaded.drop("genes")
    [lost] = loaded.refresh(files.second, dry_run=True).properties_removed  # term 4 is merged away
    assert (lost["source"], lost["target"], lost["properties"]) == ("genes:a", go(4), {"checked": "by Ada"})
    assert len(loaded.drop("genes", force=True).properties_removed) == 2


@pytest.mark.parametrize("kind", [GENES, ANNOTATIONS], ids=lambda kind: kind.name)
def test_any_table_is_its_source_with_the_edits_between_them(kind):
    choices = {
        "string": ["x", "y", None],
        "bool": [True],
        "int64": [1, 2],
        "list<item: string>": [[], ["x"], None],
    }
    chance = random.Random(0)

    def table():
        rows = [{one.name: chance.choice(choices[str(one.type)]) for one in kind.schema} for _ in range(30)]
        return list({tuple(map(row.get, kind.key)): {**row, "original_ids": None} for row in rows}.values())

    for _ in range(20):
        source, stored = (pa.Table.from_pylist(table(), kind.schema) for _ in range(2))
        found = edited(kind, source, edits_between(kind, source, stored))
        assert sorted(found.to_pylist(), key=repr) == sorted(stored.to_pylist(), key=repr)
