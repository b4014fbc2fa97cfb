"""Write result tables safely."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    import pandas as pd


def save(table: "pd.DataFrame", target: str | PathLike[str] | BinaryIO) -> None:
    """Write a result to a file, in the format that its extension names, or as TSV to a binary stream.

    The file is replaced atomically, and names stay text when a spreadsheet opens it.
    JSON, Parquet and xlsx also hold `table.attrs`. A matrix's row labels become its first column.
    """
    from gokin.output.tables import write_delimited, write_table

    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    if isinstance(target, str | PathLike):
        write_table([table], Path(target))
    else:
        write_delimited([table], target, "\t")
