"""Stored databases stay readable. The folders were written by earlier gokins, and must never be regenerated.

`format-1/` holds small.py's first release refreshed to the second, and a user's note on the term merged
away. `format-2/` has the same, after a's annotation to term 3 was deleted and that was pinned as "paper".
`format-3/` is that after a write by Ladybug 0.24.
Only their Ladybug files are gzipped, to keep them small.
"""

import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path

import ladybug
import pytest

import gokin
from gokin.store.manifest import FORMAT
from tests.databases import run_cypher
from tests.storage.small import ROWS, analysis, fresh_graph, go, graph, values, write_gaf
from tests.storage.test_users_data import NOTES


def unpacked(name, tmp_path):
    copy = shutil.copytree(Path(__file__).with_name(name), tmp_path / "database")
    for packed in copy.glob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    return copy


@pytest.fixture
def folder(tmp_path):
    return unpacked("format-1", tmp_path)


@pytest.fixture
def first_scores(files, tmp_path):
    with gokin.connect(tmp_path / "expected") as db:
        db.load(files.gaf, ontology=files.first)
        return analysis(db)[0]


def test_format_1_opens_and_rolls_back(folder, files, tmp_path):
    with gokin.connect(folder) as db:
        assert graph(db) == fresh_graph(tmp_path / "second", files.second, genes=files.gaf)
        assert values(db, NOTES) == [(go(4), True)]
        assert not db.load(files.gaf, ontology=files.second).changed  # so hashes are as they were
        db.rollback()
        assert graph(db) == fresh_graph(tmp_path / "first", files.first, genes=files.gaf)


def test_format_1_is_read_as_it_is_and_a_pin_locks_an_older_gokin_out(folder, first_scores):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    with gokin.connect(folder) as db:
        assert analysis(db, at=1)[0] == first_scores != analysis(db)[0]
        assert "edits" not in analysis(db)[1]
        assert {path.name: path.read_bytes() for path in folder.iterdir()} == before
        db.pin("paper", at=1)
    assert json.loads((folder / "gokin.json").read_text())["format"] == 3  # which gokin 0.1.0 refuses


def test_an_edit_that_was_made_in_format_1_is_found_and_kept(folder, files, tmp_path, monkeypatch):
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "cache"))  # other tests have seen this file unedited
    with closing(ladybug.Database(next(folder.glob("*.lbdb")), max_db_size=1 << 30)) as file:
        ladybug.Connection(file).execute("MATCH (g:Gene {id: 'b'}) DETACH DELETE g")
    with gokin.connect(folder) as db:
        assert "edits" in analysis(db)[1]
        assert db.rollback().edits_kept == {"genes": 1}
        assert values(db, "MATCH (g:Gene {id: 'b'}) RETURN g.id") == []


@pytest.mark.parametrize("name", ["format-2", "format-3"])
def test_later_formats_open_with_their_pin_and_their_edit(name, files, tmp_path):
    with (
        gokin.connect(unpacked(name, tmp_path)) as db,
        gokin.connect(tmp_path / "expected") as expected,
    ):
        expected.load(write_gaf(files.gaf, ROWS[1:]), ontology=files.first)
        assert analysis(db, at="paper")[0] == analysis(expected)[0] != analysis(db, at=1)[0]
        assert values(db, NOTES) == [(go(4), True)]
        db.rollback()
        assert graph(db) == graph(expected)


def test_a_new_kind_of_ladybug_file_is_a_new_format():
    """An older gokin would take such a file for a damaged one. Ladybug 0.24 writes its version 55."""
    assert (ladybug.Database.get_storage_version(), FORMAT) == (55, 3)


def test_format_1_opens_on_neo4j(folder, empty_neo4j, first_scores):
    with gokin.connect(folder) as stored, gokin.connect(empty_neo4j) as server:
        stored.copy(empty_neo4j)
        manifest = json.loads((folder / "gokin.json").read_text())
        run_cypher(empty_neo4j, "MATCH (p:GokinSource) DELETE p")
        for name in stored.store.archive_sizes():
            source = "CREATE (:GokinSource {name: $name, part: 0, content: $content})"
            run_cypher(empty_neo4j, source, name=name, content=stored.store.archived(name))
        run_cypher(
            empty_neo4j,
            "MATCH (s:GokinState) SET s.release = $release, s.history = $history REMOVE s.pins",
            release=json.dumps(manifest["release"]),
            history=list(map(json.dumps, manifest["history"])),
        )
        assert server.status().equals(stored.status().assign(retired=server.status()["retired"]))
        assert analysis(server) == analysis(stored)
        assert analysis(server, at=1)[0] == first_scores
        server.pin("paper", at=1)
        [row] = run_cypher(empty_neo4j, "MATCH (s:GokinState) RETURN s.release AS release")
        assert json.loads(row["release"])["format"] == 2
        run_cypher(empty_neo4j, "MATCH (s:GokinState) SET s.release = $text", text='{"format": 4}')
        with pytest.raises(gokin.GokinError, match=r"format 4.*upgrade gokin"):
            server.status()


def test_a_newer_format_is_refused(folder):
    (folder / "gokin.json").write_text('{"format": 4}')
    with gokin.connect(folder) as db:
        for attempt in (db.status, db.rollback):
            with pytest.raises(gokin.GokinError, match=r"format 4.*upgrade gokin"):
                attempt()


def test_an_unreadable_graph_file_is_rebuilt_from_the_stored_sources(folder, files, tmp_path):
    next(folder.glob("*.lbdb")).write_bytes(b"from a later Ladybug" * 1000)
    with gokin.connect(folder) as db:
        with pytest.raises(gokin.GokinError, match="refresh --repair"):
            db.status()
        db.refresh(repair=True)
        assert graph(db) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)
    assert len(list(folder.glob("unreadable-*"))) == 1
