"""Scores as text, many times faster than formatting each in Python."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel

MOST_BYTES = 22  # of one cell: separator, sign, 13 digits, point and 6 decimals
_ZERO, _POINT, _MINUS, _NEWLINE = b"0.-\n"
_TRIPLES = np.frombuffer("".join(f"{number:03}" for number in range(1000)).encode(), np.uint8).reshape(
    1000, 3
)


@kernel
def format_rows(scores: Array, separator: int, text: Array, ends: Array) -> None:
    """Write each row as cells that follow a separator, and a newline. NaN is an empty cell."""
    thousand, million = np.uint64(1000), np.uint64(1_000_000)
    end = 0
    for row in range(len(scores)):
        for column in range(scores.shape[1]):
            score = scores[row, column]
            text[end] = separator
            end += 1
            if score != score:
                continue
            millionths = np.uint64(min(abs(score) * 1e6 + 0.5, 9e18))
            if score < 0 and millionths:
                text[end] = _MINUS
                end += 1
            whole, fraction = np.int64(millionths // million), millionths % million
            power = 1
            while whole >= power * 10:
                power *= 10
            while power > 1:
                text[end] = _ZERO + whole // power
                end, whole, power = end + 1, whole % power, power // 10
            cell = text[end : end + 8]
            cell[0], cell[1] = _ZERO + whole, _POINT
            for place in range(3):
                cell[2 + place] = _TRIPLES[fraction // thousand, place]
                cell[5 + place] = _TRIPLES[fraction % thousand, place]
            end += 8
        text[end] = _NEWLINE
        end += 1
        ends[row] = end
