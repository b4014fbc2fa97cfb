"""Stored databases stay readable. `format-1/` was written by gokin 0.1.0, and must never be regenerated.

It holds small.py's first release refreshed to the second, and a user's note on the term merged away.
Only its Ladybug file is gzipped, to keep it small.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import gokin
from tests.databases import run_cypher
from tests.storage.small import fresh_graph, go, graph, values
from tests.storage.test_users_data import NOTES

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def folder(tmp_path):
    copy = shutil.copytree(STORED, tmp_path / "database")
    for packed in copy.glob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    return copy


def test_format_1_opens_and_rolls_back(folder, files, tmp_path):
    with gokin.connect(folder) as db:
        assert graph(db) == fresh_graph(tmp_path / "second", files.second, genes=files.gaf)
        assert values(db, NOTES) == [(go(4), True)]
        assert not db.load(files.gaf, ontology=files.second).changed  # so hashes are as they were
        db.rollback()
        assert graph(db) == fresh_graph(tmp_path / "first", files.first, genes=files.gaf)


def test_format_1_opens_on_neo4j(folder, empty_neo4j):
    with gokin.connect(folder) as stored, gokin.connect(empty_neo4j) as server:
        stored.copy(empty_neo4j)
        manifest = json.loads((folder / "gokin.json").read_text())["release"]
        run_cypher(empty_neo4j, "MATCH (s:GokinState) SET s.release = $text", text=json.dumps(manifest))
        assert server.status().equals(stored.status().assign(retired=server.status()["retired"]))
        run_cypher(empty_neo4j, "MATCH (s:GokinState) SET s.release = $text", text='{"format": 3}')
        with pytest.raises(gokin.GokinError, match=r"format 3.*upgrade gokin"):
            server.status()


def test_a_newer_format_is_refused(folder):
    (folder / "gokin.json").write_text('{"format": 3}')
    with gokin.connect(folder) as db:
        for attempt in (db.status, db.rollback):
            with pytest.raises(gokin.GokinError, match=r"format 3.*upgrade gokin"):
                attempt()


def test_an_unreadable_graph_file_is_rebuilt_from_the_stored_sources(folder, files, tmp_path):
    next(folder.glob("*.lbdb")).write_bytes(b"from a later Ladybug" * 1000)
    with gokin.connect(folder) as db:
        with pytest.raises(gokin.GokinError, match="refresh --repair"):
            db.status()
        db.refresh(repair=True)
        assert graph(db) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf)
    assert len(list(folder.glob("unreadable-*"))) == 1
