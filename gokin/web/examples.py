"""The examples that the forms fill in, and those of the API's page. All are human."""

import json
import shlex
from typing import Any
from urllib.parse import urlencode

from gokin.api import example

_TERMS = (
    "term\tp_value\n"
    "GO:0006281\t1e-12\nGO:0006302\t1e-9\nGO:0000724\t1e-7\nGO:0006298\t1e-4\n"
    "GO:0006096\t1e-10\nGO:0061621\t1e-8\nGO:0006936\t1e-6\nGO:0003009\t1e-5\n"
)
FORMS = {"genes": " ".join(example.GENES), "seeds": example.PROCESSES["DNA repair"], "terms": _TERMS}

_GENES = ["BRCA1", "RAD51", "XRCC1", "HK1", "PFKM"]
_HUMAN = {"dataset": "human"}
_REPAIR = {"terms": {"Repair": ["GO:0006281"]}}
# Each route's method and fields.
REQUESTS: dict[str, tuple[str, dict[str, Any]]] = {
    "report": ("POST", {"genes": _GENES, "categories": _REPAIR, **_HUMAN}),
    "prioritize": ("POST", {"seeds": ["BRCA1", "BRCA2", "RAD51", "PALB2"], "top": 10, **_HUMAN}),
    "summarize": ("POST", {"terms": "GO:0006281\t1e-12\nGO:0006302\t1e-9\nGO:0006096\t1e-6", **_HUMAN}),
    "preview": ("POST", {"source": "gene,padj\nBRCA1,0.001\nHK1,0.02", **_HUMAN}),
    "categories": ("POST", {"categories": {"name": "processes"}, **_HUMAN}),
    "datasets": ("GET", {}),
    "lookup": ("GET", {"q": "p53", **_HUMAN}),
    "terms": ("GET", {"q": "dna repair"}),
    "term": ("GET", {"id": "GO:0006281", **_HUMAN}),
    "gene": ("GET", {"name": "BRCA1", "aspect": "MF", **_HUMAN}),
    "graph": ("GET", {"of": "GO:0006281", **_HUMAN}),
}


def commands(server: str) -> dict[str, str]:
    """A shell command for each route, by its path."""
    found = {}
    for route, (method, fields) in REQUESTS.items():
        url = f"{server}api/{route}"
        if method == "GET":
            command = shlex.quote(f"{url}?{urlencode(fields, safe=':')}" if fields else url)
        else:
            body = shlex.quote(json.dumps(fields))
            command = f"{shlex.quote(url)} -H 'Content-Type: application/json' \\\n  -d {body}"
        found[f"/api/{route}"] = f"curl -s {command}"
    return found
