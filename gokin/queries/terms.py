"""Questions about terms, answered by the database."""

import difflib
import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any, Protocol

lazy import pyarrow as pa

from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.vocabulary import DEFAULT_RELATIONS, term_id

if TYPE_CHECKING:
    from gokin.store.manifest import Release

GRAPH_COLUMNS = (
    "term",
    "name",
    "aspect",
    "definition",
    "synonyms",
    "alt_ids",
    "obsolete",
    "replaced_by",
    "subsets",
)
_WORD = re.compile(r"[a-z]{4,}")
_MOST_WORDS_CORRECTED = 6

Row = dict[str, Any]


class Questions(Protocol):
    """Answers named statements about one release."""

    release: Release

    def rows(self, name: str, /, **values: Any) -> list[Row]: ...

    def table(self, name: str, /, **values: Any) -> pa.Table: ...


def find(reader: Questions, text: str) -> list[Row]:
    """Look a GO id up, or search names and synonyms."""
    if identifier := term_id(text):
        return [_look_up(reader, identifier)]
    words = text.lower().split()
    if not words:
        raise InputError("give a GO id, or words to search for")
    return reader.rows("search_terms", phrase=" ".join(words), words=words, longest=max(words, key=len))


def near_words(reader: Questions, text: str) -> str:
    """The text with its misspelt words corrected, if some term then matches, and otherwise ""."""
    words = text.lower().split()
    if len(words) > _MOST_WORDS_CORRECTED or (text.isupper() and len(words) == 1):  # that is a symbol
        return ""
    corrected = [_nearest_word(reader, word) if _WORD.fullmatch(word) else word for word in words]
    return " ".join(corrected) if corrected != words and find(reader, " ".join(corrected)) else ""


def _nearest_word(reader: Questions, word: str) -> str:
    # One typo leaves whole either the part before the middle letter or the part after it.
    start, ending = word[: (len(word) - 1) // 2], word[(len(word) + 1) // 2 :]
    names = " ".join(reader.table("term_names", start=start, ending=ending)["name"].to_pylist())
    return next(iter(difflib.get_close_matches(word, set(_WORD.findall(names)), 1, 0.8)), word)


def _look_up(reader: Questions, identifier: str) -> Row:
    rows = reader.rows("term", id=identifier)
    if not rows and (owners := reader.rows("primary_term", id=identifier)):
        log.info("%s is a secondary id of %s.", identifier, owners[0]["id"])
        rows = reader.rows("term", id=owners[0]["id"])
    if not rows:
        version = reader.release.ontology.version
        raise InputError(
            f"{identifier} is not in the loaded ontology" + (f", of {version}" if version else "")
        )
    return rows[0]


def live_id(reader: Questions, text: str) -> str:
    """The live term that an id means, be it secondary, or obsolete with one replacement."""
    identifier = term_id(text)
    if identifier is None:
        raise InputError(f"{text!r} is not a GO id, such as GO:0006915; `gokin term` finds ids by name")
    row, seen = _look_up(reader, identifier), set()
    while row["obsolete"]:
        replacements = row["replaced_by"]
        if len(replacements) != 1 or row["term"] in seen:
            advice = f"; it was replaced by {a_few(replacements)}" if replacements else ""
            raise InputError(
                f"{row['term']} ({row['name']}) is obsolete, and has no place in the graph{advice}"
            )
        seen.add(row["term"])
        log.info("%s is obsolete, and replaced by %s.", row["term"], replacements[0])
        row = _look_up(reader, replacements[0])
    return row["term"]


def _types(relations: Sequence[str]) -> str:
    return "|".join(relations).upper()


def relatives(reader: Questions, direction: str, start: str, relations: Sequence[str]) -> list[Row]:
    """Run `ancestors` or `descendants`. The term itself is among the rows."""
    return reader.rows(direction, id=start, relations=_types(relations))


def common_ancestors(
    reader: Questions, a: str, b: str, relations: Sequence[str], *, disjunctive: bool
) -> list[Row]:
    rows = reader.rows("common_ancestors", a=a, b=b, relations=_types(relations))
    if not rows:
        log.info("%s and %s are in different aspects, so they have no common ancestor.", a, b)
    if not rows or not disjunctive:
        return rows
    if tuple(relations) != DEFAULT_RELATIONS:
        _refuse_cycles(reader, [a, b], relations)
    ids = [row["term"] for row in rows]
    blocked = reader.rows("blocked_ancestors", a=a, b=b, common=ids, relations=_types(relations))
    dropped = {row["term"] for row in blocked}
    return [row for row in rows if row["term"] not in dropped]


def _refuse_cycles(reader: Questions, starts: list[str], relations: Sequence[str]) -> None:
    """Paths can only be counted without cycles, which a load rules out for is_a and part_of alone."""
    ids = {row["term"] for start in starts for row in relatives(reader, "ancestors", start, relations)}
    order: TopologicalSorter[str] = TopologicalSorter()
    for edge in reader.rows("parents", ids=sorted(ids), relations=_types(relations)):
        order.add(edge["child"], edge["parent"])
    try:
        order.prepare()
    except CycleError as error:
        raise InputError(f"these relations form a cycle: {a_few(error.args[1], 30)}") from None
