"""The GO ids in a block's cells, however they are written, and their scores."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.analytics.arrays import Array
from gokin.loader.annotations.cells import Cells, joined
from gokin.loader.annotations.layout import Layout
from gokin.loader.columns import Integers, Mask, as_mask, per_value, split_items

_GO_ID = r"^GO:\d{7}$"
LOOSE_GO_ID = r"(?i)\bGO[:_] ?(\d\w*)"
_INLINE_SCORE = r"^\| ?(?P<score>[01]?\.\d+|[01])(?:[\s,;|]|$)"  # as in DeepGOPlus's GO:0006281|0.812


def terms_of(cells: Cells, layout: Layout) -> tuple[Integers, pa.Array, Mask, Array | None]:
    """Return each GO id's row, the ids, which rows hold a malformed one, and each id's score if any has."""
    last = layout.terms[-1] if layout.terms_run_on else None
    texts = joined([cells.column(index, to_the_end=index == last) for index in layout.terms], len(cells))
    if layout.one_term:
        malformed = ~_is_go_id(texts)
        if malformed.any():
            texts = pc.replace_substring_regex(texts, LOOSE_GO_ID, r"GO:\1")
            malformed = ~_is_go_id(texts)
        return np.arange(len(cells)), texts, malformed, None
    if layout.kinds:
        texts = pc.if_else(
            pc.match_substring_regex(cells.column(layout.kinds[0]), layout.kinds[1]), texts, ""
        )
    if layout.bare_terms:
        texts = _with_prefixes(texts)
    rows, terms, malformed = terms_in(texts)
    if layout.score is not None:
        return rows, terms, malformed, _numbers(cells.column(layout.score))[rows]
    if not pc.any(pc.match_substring_regex(texts, r"\d\| ?[01]?\.\d")).as_py():
        return rows, terms, malformed, None
    following = split_items(pc.replace_substring_regex(texts, LOOSE_GO_ID, "\nGO:\\1"), "\n")[1]
    following = following.filter(pc.match_substring_regex(following, r"^GO:\d"))
    scores = pc.extract_regex(pc.utf8_slice_codeunits(following, len("GO:0000000")), _INLINE_SCORE)
    return rows, terms, malformed, _numbers(pc.struct_field(scores, "score").fill_null(""))


def terms_in(texts: pa.Array) -> tuple[Integers, pa.Array, Mask]:
    """Return the text that each GO id is in, the ids, and which texts hold a malformed one."""
    # Set each id on a line of its own. What stands between them is names, sources and EC codes.
    rows, items = split_items(pc.replace_substring_regex(texts, LOOSE_GO_ID, "\nGO:\\1\n"), "\n")
    is_id = as_mask(pc.match_substring_regex(items, r"^GO:\d"))
    rows, terms = rows[is_id], items.filter(is_id)
    return rows, terms, np.bincount(rows[~_is_go_id(terms)], minlength=len(texts)) > 0


def _with_prefixes(texts: pa.Array) -> pa.Array:
    """Write bare numbers as GO ids. A cell of nothing but numbers may have lost their leading zeros."""

    def prefixed(text: str) -> str:
        if re.fullmatch(r"\d+(\.0)?|[\d,;| ]+", text):
            return " ".join(f"GO:{number:0>7}" for number in re.findall(r"\d+", text.removesuffix(".0")))
        # funannotate has a PubMed id, which may have seven digits too, after the term's.
        return re.sub(r"^[^|]*\|(\d{7})\|.*", r"GO:\1", text)

    return per_value(texts, prefixed, pa.string())


def _numbers(texts: pa.Array) -> Array:
    def number(text: str) -> float:
        try:
            return float(text.replace(",", "."))
        except ValueError:
            return np.nan

    return per_value(texts, number, pa.float64()).to_numpy()


def _is_go_id(texts: pa.Array) -> Mask:
    coded = pc.dictionary_encode(texts)
    return as_mask(pc.match_substring_regex(coded.dictionary, _GO_ID))[coded.indices.to_numpy()]
