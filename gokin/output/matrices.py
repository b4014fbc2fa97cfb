"""Stream a matrix to text or npy, without holding it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.tiles import Tile
from gokin.output.cells import delimited_cell
from gokin.output.decimals import MOST_BYTES, format_rows
from gokin.output.files import writing

_CELLS_AT_ONCE = 200_000


def write_text(
    bands: Iterable[Array], header: Sequence[str], labels: Sequence[str], stream: BinaryIO, separator: str
) -> None:
    stream.write((separator.join(delimited_cell(name, separator) for name in header) + "\n").encode())
    step = max(1, _CELLS_AT_ONCE // len(header))
    text, ends = np.empty(step * len(header) * MOST_BYTES, np.uint8), np.zeros(step + 1, np.int64)
    names = iter(labels)
    for band in bands:
        for first in range(0, len(band), step):
            rows = np.ascontiguousarray(band[first : first + step])
            format_rows(rows, ord(separator), text, ends[1:])
            for row in range(len(rows)):
                stream.write(delimited_cell(next(names), separator).encode())
                stream.write(text.data[ends[row] : ends[row + 1]])


def write_npy(
    tiles: Iterable[Tile], shape: tuple[int, int], description: Mapping[str, Any], path: Path
) -> None:
    """The labels and settings go to NAME.labels.json. Writing by rows, not by a map, keeps memory small."""
    with writing(path.with_suffix(".labels.json")) as labels, writing(path) as numbers:
        labels.write_text(json.dumps(description), encoding="utf-8")
        with numbers.open("wb") as file:
            np.lib.format.write_array_header_1_0(
                file, {"descr": "<f4", "fortran_order": False, "shape": shape}
            )
            start = file.tell()
            for tile in tiles:
                for row, scores in enumerate(tile.scores, tile.top):
                    file.seek(start + 4 * (row * shape[1] + tile.left))
                    file.write(scores.data)
