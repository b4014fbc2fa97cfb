"""gokin changes only what it created."""

import pandas as pd
import pytest

import gokin
from gokin.store.embedded import editor as embedded_editor
from gokin.store.neighbours import write_similar
from gokin.store.neo4j import staging as neo4j_staging
from tests.databases import run_cypher
from tests.storage.small import ROWS, fresh_graph, go, graph, values, write_gaf

NOTES = "MATCH (n:Note)-[:ABOUT]->(x) RETURN x.id, x.retired ORDER BY x.id"
SIMILAR = "MATCH (g:Gene)-[r:SIMILAR_TO]->(h:Gene) RETURN g.id, h.id, r.score ORDER BY g.id, h.id"


def edit(db, query, *embedded_schema):
    for declaration in embedded_schema if db.store.engine == "embedded" else ():
        db.cypher(declaration, write=True)
    db.cypher(query, write=True)


def add_note(db, label, identifier):
    edit(
        db,
        f"MATCH (x:{label} {{id: '{identifier}'}}) CREATE (:Note {{text: 'on {identifier}'}})-[:ABOUT]->(x)",
        "CREATE NODE TABLE IF NOT EXISTS Note(text STRING PRIMARY KEY)",
        "CREATE REL TABLE IF NOT EXISTS ABOUT(FROM Note TO Term, FROM Note TO Gene)",
    )


@pytest.mark.slow
def test_a_dropped_term_or_gene_is_retired_while_a_note_hangs_on_it(loaded, files, tmp_path):
    first = graph(loaded)
    add_note(loaded, "Term", go(4))
    add_note(loaded, "Gene", "c")
    write_gaf(files.gaf, [row for row in ROWS if row[0] != "c"])
    loaded.refresh(files.second)
    assert values(loaded, NOTES) == [(go(4), True), ("c", True)]
    assert values(loaded, "MATCH (x {retired: true})-[r]-() RETURN count(r)") == [(2,)]
    assert graph(loaded) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)
    assert loaded.term(go(4))["term"].tolist() == [go(3)]
    assert loaded.status()["retired"].tolist() == [1, 1]

    loaded.rollback()
    assert values(loaded, NOTES) == [(go(4), False), ("c", False)]
    assert graph(loaded) == first


def test_a_retired_node_goes_once_nothing_hangs_on_it(loaded, files):
    add_note(loaded, "Gene", "c")
    loaded.drop("genes")
    assert values(loaded, "MATCH (g:Gene) RETURN g.id, g.retired") == [("c", True)]
    edit(loaded, "MATCH (n:Note) DETACH DELETE n")
    loaded.refresh(files.second)
    assert values(loaded, "MATCH (g:Gene) RETURN g.id") == []


def test_own_properties_and_relationships_of_gokins_types_survive(loaded, files):
    edit(
        loaded,
        f"MATCH (t:Term) WHERE t.id IN {[go(2), go(4)]} SET t.seen = 1",
        "ALTER TABLE Term ADD seen INT64",
    )
    edit(
        loaded,
        "MATCH (:Gene {id: 'a'})-[r:ANNOTATED_WITH]->() SET r.checked = true",
        "ALTER TABLE ANNOTATED_WITH ADD checked BOOL",
    )
    edit(
        loaded,
        f"MATCH (g:Gene {{id: 'b'}}), (t:Term {{id: '{go(5)}'}}), (u:Term {{id: '{go(1)}'}}), "
        f"(v:Term {{id: '{go(2)}'}}) "
        "CREATE (g)-[:ANNOTATED_WITH {evidence: 'IEA', qualifier: ''}]->(t), (u)-[:IS_A]->(v)",
    )
    loaded.refresh(files.second)
    seen = "MATCH (t:Term {seen: 1}) RETURN t.name, t.retired ORDER BY t.id"
    assert values(loaded, seen) == [("signaling", False), ("apoptosis", True)]
    checked = "MATCH ()-[r:ANNOTATED_WITH {checked: true}]->(t) RETURN t.id, r.`references`"
    assert values(loaded, checked) == [(go(3), ["PMID:1", "PMID:2"])]
    own = "MATCH (x)-[r:ANNOTATED_WITH|IS_A]->(t) WHERE r.gokin IS NULL RETURN x.id, t.id ORDER BY x.id"
    assert values(loaded, own) == [(go(1), go(2)), ("b", go(5))]
    assert loaded.ancestors(go(1))["term"].tolist() == [go(8150)]


def test_a_very_large_change_swaps_only_genes_without_users_data(empty_neo4j, files, tmp_path, monkeypatch):
    monkeypatch.setattr(neo4j_staging, "MOST_CHANGES_IN_PLACE", 0)
    elements = "MATCH (g:Gene) RETURN g.id, elementId(g)"
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        first = graph(db)
        add_note(db, "Gene", "g0")
        edit(db, "MATCH (g:Gene {id: 'g1'}), (:Gene {id: 'g2'})-[r]->() SET g.seen = 1, r.seen = 2")
        before = dict(values(db, elements))
        db.load(write_gaf(files.gaf, [*ROWS, *((f"g{number}", 3) for number in range(5))]))
        assert {gene for gene, element in values(db, elements) if element != before[gene]} == {"g3", "g4"}
        db.refresh(files.second)
        assert graph(db) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)
        db.rollback()
        db.rollback()
        assert graph(db) == first
        assert values(db, NOTES) == [("g0", False)]
        assert values(db, "MATCH (g:Gene {seen: 1}), ()-[r {seen: 2}]->() RETURN count(*)") == [(1,)]


def test_foreign_genes_and_terms_are_neither_read_nor_altered(empty_neo4j, files, tmp_path):
    run_cypher(
        empty_neo4j,
        "CREATE (:Gene {id: 'a', dataset: 'genes', retired: false, lab: 1})-[:ANNOTATED_WITH]->"
        "(:Term {id: $id, name: 'apoptosis', retired: true, lab: 1})",
        id=go(4),
    )
    foreign = "MATCH (g {lab: 1})-[r]-(t) RETURN g, type(r), t ORDER BY g.id"
    before = run_cypher(empty_neo4j, foreign)
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        assert graph(db) == fresh_graph(tmp_path / "fresh", files.first, genes=files.gaf)
        assert db.status()["genes"][1] == 24  # a to d, and g0 to g19
        db.cypher("MATCH (g:Gene {gokin_key: 'genes:b'}) SET g:Favourite", write=True)
        db.refresh(files.second)
        db.drop("genes")
        assert values(db, "MATCH (g:Favourite) RETURN g.id, g.retired") == [("b", True)]
    assert run_cypher(empty_neo4j, foreign) == before


@pytest.mark.slow
def test_changes_to_gokins_own_data_are_repaired(loaded, files, tmp_path):
    first = graph(loaded)
    edit(loaded, "MATCH (t:Term) SET t.name = 'x'")
    edit(loaded, "MATCH (:Gene {id: 'a'})-[r]->() DELETE r")
    assert loaded.refresh(repair=True).repaired == 9  # 7 terms, and a's 2 annotations
    assert graph(loaded) == first
    edit(loaded, f"MATCH (t:Term {{id: '{go(3)}'}}) DETACH DELETE t")
    assert loaded.refresh(files.second, repair=True).repaired
    assert graph(loaded) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)


def test_a_load_after_the_manifest_was_deleted_doubles_nothing(empty_neo4j, files):
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        first = graph(db)
        db.cypher("MATCH (n) WHERE NOT n:Term AND NOT n:Gene DELETE n", write=True)
        db.load(files.gaf, ontology=files.first)
        assert graph(db) == first


def test_stored_neighbours_are_replaced_and_go_with_their_release(loaded, files):
    def store(pairs, stamp=None):
        table = pd.DataFrame(pairs, columns=["id", "neighbour", "score"]).assign(rank=1)
        write_similar(loaded.store, "genes", stamp or loaded.store.state().release.stamp, table)

    edit(loaded, "MATCH (a:Gene {id: 'a'}), (d:Gene {id: 'd'}) CREATE (a)-[:SIMILAR_TO {score: 9.0}]->(d)")
    store([("a", "b", 0.5), ("b", "c", 0.25)])
    store([("a", "c", 0.75)])
    loaded.load(files.gaf, dataset="other")
    assert values(loaded, SIMILAR) == [("a", "c", 0.75), ("a", "d", 9.0), ("b", "c", 0.25)]
    with pytest.raises(gokin.GokinError, match="changed"):
        store([("a", "b", 1.0)], stamp="an older one")
    loaded.load(write_gaf(files.gaf, [row for row in ROWS if row[0] != "c"]), dataset="genes")
    assert values(loaded, SIMILAR) == [("a", "d", 9.0)]
    assert values(loaded, "MATCH (g:Gene {id: 'c'}) RETURN g.dataset") == [("other",)]


@pytest.mark.slow
def test_stored_neighbours_go_when_the_dataset_of_their_ic_changes(loaded, files):
    for name in ("corpus", "corpus2"):
        loaded.load(files.gaf, dataset=name)
    loaded.dataset("genes", ic_from="corpus2").neighbours(top=1, write=True)
    loaded.drop("corpus")
    assert values(loaded, SIMILAR)
    loaded.drop("corpus2")
    assert not values(loaded, SIMILAR)


@pytest.mark.parametrize(
    "alteration",
    [None, "ALTER TABLE ANNOTATED_WITH ADD mine STRING", "ALTER TABLE ANNOTATED_WITH ADD FROM Term TO Term"],
)
@pytest.mark.slow
def test_writing_the_embedded_annotations_afresh_loses_nothing(files, tmp_path, monkeypatch, alteration):
    own = "MATCH (a)-[r:ANNOTATED_WITH]->(t:Term) WHERE r.gokin IS NULL RETURN a.id, t.id, r"
    source = f"(a:Term {{id: '{go(2)}'}})" if alteration and "FROM" in alteration else "(a:Gene {id: 'a'})"
    extra = ", mine: 'kept'" if alteration and "mine" in alteration else ""
    with gokin.connect(tmp_path / "db") as db:
        db.load(files.gaf, ontology=files.first, dataset="one")
        created = f"CREATE (a)-[:ANNOTATED_WITH {{evidence: 'hunch'{extra}}}]->(t)"
        edit(db, f"MATCH {source}, (t:Term {{id: '{go(3)}'}}) {created}", *filter(None, [alteration]))
        before = values(db, own)
        expected = fresh_graph(tmp_path / "fresh", files.first, one=files.gaf, two=files.gaf)
        monkeypatch.setattr(embedded_editor, "MOST_CHANGES_IN_PLACE", 0)
        db.load(files.gaf, dataset="two")
        assert len(before) == 1
        assert values(db, own) == before
        db.cypher("MATCH ()-[r:ANNOTATED_WITH]->() WHERE r.gokin IS NULL DELETE r", write=True)
        assert graph(db) == expected


@pytest.mark.parametrize("most_in_place", [0, 1000])
def test_a_users_own_annotation_keeps_both_its_ends(files, tmp_path, monkeypatch, most_in_place):
    monkeypatch.setattr(embedded_editor, "MOST_CHANGES_IN_PLACE", most_in_place)
    with gokin.connect(tmp_path / "db") as db:
        db.load(files.gaf, ontology=files.first)
        first = graph(db)
        edit(db, f"MATCH (g:Gene {{id: 'c'}}), (t:Term {{id: '{go(4)}'}}) CREATE (g)-[:ANNOTATED_WITH]->(t)")
        write_gaf(files.gaf, [row for row in ROWS if row[0] != "c"])
        db.refresh(files.second)
        assert values(db, "MATCH (x {retired: true})-[r]-(y) RETURN x.id, r.gokin, y.id ORDER BY x.id") == [
            (go(4), None, "c"),
            ("c", None, go(4)),
        ]
        assert graph(db) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)
        db.rollback()
        assert graph(db) == first
