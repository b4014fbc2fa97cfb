"""Write result tables safely."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import BinaryIO

lazy import pandas as pd

from gokin.options.formats import SEPARATORS, TABLE_FORMATS, output_format
from gokin.output.delimited import write_delimited
from gokin.output.files import write_text, writing
from gokin.output.result import Result
lazy from gokin.output.documents import write_document


def save(table: pd.DataFrame | Result | str, target: str | PathLike[str] | BinaryIO) -> None:
    """Write a result. A file is replaced atomically, and names stay text when a spreadsheet opens it.

    Parameters
    ----------
    table
        Any result. A matrix's row labels become its first column. A report's text is written as it is.
    target
        A file, in the format that its extension names, or a binary stream, for TSV. JSON, Parquet and xlsx
        also hold `table.attrs`.

    Returns
    -------
    Nothing.

    Examples
    --------
    >>> gokin.save(data.enrich(genes), "enriched.xlsx")
    """
    if isinstance(table, str):
        return write_text(table, target)
    if not isinstance(table, Result) and table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    write_table([table], target)


def write_table(parts: Iterable[pd.DataFrame | Result], target: str | PathLike[str] | BinaryIO) -> None:
    """Write the parts, at least one, as a single table. TSV, CSV and Parquet hold only one at a time."""
    if not isinstance(target, str | PathLike):
        return write_delimited(parts, target, "\t")
    extension = output_format(Path(target), TABLE_FORMATS)
    with writing(Path(target)) as temporary, temporary.open("wb") as stream:
        if extension in SEPARATORS:
            return write_delimited(parts, stream, SEPARATORS[extension])
        write_document(
            (one.to_frame() if isinstance(one, Result) else one for one in parts), stream, extension
        )
