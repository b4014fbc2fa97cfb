"""Species, further ids and URLs, from a local mirror. The small data is that of small.py and mirror.py."""

import json
import logging
import shutil
import stat
from dataclasses import replace

import pytest

import gokin
from gokin import GokinError, InputError
from gokin.folders import data_folder
from gokin.store.origin import IdSource, Origin
from tests.storage.mirror import write_gpi
from tests.storage.small import ROWS, SECOND, go, graph, values, write_gaf, write_obo
from tests.support import run_gokin

ENSEMBL = "ENSG00000000001"
GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tmap_location\tdescription\n"
    "9606\t101\tA\t-\tALPHA\tMIM:202\t1\t-\tthe first\n"
    "9606\t202\tB\t-\t-\t-\t1\t-\tthe second\n"
    "63221\t303\tB\t-\t-\t-\t1\t-\tof another taxon\n"
)


@pytest.fixture
def embedded(tmp_path):
    with gokin.connect(tmp_path / "database") as database:
        yield database


def xrefs(db, gene):
    return values(db, "MATCH (g:Gene {id: $gene}) RETURN g.xrefs", gene=gene)[0][0]


def origin(db, name="human"):
    return db.store.state().release.datasets[name].origin


def test_a_species_brings_its_ids_and_its_release_date(db, site):
    (site.folder / "gene_info/Homo_sapiens.gene_info.gz").write_text(GENE_INFO)
    write_gpi(site.gpi, {"DB:a": f"Ensembl:{ENSEMBL}.8"})
    db.load(species="human")
    assert xrefs(db, "a") == ["101", ENSEMBL, f"Ensembl:{ENSEMBL}.8", "MIM:202"]
    assert xrefs(db, "b") == ["202"]
    release = db.store.state().release
    assert (release.ontology.version, release.ontology.origin.published) == ("2020-01-01", "2020-02-10")
    assert origin(db).published == "2020-02-10"
    (site.folder / "metadata/date.txt").write_text("2020-03-10\n")
    write_gaf(site.gaf, [*ROWS, ("new", 1)])
    db.refresh()
    assert (origin(db).published, xrefs(db, "b")) == ("2020-03-10", ["202"])


@pytest.mark.parametrize("damage", [None, "!gpi-version: 2.0\nnot a row\n"])
@pytest.mark.slow
def test_a_species_loads_without_its_ids_and_a_refresh_tries_again(embedded, site, caplog, damage):
    site.gpi.write_text(damage) if damage else site.gpi.unlink()
    assert embedded.load(species="human").datasets["human"].genes == 24
    assert "without the species' cross-references" in caplog.text
    assert not embedded.refresh().kept
    write_gpi(site.gpi, {"DB:b": "NCBIGene:5"})
    embedded.refresh()
    assert xrefs(embedded, "b") == ["5", "NCBIGene:5"]
    site.gpi.unlink()
    write_gaf(site.gaf, [*ROWS, ("new", 1)])
    changes = embedded.refresh()
    assert (changes.datasets["human"].genes_gained, len(changes.kept)) == (1, 1)
    assert xrefs(embedded, "b") == ["5", "NCBIGene:5"]


@pytest.mark.slow
def test_a_dated_release_needs_its_own_ontology(embedded, site):
    for day in ("2026-07-01", "2026-08-05"):
        for part in ("ontology", "annotations"):
            shutil.copytree(site.folder / part, site.folder / day / part)
    write_obo(site.folder / "2026-08-05/ontology/go-basic.obo", SECOND, "2026-07-26")
    embedded.load(species="human")
    before = embedded.store.state()
    with pytest.raises(InputError, match=r"ontology of 2020-01-01.*2026-08-05.*Leave `release` out"):
        embedded.load(species="human", release="2026-08-05")
    assert embedded.store.state() == before
    embedded.load(species="human", release="2026-07-01", dataset="july")
    assert origin(embedded, "july").published == "2026-07-01"
    assert embedded.store.state().release.ontology == before.release.ontology


def test_an_unknown_date_or_code_says_where_the_valid_ones_are(embedded, site):
    with pytest.raises(InputError, match=f"releases are listed at {site.url}/, and their dates"):
        embedded.load(species="human", release="2026-07-26")
    with pytest.raises(InputError, match=f"files are listed at {site.url}/annotations/gaf/"):
        embedded.load(species="YETIS-mod")


def test_ids_alone_add_up_and_survive_refreshes(db, files, tmp_path):
    first, second = tmp_path / "first.tsv", tmp_path / "second.csv"
    first.write_text("id\tensembl\na\tE1\nb\tE2\n")
    second.write_text("probe,symbol\np1,A\n")
    db.load(files.gaf, ontology=files.first, ids=first)
    assert "1 rows of ids read, 1 used" in str(db.load(ids=second))
    db.load(ids=gokin.Upload("pasted", b"ensembl\tother\nE2\tx2\n"))
    assert (xrefs(db, "a"), xrefs(db, "b")) == (["E1", "p1"], ["E2", "x2"])
    assert not db.refresh().changed
    write_gaf(files.gaf, [*ROWS, ("new", 1)])
    second.unlink()
    first.write_text("id\tensembl\na\tE1\nb\tE2\nnew\tE3\n")
    assert "second.csv" in "".join(db.refresh().kept)
    assert [xrefs(db, gene) for gene in ("a", "b", "new")] == [["E1", "p1"], ["E2", "x2"], ["E3"]]


def test_ids_alone_need_no_source_of_annotations_and_can_be_undone(embedded, files, tmp_path):
    table = tmp_path / "ids.tsv"
    table.write_text("old\tnew\tprobe\nx\ty\tp1\ny\tx\tp2\n")
    embedded.load({"x": [go(1)], "y": [go(2)]}, ontology=files.first)
    before = graph(embedded)
    run_gokin("load", "--ids", table, "--column", "new", "--db", embedded.store.address)
    assert xrefs(embedded, "x") == ["p2", "y"]
    embedded.rollback()
    assert graph(embedded) == before


def test_a_replaced_dataset_says_which_ids_it_loses(embedded, files, caplog):
    embedded.load(files.gaf, ontology=files.first, ids=gokin.Upload("probes.tsv", b"id\tprobe\na\tp1\n"))
    embedded.load(files.gaf)
    assert "without the ids from probes.tsv" in caplog.text


def test_a_refresh_reads_a_table_as_its_load_did(embedded, files, tmp_path):
    table = tmp_path / "map.tsv"
    table.write_text(f"gene\tother\tgo\tscore\nx\tp\t{go(1)}\t0.9\ny\tq\t{go(2)}\t0.1\n")
    embedded.load(table, ontology=files.first, column="other", min_score=0.5)
    table.write_text(table.read_text() + f"z\tr\t{go(2)}\t0.7\n")
    embedded.refresh()
    assert sorted(values(embedded, "MATCH (g:Gene)-->(t:Term) RETURN g.id, t.id")) == [
        ("p", go(1)),
        ("r", go(2)),
    ]


def test_urls_that_differ_only_in_a_query_are_two_files(embedded, site):
    for name in ("human", "mouse"):
        write_gaf(site.folder / name, [(f"{name}1", 1)])
        embedded.load(f"{site.url}/x?file={name}", ontology=site.obo, dataset=name)
    write_gaf(site.folder / "mouse", [("mouse1", 1), ("mouse2", 1)])
    assert list(embedded.load(f"{site.url}/x?file=mouse").datasets) == ["mouse"]
    embedded.refresh()
    genes = sorted(values(embedded, "MATCH (g:Gene) RETURN g.dataset, g.id"))
    assert genes == [("human", "human1"), ("mouse", "mouse1"), ("mouse", "mouse2")]


@pytest.mark.slow
def test_a_query_is_kept_only_in_an_owners_file(empty_db, site, files, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("GOKIN_HOME", str(tmp_path / "home"))
    private = write_gaf(site.folder / "private/lab.gaf", ROWS)
    printed = []

    def command(*arguments, status=0):
        done = run_gokin(*arguments, "--db", empty_db, status=status)
        printed.append(done.stdout + done.stderr)
        return done

    command("load", "--ontology", files.first, "--annotations", f"{site.url}/private/lab.gaf?rlkey=s3cret")
    command("load", "--annotations", files.gaf, "--dataset", "open")
    (kept,) = (data_folder() / "private-urls").iterdir()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    write_gaf(private, [*ROWS, ("new", 1)])
    assert json.loads(command("refresh", "--json").stdout)["datasets"]["lab"]["genes_gained"] == 1

    site.server.key = "revoked"
    for number, reason in enumerate(["401", "only the user who loaded it"]):
        write_gaf(files.gaf, [*ROWS, *((f"new{one}", 1) for one in range(number + 1))])
        report = json.loads(command("refresh", "--json").stdout)
        assert (report["datasets"]["open"]["genes_gained"], list(report["kept"])) == (1, ["dataset lab"])
        assert reason in report["kept"]["dataset lab"]
        monkeypatch.setenv("GOKIN_HOME", str(tmp_path / "a colleague's"))
    command("status")
    command("history")
    command("copy", "--to", tmp_path / "copy")
    with gokin.connect(empty_db) as db:
        state = db.store.state()
        stored = [
            one.origin.location
            for release in (state.release, *state.history)
            for one in release.datasets.values()
        ]
    assert "s3cret" not in "".join(
        [*printed, caplog.text, *stored, (tmp_path / "copy/gokin.json").read_text()]
    )


def test_a_refresh_that_reaches_nothing_fails(embedded, site):
    embedded.load(species="human")
    site.gaf.unlink()
    with pytest.raises(GokinError, match="403"):
        embedded.refresh()
    assert list(embedded.refresh(skip_missing=True).kept) == ["dataset human"]


def test_an_origin_of_format_1_hides_its_query_and_is_scrubbed_when_written(site):
    url = f"{site.url}/private/lab.gaf?rlkey=s3cret"
    old = Origin.decode({"location": url, "rereadable": True, "taxon": None, "ids": url, "gpi": None})
    assert old.holds_secrets
    assert old.ids == (IdSource(url),)
    assert "s3cret" not in repr(old) + old.shown + json.dumps(old.encode())
    new = Origin.decode(json.loads(json.dumps(old.encode())))
    assert (new.holds_secrets, new) == (False, old.scrubbed())
    assert replace(new, fingerprint="x").encode()["location"] == new.location


@pytest.mark.slow
def test_a_database_of_format_1_loses_its_query_and_still_refreshes(site, files, tmp_path):
    private, folder = write_gaf(site.folder / "private/lab.gaf", ROWS), tmp_path / "old"
    url = f"{site.url}/private/lab.gaf?rlkey=s3cret"
    with gokin.connect(folder) as db:
        db.load(url, ontology=files.first)
        db.load(files.gaf, dataset="open")
        recorded = origin(db, "lab").location
    manifest = folder / "gokin.json"
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()), ensure_ascii=False).replace(recorded, url)
    )
    assert "s3cret" not in "".join(run_gokin(one, "--db", folder).stdout for one in ("status", "history"))
    run_gokin("refresh", "--db", folder)
    assert not [path for path in folder.rglob("*.json") if "s3cret" in path.read_text()]
    write_gaf(private, [*ROWS, ("new", 1)])
    assert "Dataset lab changed" in run_gokin("refresh", "--db", folder).stdout
