"""Whole-column operations on Arrow text, which the large readers use in place of loops over rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

type Integers = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]


def as_mask(flags: pa.Array) -> Mask:
    return flags.to_numpy(zero_copy_only=False)


def is_empty(texts: pa.Array) -> Mask:
    return pc.binary_length(texts).to_numpy() == 0


def repeated(text: str, count: int) -> pa.Array:
    return pa.repeat(pa.scalar(text, pa.string()), count)


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def spans(data: bytes, bounds: Integers) -> pa.Array:
    """View the stretches of UTF-8 `data` between successive `bounds` as text, without a copy."""
    offsets = pa.py_buffer(bounds.astype(np.int32, copy=False))
    return pa.StringArray.from_buffers(len(bounds) - 1, offsets, pa.py_buffer(data))


def per_value(texts: pa.Array, function: Callable[[str], Any], result: pa.DataType) -> pa.Array:
    """Apply a Python function to a column of few distinct values, once for each."""
    coded = pc.dictionary_encode(texts)
    return pa.array([function(text) for text in coded.dictionary.to_pylist()], result).take(coded.indices)


def ranked(texts: pa.Array | pa.ChunkedArray) -> tuple[Integers, pa.Array]:
    """Return each text's position among the sorted distinct texts, and those."""
    coded = whole(pc.dictionary_encode(texts))
    order = pc.sort_indices(coded.dictionary).to_numpy()
    rank = np.empty(len(order), np.int32)
    rank[order] = np.arange(len(order))
    return rank[coded.indices.to_numpy()], coded.dictionary.take(order)


def distinct(numbers: Integers) -> Integers:
    """Sorted and without repeats. Faster than `np.unique`, which hashes before it sorts."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) != 0]


def split_items(texts: pa.Array | pa.ChunkedArray, separator: str = "|") -> tuple[Integers, pa.Array]:
    """Split each text. Return the row that each non-empty item came from, and the items."""
    lists = pc.split_pattern(whole(texts), separator)
    items = pc.ascii_trim_whitespace(lists.flatten())
    filled = ~is_empty(items)
    return pc.list_parent_indices(lists).to_numpy()[filled], items.filter(filled)


def sorted_lists(owners: Integers, items: pa.Array, count: int) -> pa.Array:
    """Gather items into one sorted list without repeats for each of `count` owners."""
    codes, values = ranked(items)
    owner, code = np.divmod(distinct(owners.astype(np.int64) * len(values) + codes), max(len(values), 1))
    offsets = np.concatenate([[0], np.cumsum(np.bincount(owner, minlength=count))])
    return pa.ListArray.from_arrays(offsets.astype(np.int32), values.take(code))


def least_filled(owners: Integers, texts: pa.Array | pa.ChunkedArray, count: int) -> pa.Array:
    """Choose one text for each owner, whatever the order of rows: the least that is not empty."""
    texts = whole(texts)
    filled = ~is_empty(texts)
    codes, values = ranked(texts.filter(filled))
    chosen = np.full(count, len(values), np.int32)
    np.minimum.at(chosen, owners[filled], codes)
    return pa.concat_arrays([values, repeated("", 1)]).take(chosen)
