"""Checks on an output path, made before the work starts, and the atomic write."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from gokin.atomic import replacing
from gokin.errors import GokinError, InputError
from gokin.spelling import spelled

TABLE_FORMATS = ("tsv", "csv", "json", "parquet", "xlsx", "txt")
MATRIX_FORMATS = (*TABLE_FORMATS, "npy", "zarr")
FIGURE_FORMATS = ("png", "svg", "pdf")
SEPARATORS = {"tsv": "\t", "txt": "\t", "csv": ","}


def output_format(path: Path, formats: Collection[str]) -> str:
    """Return the format that the extension names, if the file can be written."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in formats:
        raise InputError(f"the extension must be one of {', '.join(formats)}", file=str(path))
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}", file=str(path))
    if path.is_dir() and extension != "zarr":
        raise InputError("this is a folder", file=str(path))
    return extension


def require_disk(path: Path, size: float) -> None:
    free = shutil.disk_usage(path.parent).free
    if size > free:
        raise InputError(
            f"the result needs about {size / 1e9:,.1f} GB and the disk has {free / 1e9:,.1f} GB free; "
            f"ask for neighbours, or for an edge list with a higher {spelled('min_score')}",
            file=str(path),
        )


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Give a path to write to. On failure, a file already at `path` stays as it was."""
    try:
        with replacing(path) as temporary:
            yield temporary
    except OSError as error:
        raise GokinError(f"could not write {path}: {error.strerror or error}") from error
