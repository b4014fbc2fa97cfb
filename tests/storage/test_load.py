"""Loading. The expected numbers are counted by hand from FIRST, SECOND and ROWS in small.py."""

import json
import subprocess
import sys

import pytest

import gokin
from gokin import InputError
from tests.storage.small import FIRST, ROOT, ROWS, Term, go, graph, values, write_gaf, write_obo
from tests.support import run_gokin

ANNOTATIONS_OF = (
    "MATCH (g:Gene {id: $gene})-[r:ANNOTATED_WITH]->(t:Term) "
    "RETURN t.id, r.evidence, r.`references`, coalesce(r.original_ids, '') ORDER BY t.id"
)


def test_the_summary_accounts_for_every_annotation(db, files):
    changes = db.load(files.gaf, ontology=files.second, dataset="mine")
    dataset = changes.datasets["mine"]
    assert (dataset.reading.rows_read, dataset.reading.rows_used) == (26, 26)
    matching = dataset.matching
    assert matching.mapped.examples == (go(4), go(5))
    assert matching.obsolete.examples == (go(6),)
    assert (matching.read.annotations, matching.merged, matching.stored) == (26, 1, 25)
    assert "2020-02-02, the ontology from 2021-01-01" in str(changes)
    assert values(db, ANNOTATIONS_OF, gene="a") == [(go(3), "IDA", ["PMID:1", "PMID:2"], f"{go(3)}|{go(4)}")]
    assert values(db, ANNOTATIONS_OF, gene="b") == [(go(2), "IEA", ["PMID:1"], go(5))]
    assert values(db, "MATCH (g:Gene)-[:NOT_ANNOTATED_WITH]->(t:Term) RETURN g.id, t.id") == [("c", go(1))]


def test_annotations_newer_than_the_ontology_wait_for_a_later_one(db, files):
    changes = db.load(files.gaf, ontology=files.first)
    assert changes.datasets["genes"].matching.unknown.examples == (go(7),)
    assert values(db, ANNOTATIONS_OF, gene="d") == []
    files.gaf.unlink()
    db.refresh(files.second)
    assert values(db, ANNOTATIONS_OF, gene="d") == [(go(7), "IDA", ["PMID:1"], "")]


def test_replacements_are_followed_to_their_end(db, files):
    terms = {**FIRST, 8: Term(obsolete=True, replaced_by=(9,)), 9: Term(obsolete=True, replaced_by=(10,))}
    terms[11] = Term((ROOT,), alt_ids=(10,))
    db.load({"x": [go(8)]}, ontology=write_obo(files.first, terms))
    assert [row[0] for row in values(db, ANNOTATIONS_OF, gene="x")] == [go(11)]
    assert db.ancestors(go(8)).attrs["term"] == go(11)


def test_a_source_that_lists_ancestors_keeps_the_most_specific_terms(db, files, tmp_path):
    eggnog = tmp_path / "x.emapper.annotations"
    listed = ",".join(map(go, (ROOT, 1, 2, 4, 5)))
    eggnog.write_text(f"## emapper-2.1.0\n#query\tseed_ortholog\tGOs\nx\t1.a\t{listed}\ny\t1.b\t{go(1)}\n")
    changes = db.load(eggnog, ontology=files.first)
    assert [row[0] for row in values(db, ANNOTATIONS_OF, gene="x")] == [go(4), go(5)]
    assert [row[0] for row in values(db, ANNOTATIONS_OF, gene="y")] == [go(1)]
    assert changes.datasets["x"].matching.implied == 3


def test_datasets_share_a_database_and_names_stay_text(loaded, files):
    odd = ["a", "x'}) DETACH DELETE g //", "[1, 2]", "Ünï:😀", "$rows", "<<type>>"]
    loaded.load({gene: [go(1)] for gene in odd}, dataset="odd")
    assert loaded.datasets() == ["genes", "odd"]
    assert sorted(values(loaded, "MATCH (g:Gene {dataset: 'odd'}) RETURN g.id")) == sorted(zip(odd))
    assert len(values(loaded, "MATCH (g:Gene {id: 'a'}) RETURN g.dataset")) == 2
    loaded.load({gene: [go(2)] for gene in odd[1:]}, dataset="odd", force=True)
    assert sorted(values(loaded, "MATCH (g:Gene {dataset: 'odd'})-->(t:Term) RETURN g.id, t.id")) == [
        (gene, go(2)) for gene in sorted(odd[1:])
    ]
    with pytest.raises(InputError, match=r"dataset.?: genes, odd"):
        loaded.load({"z": [go(1)]})


def test_what_is_refused_leaves_the_database_as_it_was(loaded, files, tmp_path):
    before, state = graph(loaded), loaded.store.state()
    cut = tmp_path / "cut.gaf"
    cut.write_text("<html><body>Not found</body></html>")
    cycle = write_obo(tmp_path / "cycle.obo", {**FIRST, 1: Term((ROOT, 4))})
    slim = write_obo(tmp_path / "slim.obo", {ROOT: Term(), 6: Term((ROOT,))})
    refusals = [
        ("HTML", lambda: loaded.load(cut)),
        ("no such file", lambda: loaded.load(tmp_path / "absent.gaf")),
        ("cycle", lambda: loaded.refresh(cycle)),
        ("GO slim", lambda: loaded.refresh(slim)),
        ("refresh --ontology", lambda: loaded.load(files.gaf, ontology=files.second)),
        ("force", lambda: loaded.load(write_gaf(tmp_path / "few.gaf", ROWS[:10]))),
        ("cannot name a dataset", lambda: loaded.load(files.gaf, dataset="a:b")),
        ("say what to load", lambda: loaded.load()),
        ("choose from genes", lambda: loaded.drop("other")),
        ("no earlier release", loaded.rollback),
    ]
    for cause, attempt in refusals:
        with pytest.raises(InputError, match=cause):
            attempt()
    assert (graph(loaded), loaded.store.state()) == (before, state)


def test_a_failed_first_load_creates_nothing(files, tmp_path):
    with gokin.connect(tmp_path / "new") as db:
        with pytest.raises(InputError, match="no ontology yet"):
            db.load(files.gaf)
        with pytest.raises(InputError, match="do not match"):
            db.load({"x": [go(999)]}, ontology=files.first)
    assert not (tmp_path / "new").exists()


def test_the_commands_of_a_database_from_first_load_to_copy(empty_db, files, tmp_path):
    def command(*arguments, status=0):
        return run_gokin(*arguments, "--db", empty_db, status=status)

    assert "nothing is loaded" in command("status", status=2).stderr
    summary = command("load", "--ontology", files.first, "--annotations", files.gaf).stdout
    assert "26 rows of GAF read, 26 used" in summary
    report = json.loads(command("refresh", "--ontology", files.second, "--json").stdout)
    assert report["ontology"]["merged"] == {go(4): go(3)}
    assert "Dataset genes dropped" in command("drop", "genes").stdout
    assert "release 4" in command("rollback").stdout
    history = [line.split("\t") for line in command("history").stdout.splitlines()]
    assert [row[2] for row in history if row[3] == "ontology"] == ["rollback", "drop", "refresh", "load"]
    command("copy", "--to", tmp_path / "copy")
    assert run_gokin("status", "--db", tmp_path / "copy").stdout == command("status").stdout


def test_looking_at_the_release_imports_nothing_heavy(files, tmp_path):
    with gokin.connect(tmp_path / "database") as db:
        db.load(files.gaf, ontology=files.first)
    script = (
        "import sys, gokin, gokin.cli.loading, gokin.cli.releases, gokin.cli.server\n"
        "print(gokin.connect(sys.argv[1]).store.read(lambda reader: reader.release.ontology.version))\n"
        "print(sorted({'pandas', 'pyarrow', 'numpy', 'ladybug', 'neo4j'} & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "database"], text=True)
    assert printed.split() == ["2020-01-01", "[]"]
