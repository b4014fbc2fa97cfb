"""Scores as text, a hundred times faster than formatting each in Python."""

from gokin.analytics.arrays import Array
from gokin.analytics.kernels.jit import kernel

MOST_BYTES = 28  # of one cell: separator, sign, 19 digits, point and 6 decimals
_ZERO, _POINT, _MINUS, _NEWLINE = b"0.-\n"


@kernel
def format_rows(scores: Array, separator: int, text: Array, ends: Array) -> None:
    """Write each row as cells that follow a separator, and a newline. NaN is an empty cell."""
    end = 0
    for row in range(len(scores)):
        for column in range(scores.shape[1]):
            score = scores[row, column]
            text[end] = separator
            end += 1
            if score != score:
                continue
            digits = int(abs(score) * 1e6 + 0.5)
            if score < 0 and digits:
                text[end] = _MINUS
                end += 1
            length, power = 8, 10_000_000
            while digits >= power and length < 19:
                length, power = length + 1, power * 10
            end += length
            for place in range(1, length + 1):
                if place == 7:
                    text[end - place] = _POINT
                else:
                    text[end - place] = _ZERO + digits % 10
                    digits //= 10
        text[end] = _NEWLINE
        end += 1
        ends[row] = end
