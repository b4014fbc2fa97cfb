"""A local stand-in for GO's download site."""

import functools
import http.server
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

from tests.storage.small import FIRST, ROWS, write_gaf, write_obo


class _Handler(http.server.SimpleHTTPRequestHandler):
    """`?file=NAME` chooses a file, and `private/` needs the server's key."""

    def send_head(self):
        del self.headers["If-Modified-Since"]  # the files change within a second
        query = parse_qs(urlsplit(self.path).query)
        if self.path.startswith("/private/") and query.get("rlkey") != [self.server.key]:
            return self.send_error(401)
        self.path = "/" + query["file"][0] if "file" in query else self.path
        return super().send_head()

    def send_error(self, code, *details):
        super().send_error(403 if code == 404 else code)  # as GO's site does

    def log_message(self, *arguments):
        """Tests look for secrets in what is printed."""


@contextmanager
def go_site(folder):
    """Serve the first small release as human's. The files can be rewritten meanwhile."""
    for name in ("ontology", "annotations/gaf", "annotations/gpi", "metadata", "gene_info", "private"):
        (folder / name).mkdir(parents=True)
    obo = write_obo(folder / "ontology/go-basic.obo", FIRST)
    gaf = write_gaf(folder / "annotations/gaf/HUMAN-uniprot.gaf.gz", ROWS)
    gpi = folder / "annotations/gpi/HUMAN-uniprot.gpi.gz"
    write_gpi(gpi, {"DB:a": ""})
    (folder / "metadata/date.txt").write_text("2020-02-10\n")
    handler = functools.partial(_Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.key = "s3cret"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}"
            yield SimpleNamespace(url=url, folder=folder, server=server, obo=obo, gaf=gaf, gpi=gpi)
        finally:
            server.shutdown()


def write_gpi(path, xrefs):
    rows = (f"{gene}\t\t\t\tPR:000000001\tNCBITaxon:9606\t\t\t\t{ids}\t\n" for gene, ids in xrefs.items())
    path.write_text("!gpi-version: 2.0\n" + "".join(rows))
