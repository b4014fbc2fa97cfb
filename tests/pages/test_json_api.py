"""The server's JSON API, called in this process."""

import base64
import gzip
import json
import logging
import re
import shlex
import socket
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

import gokin
from gokin.api.example import GENES
from gokin.web import examples, inputs
from gokin.web.app import create_app
from gokin.web.guard import REQUEST_BYTES
from tests.pages import lab
from tests.pages.reading import labels, prose, tables
from tests.storage.small import Files, go
from tests.support import run_gokin


@contextmanager
def serving(address, *hosts):
    with gokin.connect(address) as db, TestClient(create_app(db, hosts), "http://localhost") as client:
        yield client


@pytest.fixture(scope="module")
def client(example_db):
    with serving(example_db, "lab.example") as client:
        yield client


def report(client, status=200, **fields):
    answer = client.post("/api/report", json=fields)
    assert answer.status_code == status, answer.text
    return answer.json()


def file(name, text):
    return {
        "name": name,
        "base64": base64.b64encode(text.encode() if isinstance(text, str) else text).decode(),
    }


@pytest.mark.slow
def test_both_engines_answer_and_follow_a_refresh(empty_db, tmp_path):
    files = Files(tmp_path)
    with serving(empty_db) as client, gokin.connect(empty_db) as writer:
        for answer in (client.get("/api/datasets"), client.get("/api/terms?q=death")):
            assert "holds no dataset" in answer.json()["message"]
            assert empty_db not in answer.text
        writer.load(files.gaf, ontology=files.first, dataset="small")
        assert client.get("/api/datasets").json()["datasets"] == [{"name": "small", "date": "2020-02-02"}]
        # Each expectation is read off FIRST, SECOND and ROWS in tests/storage/small.py.
        term = client.get("/api/term", params={"id": go(3)}).json()
        assert {one["term"] for one in term["parents"]} == {go(1), go(2)}
        assert [one["term"] for one in term["children"]] == [go(4)]
        assert [one["id"] for one in term["annotations"]] == ["a"]
        gene = client.get("/api/gene?name=g0").json()
        assert (gene["neighbours"][0]["neighbour"], gene["neighbours"][0]["score"]) == ("g10", 1)
        assert "apoptosis" in labels(client.get("/api/graph?of=a").text)
        before = report(client, genes="a b d g0 g1")["html"]
        assert "no category has a term" in prose(before, "categories")

        writer.refresh(files.second)
        after = report(client, genes="a b d g0 g1", categories={"terms": {"Death": [go(1)]}})["html"]
        assert "release 2020-01-01" in prose(before, "methods")
        assert "release 2021-01-01" in prose(after, "methods")
        assert [tables(page)["genes"]["status"][2] for page in (before, after)] == ["no terms", "ok"]
        assert client.get("/api/terms?q=signaling").json()["terms"][0]["term"] == go(2)
        assert client.get("/api/term", params={"id": go(5)}).json()["term"]["replaced_by"] == [go(2)]

        writer.load({"x": [go(3)], "y": [go(7)]}, dataset="plain")
        assert [one["name"] for one in client.get("/api/datasets").json()["datasets"]] == ["small", "plain"]
        assert report(client, 422, genes="a")["field"] == "dataset"
        assert client.get("/api/gene?name=x&dataset=plain").json()["neighbours"][0]["neighbour"] == "y"
        assert (
            len(client.get("/api/term", params={"id": go(3), "dataset": "plain"}).json()["annotations"]) == 2
        )


@pytest.mark.slow
def test_every_form_of_input_gives_the_same_report(client, human):
    genes, wanted = GENES[:6], gokin.report_html(human, GENES[:6])
    table = file("table.csv", "other,mine\n" + "".join(f"TP53,{gene}\n" for gene in genes))
    assert report(client, genes=genes)["html"] == wanted
    for fields in (
        {"genes": ", ".join(genes)},
        {"genes": table, "column": "mine", "categories": {"name": "processes"}},
    ):
        found = tables(report(client, **fields)["html"])
        assert all(found[name].equals(one) for name, one in tables(wanted).items())


@pytest.mark.slow
def test_eight_users_at_once_each_get_their_own_answer(client, human, caplog):
    lists = [[*GENES[6 * user : 6 * user + 6], f"stranger{user}"] for user in range(8)]
    with ThreadPoolExecutor(8) as users, caplog.at_level(logging.INFO, "gokin"):
        answers = list(users.map(lambda genes: report(client, genes=genes), lists))
    assert "stranger" not in caplog.text
    for genes, answer in zip(lists, answers, strict=True):
        assert answer["html"] == gokin.report_html(human, genes)
        assert re.findall(r"stranger\d", " ".join(answer["notices"])) == genes[-1:]


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("genes", " ", "“Genes” is needed"),
        ("genes", ["xyzzy"], "nothing matches"),
        ("genes", file("list.pdf", "%PDF-1.4"), "list.pdf: this is a PDF"),
        ("genes", {"name": "list.txt", "base64": "a"}, "Base64"),
        ("background", "xyzzy", "Background genes: nothing matches"),
        ("categories", {"name": "nothing"}, "choose from processes"),
        ("categories", {"terms": {}}, "at least one category"),
        ("categories", {"terms": {"Mine": ["GO:9999999"]}}, "no usable term"),
        ("categories", file("mine.tsv", "A\tGO:0006281\nB\tGO:12\n"), "mine.tsv, line 2"),
        ("dataset", "yeti", "choose from human"),
        ("exclude_evidence", ["hearsay"], "hearsay"),
        ("k", 3, "2 genes cannot make 3 clusters"),
        ("k", "many", "number of clusters must be"),
        ("k", 201, "at most 200 clusters"),
        ("top_genes", "many", "“Best hits a list” must be a whole number"),
        ("hit_p", 2, "must lie between 0 and 1"),
        ("column", "nowhere", "no column 'nowhere'"),
        ("sets", file("mine.gmt", "%PDF-1.4"), "mine.gmt: this is a PDF"),
        ("at", "last year", "last year"),
        ("ic_from", "ic.tsv", "no field of this request"),
        ("aspect", "XX", "choose from BP"),
    ],
)
def test_an_error_names_its_field(client, field, value, words):
    problem = report(client, 422, **{"genes": ["HK1", "HK2"], field: value})
    assert problem["field"] == field
    assert words in problem["message"]


def test_every_failure_has_one_shape(client):
    failures = [
        client.get("/api/nothing"),
        client.get("/api/report"),
        client.get("/api/gene"),
        client.get("/api/gene?name=xyzzy"),
        client.get("/api/term?id=death"),
        client.get("/static/nothing.js"),
        client.get("/", headers={"Host": "other.example"}),
        client.post("/api/report", json=["HK1"]),
    ]
    assert [one.status_code for one in failures] == [404, 405, 422, 422, 422, 404, 400, 422]
    assert {tuple(one.json()) for one in failures} == {("field", "message", "datasets")}
    assert [one.json()["field"] for one in failures[2:5]] == ["name", "name", "id"]


@pytest.mark.slow
def test_the_examples_work_and_every_answer_names_its_basis(client, human):
    commands = examples.commands("http://localhost/")
    assert commands.keys() == client.get("/openapi.json").json()["paths"].keys()
    for path, command in commands.items():
        _, _, url, *rest = shlex.split(command)
        answer = client.post(url, json=json.loads(rest[-1])) if rest else client.get(url)
        assert answer.status_code == 200, answer.text
        basis = answer.json() if path == "/api/datasets" else json.loads(answer.headers["Gokin-Basis"])
        assert (basis["release"], basis["ontology"]) == (human.attrs["release"], "2019-01-27")
        assert path in ("/api/datasets", "/api/terms") or basis["dataset"] == "human"


def test_rankings_and_themes_are_those_of_python(client, human):
    seeds, candidates = ["XPA", "XPC", "ERCC1"], ["HK1", "ERCC4", "MYH7", "xyzzy"]
    answer = client.post("/api/prioritize", json={"seeds": seeds, "candidates": candidates}).json()
    wanted = human.prioritize(seeds, candidates)
    assert [gene["gene"] for gene in answer["genes"]] == wanted["gene"].tolist()
    assert [gene["score"] for gene in answer["genes"][:3]] == pytest.approx(wanted["score"][:3].tolist())
    assert (answer["genes"][3]["status"], answer["settings"]["auc"]) == ("unknown", wanted.attrs["auc"])

    text = examples.FORMS["terms"]
    answer = client.post("/api/summarize", json={"terms": text, "max_p": 1e-5}).json()
    wanted = human.summarize(gokin.Upload("terms", text.encode()), max_p=1e-5)
    assert [term["representative"] for term in answer["terms"]] == wanted["representative"].tolist()
    assert "DNA repair" in labels(answer["picture"])
    assert client.post("/api/summarize", json={"terms": text, "max_p": 1e-20}).json()["terms"] == []


def test_an_answer_is_from_one_release_though_a_refresh_comes_midway(tmp_path, monkeypatch):
    with serving(tmp_path / "db") as client, gokin.connect(tmp_path / "db") as writer:
        lab.load(writer, tmp_path)
        ancestors = gokin.Database.ancestors

        def refresh_first(*arguments, **keywords):
            monkeypatch.undo()
            lab.refresh(writer, tmp_path)
            return ancestors(*arguments, **keywords)

        monkeypatch.setattr(gokin.Database, "ancestors", refresh_first)
        page = client.get("/api/term?id=GO:0000002&dataset=human").json()
    assert page["basis"]["ontology"] == "2021-01-01"
    assert (page["term"]["name"], page["parents"][0]["name"]) == ("apoptotic process", "hibernation")


def test_a_small_upload_that_unpacks_hugely_is_refused_in_little_memory(client):
    # Rows that differ keep the packing ratio, about 100, under its own limit.
    block = gzip.compress(b"".join(b"G%d\t1\n" % number * 400 for number in range(500)))
    packed = file("huge.tsv.gz", block * 150)
    tracemalloc.start()
    try:
        problem = report(client, 422, genes=packed)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (problem["field"], "limit" in problem["message"]) == ("genes", True)
    assert peak < 2 * inputs.UNPACKED_BYTES


def test_broken_json_and_broken_text(client):
    for body in (b"{", b'{"genes": ["\\ud800"]}', b'{"genes": "HK1", "title": "\\ud800"}'):
        answer = client.post("/api/report", content=body, headers={"Content-Type": "application/json"})
        assert answer.status_code == 422


@pytest.mark.slow
def test_text_is_never_a_path(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text("HK1\nHK2\n")
    for name in ("processes", "goslim_generic", "mine.tsv"):
        (tmp_path / name).write_text("Private\tGO:0006096\n")
    for field in ("genes", "background"):
        for value in ("list.txt", str(tmp_path / "list.txt"), "-", file("list.txt", "")):
            assert report(client, 422, **{"genes": ["HK1"], field: value})["field"] == field
    assert report(client, 422, genes=["HK1"], categories={"name": "mine.tsv"})["field"] == "categories"
    assert report(client, 422, genes=["HK1"], categories="mine.tsv")["field"] == "categories"
    assert "Private" not in report(client, genes=["HK1"], categories={"name": "processes"})["html"]
    assert (
        "Private"
        not in client.post(
            "/api/report", json={"genes": ["HK1"], "categories": {"name": "goslim_generic"}}
        ).text
    )
    assert client.get("/api/gene?name=list.txt").status_code == 422
    (tmp_path / "terms.txt").write_text("GO:0006096\t0.001\n")
    (tmp_path / "sets.gmt").write_text("Private\t\tHK1\tHK2\n")
    for route, fields, field in [
        ("report", {"genes": ["HK1"], "sets": "sets.gmt"}, "sets"),
        ("prioritize", {"seeds": "list.txt"}, "seeds"),
        ("prioritize", {"seeds": ["PKM"], "candidates": "list.txt"}, "candidates"),
        ("summarize", {"terms": "terms.txt"}, "terms"),
        ("categories", {"categories": "mine.tsv"}, "categories"),
    ]:
        answer = client.post(f"/api/{route}", json=fields)
        assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert client.post("/api/preview", json={"source": "list.txt"}).json()["rows"] == [["list.txt"]]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost:8000", "127.0.0.1", "[::1]:8000", "LAB.example:80")),
        *((host, 400) for host in ("other.example", "localhost.other.example", "")),
    ],
)
def test_host_header(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_sizes_are_limited(client, monkeypatch):
    body = b" " * (REQUEST_BYTES + 1)
    for content in (body, iter([body])):  # with a stated length, and without
        answer = client.post("/api/report", content=content)
        assert answer.status_code == 413
        assert "limit of 16 MB" in answer.json()["message"]
    assert "at most 100,000" in report(client, 422, genes=["HK1"] * (inputs.MOST_NAMES + 1))["message"]
    many = {str(number): ["GO:0006281"] for number in range(inputs.MOST_CATEGORIES + 1)}
    assert "at most 500" in report(client, 422, genes=["HK1"], categories={"terms": many})["message"]


@pytest.mark.parametrize(("kind", "status"), [(gokin.GokinError, 503), (RuntimeError, 500)])
def test_a_failure_reveals_no_address(client, monkeypatch, caplog, kind, status):
    def fail(*arguments, **keywords):
        raise kind("cannot reach bolt://private.example")

    monkeypatch.setattr(gokin.Database, "term", fail)
    answer = client.get("/api/terms?q=repair")
    assert answer.status_code == status
    assert kind.__name__ in caplog.text
    assert "private" not in answer.text + caplog.text


def test_documentation_has_every_route_and_no_outside_resource(client):
    documentation = client.get("/docs")
    for path in client.get("/openapi.json").json()["paths"]:
        assert f" {path}</code>" in documentation.text
    for answer in (documentation, client.get("/")):
        assert not re.search(r'(href|src)="[^"]*//', answer.text)
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_the_command_refuses_what_it_cannot_serve(example_db, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        failed = run_gokin("web", "--db", example_db, "--port", busy.getsockname()[1], status=1)
    assert "another --port" in failed.stderr
    assert "gokin load" in run_gokin("web", "--db", tmp_path / "empty", "--port", 0, status=2).stderr
