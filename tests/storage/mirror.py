"""A local stand-in for GO's download site."""

import functools
import http.server
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from tests.storage.small import FIRST, ROWS, write_gaf, write_obo


class _Handler(http.server.SimpleHTTPRequestHandler):
    def send_head(self):
        del self.headers["If-Modified-Since"]  # the files change within a second
        return super().send_head()


@contextmanager
def go_site(folder):
    """Serve the first small release as human's. The files can be rewritten meanwhile."""
    (folder / "ontology").mkdir(parents=True)
    (folder / "annotations/gaf").mkdir(parents=True)
    obo = write_obo(folder / "ontology/go-basic.obo", FIRST)
    gaf = write_gaf(folder / "annotations/gaf/HUMAN-uniprot.gaf.gz", ROWS)
    handler = functools.partial(_Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", obo=obo, gaf=gaf)
        finally:
            server.shutdown()
