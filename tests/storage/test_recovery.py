"""After the loss of a file, gokin's own advice loses nothing more."""

import shutil

import pytest

import gokin
from tests.databases import run_cypher
from tests.storage.small import analysis, fresh_graph, go, graph, values
from tests.storage.test_users_data import NOTES, add_note, edit


def graph_files(db):
    return set(db.store.folder.path.glob("*graph-*"))


def test_a_load_after_the_manifest_was_lost_keeps_the_graph_and_its_sources(embedded, files):
    embedded.load({"x": [go(1)]}, dataset="memory")
    add_note(embedded, "Term", go(1))
    before, sources = graph_files(embedded), embedded.store.archive_sizes()
    (embedded.store.folder.path / "gokin.json").unlink()
    (embedded.store.folder.path / "gokin.spare.json").unlink(missing_ok=True)
    with pytest.raises(gokin.InputError, match=r"gokin\.json is missing.*gokin load"):
        embedded.status()
    embedded.load(files.gaf, ontology=files.first)
    embedded.refresh(files.second)
    assert values(embedded, NOTES) == [(go(1), False)]
    assert before < graph_files(embedded)
    assert sources.keys() <= embedded.store.archive_sizes().keys()


def test_a_repair_under_an_older_manifest_keeps_the_graph(embedded, files, tmp_path):
    pointer, first = embedded.store.folder.path / "gokin.json", graph(embedded)
    shutil.copy(pointer, tmp_path / "backup")
    embedded.refresh(files.second)
    add_note(embedded, "Term", go(1))
    before = graph_files(embedded)
    shutil.copy(tmp_path / "backup", pointer)
    (embedded.store.folder.path / "gokin.spare.json").unlink(missing_ok=True)
    for attempt in (embedded.status, lambda: embedded.drop("genes")):
        with pytest.raises(gokin.GokinError, match="refresh --repair"):
            attempt()
    embedded.refresh(repair=True)
    assert (values(embedded, NOTES), graph(embedded)) == ([(go(1), False)], first)
    assert before < graph_files(embedded)


def lose(db, table, content="", damage=False):
    if db.store.engine == "neo4j":
        change = "SET p.content = $noise" if damage else "DELETE p"
        query = f"MATCH (p:GokinSource) WHERE p.name ENDS WITH $table {change}"
        run_cypher(db.store.address, query, table=f"{content}-{table}", noise=b"noise")
    else:
        [path] = db.store.folder.path.glob(f"*{content}-{table}.parquet")
        path.write_bytes(b"noise") if damage else path.unlink()


@pytest.mark.slow
def test_a_lost_source_blocks_no_analysis_repair_or_drop(loaded, files, tmp_path, monkeypatch):
    first, scores = graph(loaded), analysis(loaded)[0]
    lose(loaded, "annotations", damage=True)
    lose(loaded, "edges")
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "cold"))
    assert analysis(loaded)[0] == scores
    loaded.refresh(repair=True)
    assert graph(loaded) == first
    # The file was read again, so the annotation that only the second ontology has a term for is back.
    loaded.refresh(files.second)
    second = graph(loaded)
    assert second == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)

    files.gaf.unlink()
    name = loaded.store.state().release.datasets["genes"].hash
    lose(loaded, "genes", content=name)
    loaded.drop("genes")
    assert loaded.datasets() == []
    loaded.rollback()
    assert graph(loaded) == second


def test_lost_edits_are_found_in_the_graph_again(embedded, files):
    edit(embedded, "MATCH (g:Gene {id: 'b'}) DETACH DELETE g")
    lose(embedded, "genesedits")
    assert embedded.refresh(files.second).edits_kept == {"genes": 1}
    assert values(embedded, "MATCH (g:Gene {id: 'b'}) RETURN g.id") == []


def test_a_repair_rebuilds_from_the_files_when_the_graph_and_a_source_are_lost(embedded):
    first = graph(embedded)
    embedded.close()
    graph_files(embedded).pop().unlink()
    lose(embedded, "genes")
    embedded.refresh(repair=True)
    assert graph(embedded) == first
