"""Relations and evidence in GAF's words, so that every format gives the same dataset."""

import re
from functools import cache
from importlib.resources import files

_RELATIONS = {
    "BFO:0000050": "part_of",
    "RO:0001025": "located_in",
    "RO:0002263": "acts_upstream_of",
    "RO:0002264": "acts_upstream_of_or_within",
    "RO:0002325": "colocalizes_with",
    "RO:0002326": "contributes_to",
    "RO:0002327": "enables",
    "RO:0002331": "involved_in",
    "RO:0002432": "is_active_in",
    "RO:0004032": "acts_upstream_of_or_within_positive_effect",
    "RO:0004033": "acts_upstream_of_or_within_negative_effect",
    "RO:0004034": "acts_upstream_of_positive_effect",
    "RO:0004035": "acts_upstream_of_negative_effect",
}
RELATION = (
    r"(?:enables|(?:involved|located|is.active).in|part.of|contributes.to|colocalizes.with|"
    r"acts.upstream.of(?:.or.within)?(?:.+effect)?|RO:\d+)"
)
# A whole cell, so that neither `NOT found` nor the synonyms `NURR1|NOT` negate anything.
NEGATION = (
    rf"^(?:(?:[a-z_]+\|)*NOT(?:\|[a-z_]*)*|(?:NOT|[Nn]ot)[|, ]+{RELATION}|{RELATION}[|, ]+(?:NOT|not))$"
)


def relation_name(word: str) -> str:
    """An unknown relation is kept."""
    return _RELATIONS.get(word.upper(), word.upper() if ":" in word else word)


def evidence_code(text: str) -> str:
    """SGD writes `IEA with …`. An ECO id that has no GO evidence code is kept."""
    text = re.sub(r"^([A-Z]{2,4}) (WITH|FROM)\b.*", r"\1", text.upper())
    return _eco_codes().get(text, text) if text.startswith("ECO:") else text


@cache
def _eco_codes() -> dict[str, str]:
    lines = files(__package__).joinpath("eco.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))
