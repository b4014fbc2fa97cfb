"""A similarity matrix that is computed as it is written, so that it need not fit in memory."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import Array, looked_up
from gokin.analytics.similarity.tiles import Comparison, Tile
from gokin.analytics.workers import Workers
from gokin.errors import InputError
from gokin.options.formats import MATRIX_FORMATS, SEPARATORS, TABLE_FORMATS, output_format
from gokin.output import files
from gokin.output.cells import delimited_cell
from gokin.output.decimals import MOST_BYTES, format_rows
from gokin.output.result import stamped, table
from gokin.output.saving import write_table
lazy from gokin.output.scheduling import run_tiles
lazy from gokin.output.zarr_tiles import UnfinishedZarr

MATRIX_CELLS = 1_000_000_000  # held in memory: 4 GB
DOCUMENT_CELLS = 10_000_000  # in JSON or xlsx
_SAMPLE = 400
_EDGE_ROWS = 256
_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """Labels and settings, with no scores yet. `to_frame`, `save` and `edges` compute them."""

    kind: str
    rows: list[str]
    columns: list[str]
    attrs: dict[str, Any]
    comparison: Comparison
    threads: int | None
    stamp: str  # of the release
    # For rows and columns that are genes: the dataset's symbols, and each gene's number or -1.
    symbols: Sequence[tuple[list[str], Array]] = ()

    def __repr__(self) -> str:
        return f"<gokin.Matrix of {len(self.rows):,} × {len(self.columns):,} {self.kind}s>"

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def with_tile_size(self, size: int | None) -> Matrix:
        """Smaller tiles take less memory and more time. The scores are the same.

        Parameters
        ----------
        size
            The most rows and columns in a tile, or None for the default.

        Returns
        -------
        A `Matrix`.

        Examples
        --------
        >>> data.gene_matrix(genes).with_tile_size(16)
        <gokin.Matrix of 48 × 48 genes>
        """
        if size is not None and size < 1:
            raise InputError("the tile size must be at least 1", option="tile_size")
        return replace(self, comparison=replace(self.comparison, tile_size=size))

    def head(self, count: int) -> Matrix:
        """The first rows and columns.

        Parameters
        ----------
        count
            How many of each.

        Returns
        -------
        A `Matrix`.

        Examples
        --------
        >>> data.gene_matrix(genes).head(3)
        <gokin.Matrix of 3 × 3 genes>
        """
        corner = Comparison(
            self.comparison.scorer, self.comparison.rows[:count], self.comparison.columns[:count]
        )
        return replace(self, rows=self.rows[:count], columns=self.columns[:count], comparison=corner)

    def to_frame(self) -> pd.DataFrame:
        """Compute every score, in memory.

        Returns
        -------
        A DataFrame of float32, with NaN where there is no score.

        Examples
        --------
        >>> data.gene_matrix(genes).to_frame().shape
        (48, 48)
        """
        self._require_at_most(MATRIX_CELLS, "in memory")
        scores = self.comparison.matrix(Workers(self.threads))
        rows = pd.Index(self.rows, dtype="str", name=self.kind)
        columns = rows.rename(None) if self.columns is self.rows else pd.Index(self.columns, dtype="str")
        frame = pd.DataFrame(scores, rows, columns, copy=False)
        return stamped(frame, self.attrs)

    def edges(self, min_score: float) -> Iterator[pd.DataFrame]:
        """The pairs that score well. Of a symmetric matrix, each distinct pair comes once.

        Parameters
        ----------
        min_score
            The least score to keep.

        Returns
        -------
        DataFrames, one after another, with both names, the `score`, and for genes both symbols.

        Examples
        --------
        >>> next(data.gene_matrix(genes).edges(0.8)).columns.tolist()
        ['gene_a', 'gene_b', 'score', 'symbol_a', 'symbol_b']
        """
        rows, columns, *symbols = (pd.array(texts, "str") for texts in self._labels())
        for tile in self.comparison.tiles(Workers(self.threads), mirror=False):
            for first in range(0, tile.height, _EDGE_ROWS):
                scores = tile.scores[first : first + _EDGE_ROWS]
                wanted = scores >= min_score
                if self.comparison.symmetric and tile.top == tile.left:
                    wanted = np.triu(wanted, first + 1)
                down, across = np.divmod(np.flatnonzero(wanted), tile.width)
                a, b = down + tile.top + first, across + tile.left
                found = {
                    f"{self.kind}_a": rows.take(a),
                    f"{self.kind}_b": columns.take(b),
                    "score": scores[down, across],
                }
                if symbols:
                    found.update(symbol_a=symbols[0].take(a), symbol_b=symbols[1].take(b))
                yield table(found, {**self.attrs, "min_score": min_score})

    def save(
        self,
        target: str | PathLike[str] | BinaryIO,
        *,
        min_score: float | None = None,
        scheduler: str | None = None,
    ) -> None:
        """Write the matrix or an edge list. TSV, CSV, npy, Zarr and edge lists stream in bounded memory.

        Parameters
        ----------
        target
            A file, in the format that its extension names, or a binary stream, for TSV.
        min_score
            Write the edge list of the pairs that score at least this.
        scheduler
            The address of a Dask cluster, which writes Zarr. An interrupted Zarr run resumes.

        Returns
        -------
        Nothing.

        Examples
        --------
        >>> data.gene_matrix(genes).save("scores.npy")
        """
        path = Path(target) if isinstance(target, str | PathLike) else None
        formats = MATRIX_FORMATS if min_score is None else TABLE_FORMATS
        extension = output_format(path, formats) if path else "tsv"
        if scheduler and extension != "zarr":
            raise InputError("a Dask cluster writes only Zarr; name an output that ends in .zarr")
        if min_score is not None:
            self._save_edges(path or target, extension, min_score)
        elif path is None:
            self._write_text(target, "\t")
        elif extension in SEPARATORS:
            files.require_disk(path, 9 * self.size)
            with files.writing(path) as temporary, temporary.open("wb") as stream:
                self._write_text(stream, SEPARATORS[extension])
        elif extension == "npy":
            files.require_disk(path, 4 * self.size)
            tiles = self.comparison.tiles(Workers(self.threads))
            write_npy(tiles, self.comparison.shape, self._description(), path)
        elif extension == "zarr":
            self._save_zarr(path, scheduler)
        else:
            self._require_at_most(
                MATRIX_CELLS if extension == "parquet" else DOCUMENT_CELLS, f"as {extension}"
            )
            write_table([self.to_frame().reset_index(allow_duplicates=True)], path)

    def fingerprint(self, *more: Any) -> str:
        """A hash that differs whenever a tile could.

        Parameters
        ----------
        more
            Further values to cover.

        Returns
        -------
        Hexadecimal digits.

        Examples
        --------
        >>> data.gene_matrix(genes).fingerprint() == data.gene_matrix(genes).fingerprint()
        True
        """
        identity = json.dumps([self._description(), self.stamp, self.comparison.tile_shape, *more])
        return hashlib.sha256(identity.encode()).hexdigest()

    def _labels(self) -> list[list[str]]:
        """The rows' and the columns' names, and then any symbols."""
        symbols = [looked_up(texts, genes) for texts, genes in self.symbols]
        return [self.rows, self.columns, *symbols]

    def _description(self) -> dict[str, Any]:
        return {"metadata": self.attrs, "rows": self.rows, "columns": self.columns}

    def _require_at_most(self, cells: int, how: str) -> None:
        if self.size > cells:
            raise InputError(
                f"a matrix of {len(self.rows):,} × {len(self.columns):,} is past the limit of {cells:,} "
                f"cells {how}; save it as npy, zarr or tsv, or ask for neighbours or an edge list"
            )

    def _write_text(self, stream: Any, separator: str) -> None:
        bands = self.comparison.bands(Workers(self.threads))
        write_text(bands, [self.kind, *self.columns], self.rows, stream, separator)

    def _save_edges(self, target: Any, extension: str, min_score: float) -> None:
        if not isinstance(target, Path):
            return write_table(self.edges(min_score), target)
        expected = self._share_reaching(min_score) * self.size / (2 if self.comparison.symmetric else 1)
        if extension in ("json", "xlsx") and 3 * expected > DOCUMENT_CELLS:
            raise InputError(
                f"about {expected:,.0f} edges are too many for {extension}; write tsv or parquet"
            )
        label_bytes = sum(sum(map(len, labels)) / len(labels) for labels in self._labels())
        files.require_disk(target, expected * (8 if extension == "parquet" else label_bytes + 15))
        write_table(self.edges(min_score), target)

    def _share_reaching(self, min_score: float) -> float:
        """Estimated from a sample, in which no item meets itself more often than in the whole."""
        random, whole = np.random.default_rng(0), self.comparison
        rows, columns = (random.permutation(items)[:_SAMPLE] for items in (whole.rows, whole.columns))
        return float(
            np.mean(Comparison(whole.scorer, rows, columns).matrix(Workers(self.threads)) >= min_score)
        )

    def _save_zarr(self, path: Path, scheduler: str | None) -> None:
        output, comparison = UnfinishedZarr(path.resolve()), self.comparison
        files.require_disk(path, 4 * self.size * len(output.missing(comparison)) / len(comparison.corners()))
        output.begin(comparison, self._description(), self.fingerprint())
        for _ in run_tiles(output.write, comparison, output.missing(comparison), self.threads, scheduler):
            pass
        output.finish()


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
    with files.writing(path.with_suffix(".labels.json")) as labels, files.writing(path) as numbers:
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
