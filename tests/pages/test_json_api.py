"""The server's JSON API, called in this process."""

import base64
import logging
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

import gokin
from gokin.api.example import GENES
from gokin.web import inputs
from gokin.web.app import create_app
from gokin.web.guard import REQUEST_BYTES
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
    return {"name": name, "base64": base64.b64encode(text.encode()).decode()}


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


def test_every_form_of_input_gives_the_same_report(client, human):
    genes, wanted = GENES[:6], gokin.report_html(human, GENES[:6])
    table = file("table.csv", "other,mine\n" + "".join(f"TP53,{gene}\n" for gene in genes))
    assert report(client, genes=genes)["html"] == wanted
    assert report(client, genes=", ".join(genes))["html"] == wanted
    assert report(client, genes=table, column="mine", categories={"name": "processes"})["html"] == wanted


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
        ("genes", " ", "paste some genes"),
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
        ("k", "many", "integer"),
        ("aspect", "XX", "'BP'"),
    ],
)
def test_an_error_names_its_field(client, field, value, words):
    problem = report(client, 422, **{"genes": ["HK1", "HK2"], field: value})
    assert problem["field"] == field
    assert words in problem["message"]


def test_broken_json_and_broken_text(client):
    for body in (b"{", b'{"genes": ["\\ud800"]}', b'{"genes": "HK1", "title": "\\ud800"}'):
        answer = client.post("/api/report", content=body, headers={"Content-Type": "application/json"})
        assert answer.status_code == 422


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
    def fail(*arguments):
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
        assert "//" not in answer.text
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_the_command_refuses_what_it_cannot_serve(example_db, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        failed = run_gokin("web", "--db", example_db, "--port", busy.getsockname()[1], status=1)
    assert "another --port" in failed.stderr
    assert "gokin load" in run_gokin("web", "--db", tmp_path / "empty", "--port", 0, status=2).stderr
