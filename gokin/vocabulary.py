"""GO's own names for aspects, relations and evidence, and the spellings that users type."""

import re
from collections.abc import Iterable, Sequence

from gokin.errors import InputError, choose

ASPECTS = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}
ROOTS = ("GO:0008150", "GO:0003674", "GO:0005575")

# In the graph, each is the relationship type of the same name in capitals.
RELATIONS = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
DEFAULT_RELATIONS = RELATIONS[:2]

EVIDENCE_GROUPS = {
    "experimental": ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP"),
    "high-throughput": ("HTP", "HDA", "HMP", "HGI", "HEP"),
    "phylogenetic": ("IBA", "IBD", "IKR", "IRD"),
    "computational": ("ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    "author": ("TAS", "NAS"),
    "curator": ("IC", "ND"),
    "electronic": ("IEA",),
}

_TERM_ID = re.compile(r"\s*GO[:_] ?(\d+)(?!\w)", re.IGNORECASE | re.ASCII)
_OTHER_NAMESPACES = ("rnacentral", "complexportal")
_OTHER_IDS = ("RNAcentral:", "ComplexPortal:", "URS00", "CPX-")


def are_genes(namespaces: Sequence[str], ids: Sequence[str]) -> list[bool]:
    """Objects of RNAcentral and ComplexPortal do not count as genes, unless a dataset holds nothing else."""
    others = {one for one in set(namespaces) if one.lower() in _OTHER_NAMESPACES}
    found = [one not in others for one in namespaces]
    text = "".join(ids)
    if any(start in text for start in _OTHER_IDS):
        found = [is_gene and not one.startswith(_OTHER_IDS) for is_gene, one in zip(found, ids, strict=True)]
    return found if any(found) else [True] * len(found)


def term_id(text: str) -> str | None:
    """Return the GO id that `text` starts with, in its standard spelling, or None if there is none."""
    match = _TERM_ID.match(text)
    if match is None:
        return None
    if len(match[1]) != 7:
        raise InputError(f"{match[0].strip()!r} is not a GO id, which has seven digits")
    return f"GO:{match[1]}"


def words(values: str | Iterable[str] | None) -> list[str]:
    """Flatten an option given as "a,b", as ["a", "b"] or as a mixture."""
    parts = [values] if isinstance(values, str) else values or []
    return [word.strip() for part in parts for word in part.split(",") if word.strip()]


def parse_aspects(values: str | Iterable[str]) -> tuple[str, ...]:
    """Accept BP, MF and CC, their long names, and "all"."""
    short = {name: code for code, name in ASPECTS.items()}
    chosen = [
        choose("aspect", word, [*ASPECTS, "all", *short], option="aspect") for word in words(values) or [""]
    ]
    return tuple(ASPECTS) if "all" in chosen else tuple(dict.fromkeys(short.get(one, one) for one in chosen))


def parse_relations(values: str | Iterable[str] | None) -> tuple[str, ...]:
    """`regulates` brings its positive and negative forms. `is_a` is needed to reach the roots."""
    chosen = {
        choose("relation", word, RELATIONS, option="relations") for word in words(values) or DEFAULT_RELATIONS
    }
    if "is_a" not in chosen:
        raise InputError(
            "the relations must include is_a, without which terms do not reach their root", option="relations"
        )
    if "regulates" in chosen:
        chosen.update(RELATIONS[2:])
    return tuple(relation for relation in RELATIONS if relation in chosen)
