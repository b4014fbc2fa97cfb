"""A release gives one answer, and names itself in one way, whatever happens to the database later."""

import pytest

import gokin
from tests.databases import run_cypher
from tests.storage.small import analysis, go, values

NEIGHBOURS = "MATCH ()-[r:SIMILAR_TO]->() RETURN count(r)"


def test_look_ups_in_a_pinned_release_ignore_an_edit_through_the_driver(empty_neo4j, files):
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        db.pin("paper")
        opened = db.dataset()
        run_cypher(empty_neo4j, "MATCH (:Gene {id: 'a'})-[r]->(:Term {id: $id}) DELETE r", id=go(4))
        run_cypher(empty_neo4j, "MATCH (:Term {id: $id})-[r:PART_OF]->() DELETE r", id=go(3))
        # In the small release, a has the terms 3 and 4, and 3 is part of 2.
        for dataset in (opened, db.dataset(at="paper")):
            assert dataset.annotations(["a"])["term"].tolist() == [go(3), go(4)]
        assert go(2) in db.ancestors(go(3), at="paper")["term"].tolist()
        assert db.dataset().annotations(["a"])["term"].tolist() == [go(3)]


def test_questions_name_an_edit_through_the_driver_and_see_no_stale_neighbours(empty_neo4j, files):
    with gokin.connect(empty_neo4j) as db:
        db.load(files.gaf, ontology=files.first)
        db.dataset().neighbours(top=1, write=True)
        run_cypher(empty_neo4j, "CREATE (:Note)")
        assert values(db, NEIGHBOURS) != [(0,)]
        run_cypher(empty_neo4j, "MATCH (:Term {id: $id})-[r:PART_OF]->() DELETE r", id=go(3))
        answers = db.term(go(3)), db.ancestors(go(3)), db.common(go(3), go(4)), db.cypher(NEIGHBOURS)
        said = analysis(db)[1]
        assert {(one.attrs["release"], one.attrs["edits"]) for one in answers} == {(2, said["edits"])}
        assert values(db, NEIGHBOURS) == [(0,)]


def test_a_release_keeps_its_dates_when_the_same_data_comes_again(site, tmp_path):
    with gokin.connect(tmp_path / "database") as db:
        db.load(species="human", dataset="genes")
        db.pin("paper")
        first = analysis(db, at="paper")
        (site.folder / "metadata/date.txt").write_text("2020-03-10\n")
        site.gaf.write_text(site.gaf.read_text().replace("2020-02-02", "2020-03-03"))
        assert not db.refresh().changed
        assert analysis(db, at="paper") == first


@pytest.mark.parametrize("is_restored", [False, True])
def test_pins_and_edits_outlast_a_lost_or_outdated_manifest(embedded, files, is_restored):
    manifest = embedded.store.folder.path / "gokin.json"
    backup = manifest.read_bytes()
    embedded.cypher("MATCH (g:Gene {id: 'b'}) DETACH DELETE g", write=True)
    embedded.pin("paper")
    pinned = analysis(embedded)
    manifest.write_bytes(backup) if is_restored else manifest.unlink()
    assert embedded.refresh(files.second).edits_kept == {"genes": 1}
    assert analysis(embedded, at="paper") == pinned
    assert "paper" in manifest.read_text()


def test_a_url_in_place_of_a_list_is_refused_without_its_query(embedded):
    with pytest.raises(gokin.InputError, match=r"genes\.csv\?…: no such file; download") as refused:
        embedded.dataset().enrich("http://127.0.0.1/genes.csv?rlkey=s3cret")
    assert "s3cret" not in str(refused.value)
