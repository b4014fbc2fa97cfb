"""Downloads, from a server on loopback that each test scripts."""

import base64
import gzip
import logging
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gokin import limits, progress
from gokin.errors import GokinError, InputError
from gokin.loader import download
from gokin.loader.download import fetch
from gokin.loader.species import published
from gokin.loader.urls import is_url, public_url, recorded, whole
from tests.support import require

BODY = b"g1\tGO:0000001\n" * 50


def answer(body=BODY, status=200, **headers):
    return status, {"Content-Length": len(body)} | {k.replace("_", "-"): v for k, v in headers.items()}, body


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        answers = self.server.answers
        reply = answers.pop(0) if len(answers) > 1 else answers[0]
        if reply is None:
            self.server.finished.wait()
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        """Keep the test's output clean."""


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "PAUSES_SECONDS", (0, 0))
    return tmp_path


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers, server.finished = [], [answer()], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/map.tsv"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def kept_files(cache):
    return [path for path in cache.rglob("*") if path.is_file() and path.name != ".lock"]


def test_a_download_follows_redirects_and_shows_progress(server):
    steps = []

    @contextmanager
    def display(description, total):
        steps.append(-total)
        yield steps.append

    server.answers = [answer(b"", 302, Location="/moved"), answer()]
    token = progress.display.set(display)
    path = fetch(server.url)
    progress.display.reset(token)
    assert (path.name, path.read_bytes()) == ("map.tsv", BODY)
    assert (steps[0], sum(steps)) == (-len(BODY), 0)
    assert server.requests[1]["User-Agent"].startswith("Mozilla/5.0 (compatible; gokin")


def test_the_cache_is_revalidated(server):
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    server.answers = [answer(ETag='"one"', Last_Modified=date), answer(b"", 304), answer(b"new\n")]
    assert [fetch(server.url).read_bytes() for _ in range(3)] == [BODY, BODY, b"new\n"]
    assert (server.requests[1]["If-None-Match"], server.requests[1]["If-Modified-Since"]) == ('"one"', date)


def test_an_altered_cache_is_not_trusted(server):
    server.answers = [answer(ETag='"one"')]
    fetch(server.url).write_bytes(b"spoiled")
    assert fetch(server.url).read_bytes() == BODY
    assert "If-None-Match" not in server.requests[1]


def test_passing_failures_are_retried(server):
    server.answers = [answer(status=503), answer(BODY[:9], Content_Length=len(BODY)), answer()]
    assert fetch(server.url).read_bytes() == BODY


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (answer(status=404), "404 Not Found", 1),
        (answer(status=500), "500.*tried 3 times", 3),
        (answer(b"\n<!DOCTYPE html><p>Down for maintenance"), "HTML page", 1),
        (answer(b"Service unavailable\n", Content_Type="text/html"), "HTML page", 1),
        (answer(b""), "empty", 3),
        (answer(BODY[:9], Content_Length=len(BODY)), "cut off", 3),
        (answer(BODY[:9], Content_Length=None), "cut off", 3),
        (answer(gzip.compress(BODY)[:-9]), "truncated", 3),
        (answer(Content_Length=limits.DOWNLOAD_BYTES + 1), "larger than the limit", 1),
        (answer(b"", 302, Location="/map.tsv"), "redirects without end", 21),  # httpx follows 20
    ],
)
def test_a_bad_answer_is_never_kept(server, cache, reply, message, requests):
    server.answers = [reply]
    with pytest.raises(GokinError, match=message):
        fetch(server.url)
    assert (len(server.requests), kept_files(cache)) == (requests, [])


def test_a_failure_leaves_the_cached_file(server):
    server.answers = [answer(), answer(BODY[:9], Content_Length=len(BODY))]
    path = fetch(server.url)
    with pytest.raises(GokinError, match="cut off"):
        fetch(server.url)
    assert path.read_bytes() == BODY


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(download, "SILENCE_SECONDS", 0.05)
    server.answers = [None]
    with pytest.raises(GokinError, match="did not answer in time"):
        fetch(server.url)


def test_a_refused_connection_is_named():
    with socket.socket() as ours:  # bound but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(GokinError, match="cannot connect"):
            fetch(f"http://127.0.0.1:{ours.getsockname()[1]}/go.obo")


def test_credentials_are_sent_but_never_shown(server):
    server.answers = [answer(status=401)]
    with pytest.raises(InputError) as caught:
        fetch(server.url.replace("//", "//ann:s3cret@") + "?token=s3cret")
    assert str(caught.value) == f"{server.url}?…: the server answered 401 Unauthorized"
    assert server.requests[0]["Authorization"] == f"Basic {base64.b64encode(b'ann:s3cret').decode()}"


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://ann:p@ss@example.org:8080/a@b.gaf", "https://example.org:8080/a@b.gaf"),
        ("https://ann:p/ss@example.org/go.obo", "https://example.org/go.obo"),
        (
            "https://example.org/s?query=human&api_key=k&X-Amz-Signature=s",
            "https://example.org/s?…",
        ),
        ("https://example.org/s?YmFyZQ==#part", "https://example.org/s?…"),
        ("https://example.org/s;jsessionid=1", "https://example.org/s?…"),
        ("sftp://ann:pass@example.org/s", "sftp://example.org/s"),
    ],
)
def test_public_url(url, public):
    assert is_url(url)
    assert public_url(url) == public
    assert recorded(url).partition("#")[0] == public
    assert whole(recorded(url)) == url
    assert recorded(url) == recorded(recorded(url)) != recorded(url + "2")
    assert recorded(public.removesuffix("?…")) == public.removesuffix("?…")


def test_a_query_reaches_no_log(server, caplog):
    caplog.set_level(logging.INFO)
    fetch(server.url + "?jwt=s3cret")
    assert "map.tsv" in caplog.text
    assert "s3cret" not in caplog.text


def test_each_query_has_its_own_place_in_the_cache(server):
    server.answers = [answer(b"human\n", ETag='"same"'), answer(b"mouse\n", ETag='"same"')]
    paths = [fetch(f"{server.url}?species_key={name}") for name in ("human", "mouse")]
    assert [path.read_bytes() for path in paths] == [b"human\n", b"mouse\n"]
    assert "If-None-Match" not in server.requests[1]


def test_a_redirect_never_leaves_https(server, tmp_path, monkeypatch):
    require(shutil.which("openssl"), "the test server's certificate needs openssl")
    pem = tmp_path / "server.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run(
        [*command.split(), "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem],
        check=True,
        capture_output=True,
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    accept = server.get_request

    def accept_tls():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request = accept_tls
    server.answers = [answer(b"", 302, Location=server.url), answer()]
    assert fetch(server.url.replace("http:", "https:")).read_bytes() == BODY


def test_a_path_is_no_url():
    assert not any(map(is_url, ["go.obo", "C:\\data\\go.obo", "http.gaf", "-"]))


def sources(species, release):
    return published(species, release)[:2]


def test_species_urls(monkeypatch):
    assert sources("human", None) == (
        "https://current.geneontology.org/ontology/go-basic.obo",
        "https://current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz",
    )
    assert sources("Mus musculus", "2019-01-01") == (
        "https://release.geneontology.org/2019-01-01/ontology/go-basic.obo",
        "https://release.geneontology.org/2019-01-01/annotations/mgi.gaf.gz",
    )
    assert {sources(name, None) for name in ("fly", "DROME", "drome-mod", "D. melanogaster", "7227")} == {
        sources("fly", None)
    }
    assert sources("E. coli", None)[1].endswith("/ECOLI-uniprot.gaf.gz")
    assert sources("ECOLI-mod", None)[1].endswith("/ECOLI-mod.gaf.gz")
    assert sources("284812", None) == sources("4896", None) == sources("pombe", None)
    assert published("human", None).ids == (
        "https://current.geneontology.org/annotations/gpi/HUMAN-uniprot.gpi.gz",
        "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz",
    )
    monkeypatch.setenv("GOKIN_GO_MIRROR", "http://mirror.test/go/")
    assert all(url.startswith("http://mirror.test/go/") for url in published("human", None).ids)
    assert sources("xenla-mod", None) == (
        "http://mirror.test/go/ontology/go-basic.obo",
        "http://mirror.test/go/annotations/gaf/XENLA-mod.gaf.gz",
    )
    assert (
        sources("rat", "2026-07-01")[1] == "http://mirror.test/go/2026-07-01/annotations/gaf/RAT-mod.gaf.gz"
    )


def test_a_bad_species_or_release_is_refused():
    with pytest.raises(InputError, match="choose from human, mouse"):
        sources("unicorn", None)
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        sources("human", "../latest")
