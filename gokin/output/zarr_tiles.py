"""A Zarr array with one chunk a tile, which several processes can fill and a later run can finish."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gokin.analytics.similarity.tiles import Comparison, Corner
from gokin.analytics.workers import Workers
from gokin.errors import GokinError, InputError


def _zarr() -> Any:
    try:
        import zarr
    except ImportError:
        raise GokinError(
            "Zarr output needs the dask extra; add it with: pip install distributed zarr"
        ) from None
    return zarr


@dataclass(frozen=True)
class UnfinishedZarr:
    """Lives in NAME.zarr.unfinished, which Zarr cannot open, until every tile is in."""

    path: Path

    @property
    def _folder(self) -> Path:
        return self.path.with_name(f"{self.path.name}.unfinished")

    def _receipt(self, corner: Corner) -> Path:
        return self._folder / "finished-{}-{}".format(*corner)

    def begin(self, comparison: Comparison, description: Mapping[str, Any], fingerprint: str) -> None:
        if self.path.exists() and not (self.path / "zarr.json").exists():
            raise InputError(
                "this exists and is not a Zarr array, so it is not replaced", file=str(self.path)
            )
        zarr, recorded = _zarr(), self._folder / "fingerprint"
        if recorded.exists() and recorded.read_text() != fingerprint:
            raise InputError(
                "this holds tiles that were made with other data or settings; delete it, or write elsewhere",
                file=str(self._folder),
            )
        if not recorded.exists() or not (self._folder / "tiles").exists():
            for receipt in self._folder.glob("finished-*"):
                receipt.unlink()
            zarr.create_array(
                self._folder / "tiles",
                shape=comparison.shape,
                chunks=comparison.tile_shape,
                dtype="float32",
                fill_value=np.nan,
                compressors=None,
                attributes=dict(description),
                overwrite=True,
            )
            recorded.write_text(fingerprint)

    def missing(self, comparison: Comparison) -> list[Corner]:
        return [corner for corner in comparison.corners() if not self._receipt(corner).exists()]

    def write(self, comparison: Comparison, corner: Corner, workers: Workers) -> None:
        if not self._folder.exists():
            raise GokinError(
                f"a worker cannot see {self._folder}; write to a file system that all of them share"
            )
        array = (
            _zarr().open_array(self._folder / "tiles", mode="r+").with_config({"write_empty_chunks": True})
        )
        for tile in comparison.tiles_at(corner, workers):
            array[tile.place] = tile.scores
        self._receipt(corner).touch()

    def finish(self) -> None:
        if self.path.exists():
            self.path.rename(self._folder / "replaced")
        (self._folder / "tiles").rename(self.path)
        shutil.rmtree(self._folder)
