"""The OBO syntax: the values of a tag in every [Term] stanza, as columns.

Tags that nobody asks for are not parsed, so a release that breaks the grammar in an xref still loads.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.columns import Integers, Mask, as_mask, is_empty, repeated, spans

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_TRAILER = re.compile(r"\s!\s.*|\s\{[\w:]+=[^{}]*\}(\s+!.*)?$")
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}


@dataclass(frozen=True)
class Values:
    """For each line with some tag: its stanza's position, its line number and its value."""

    stanza: Integers
    line: Integers
    text: pa.Array

    def where(self, keep: Mask) -> Values:
        return Values(self.stanza[keep], self.line[keep], self.text.filter(keep))

    def holding(self, text: pa.Array) -> Values:
        return Values(self.stanza, self.line, text)


class Stanzas:
    def __init__(self, blocks: Iterable[tuple[int, bytes]], file: str) -> None:
        self.file = file
        self._lines, self._initials = _read_lines(blocks, file)
        openers = np.flatnonzero(self._initials == ord("["))
        is_term = as_mask(pc.starts_with(self._lines.take(openers), "[Term]", ignore_case=True))
        self._check_syntax(bool(is_term.any()))
        self.first_lines = openers[is_term] + 1
        self.count = len(self.first_lines)
        self._header = self._lines[: openers[0]]
        # The position of each line's [Term] stanza, or -1 in the header and in other stanzas.
        positions = np.where(is_term, np.cumsum(is_term) - 1, -1)
        lengths = np.diff(openers, prepend=0, append=len(self._lines))
        self._stanza = np.repeat(np.concatenate([[-1], positions]), lengths)

    def header(self, tag: str) -> str:
        found = self._header.filter(pc.starts_with(self._header, f"{tag}:"))
        return found[0].as_py().partition(":")[2].strip() if len(found) else ""

    def values(self, tag: str) -> Values:
        rows = np.flatnonzero((self._initials == ord(tag[0])) & (self._stanza >= 0))
        lines = self._lines.take(rows)
        found = Values(self._stanza[rows], rows + 1, lines).where(as_mask(pc.starts_with(lines, f"{tag}:")))
        text = pc.binary_replace_slice(found.text, 0, len(tag) + 1, "")
        return found.holding(pc.ascii_ltrim_whitespace(text))

    def words(self, tag: str) -> Values:
        """The first word of each value, without the comment that may follow."""
        found = self.values(tag)
        return found.holding(first_word(found.text)[0])

    def phrases(self, tag: str) -> Values:
        """Unquoted values, such as names."""
        found = self.values(tag)
        special = pc.match_substring_regex(found.text, r"[\\!{]")
        mended = [_unescape(_TRAILER.sub("", text)) for text in found.text.filter(special).to_pylist()]
        return found.holding(pc.replace_with_mask(found.text, special, pa.array(mended, pa.string())))

    def quotations(self, tag: str) -> Values:
        """The quoted part of each value. A value that does not close its quote is taken whole."""
        found = self.values(tag)
        parts = pc.split_pattern(pc.ascii_ltrim(found.text, '"'), '"', max_splits=1)
        quoted = pc.list_element(parts, 0)
        special = pc.or_(pc.match_substring_regex(quoted, r"\\"), pc.starts_with(found.text, '""'))
        mended = [
            _unescape(match[1] if (match := _QUOTED.match(text)) else text.lstrip('"'))
            for text in found.text.filter(special).to_pylist()
        ]
        return found.holding(pc.replace_with_mask(quoted, special, pa.array(mended, pa.string())))

    def one_each(self, found: Values, tag: str) -> pa.Array:
        """Spread the values of a tag that a term has at most once over all terms, with "" for none."""
        again = np.flatnonzero(np.diff(found.stanza) == 0)
        if len(again):
            cause = f"a second {tag} in one term; is a [Term] line missing?"
            raise InputError(cause, file=self.file, line=int(found.line[again[0] + 1]))
        chosen = np.full(self.count, len(found.text))
        chosen[found.stanza] = np.arange(len(found.text))
        return pa.concat_arrays([found.text, repeated("", 1)]).take(chosen)

    def _check_syntax(self, has_terms: bool) -> None:
        if not self._initials.any():
            raise InputError("the file is empty", file=self.file)
        if not has_terms:
            cause = "there is no [Term] stanza; the ontology must be in OBO format, such as go-basic.obo"
            raise InputError(cause, file=self.file)
        tagged = as_mask(pc.match_substring(self._lines, ":"))
        broken = np.flatnonzero(~tagged & ~np.isin(self._initials, [0, ord("!"), ord("[")]))
        if len(broken):
            shown = a_few([self._lines[broken[0]].as_py()])
            cause = f"expected 'tag: value' but found {shown!r}; the file is damaged or truncated"
            raise InputError(cause, file=self.file, line=int(broken[0]) + 1)


def first_word(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Split each text into its first word and the rest."""
    padded = pc.binary_join_element_wise(texts, "!", " ")
    parts = pc.ascii_split_whitespace(padded, max_splits=1)
    return pc.list_element(parts, 0), pc.list_element(parts, 1)


def _read_lines(blocks: Iterable[tuple[int, bytes]], file: str) -> tuple[pa.Array, Integers]:
    """Return the trimmed lines and the first byte of each, which is 0 for a blank one."""
    parts = [repeated("", 0)]
    for first_line, block in blocks:
        ends = np.flatnonzero(np.frombuffer(block, np.uint8)[:-1] == ord("\n")) + 1
        if first_line + len(ends) > limits.ONTOLOGY_LINES:
            raise InputError(f"there are more than the limit of {limits.ONTOLOGY_LINES:,} lines", file=file)
        parts.append(pc.ascii_trim_whitespace(spans(block, np.concatenate([[0], ends, [len(block)]]))))
    lines = pa.concat_arrays(parts)
    initials = np.zeros(len(lines), np.uint8)
    filled = ~is_empty(lines)
    if filled.any():
        _, offsets, data = lines.buffers()
        initials[filled] = np.frombuffer(data, np.uint8)[np.frombuffer(offsets, np.int32, len(lines))[filled]]
    return lines, initials


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text)
