"""The formats that an output path may name."""

from collections.abc import Collection
from pathlib import Path

from gokin.errors import InputError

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
