"""Options that mean the same in every command."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any

import typer

from gokin.errors import InputError
from gokin.options.formats import MATRIX_FORMATS, TABLE_FORMATS, output_format


def writable_as(formats: Collection[str]) -> Callable[[Path | None], Path | None]:
    """Refuse a bad output path before the work, not after it."""

    def check(path: Path | None) -> Path | None:
        if path is not None:
            output_format(path, formats)
        return path

    return check


DATABASE_HELP = "A folder, or a bolt:// or neo4j:// address. Default: $GOKIN_DB, or your data folder."
Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        help=DATABASE_HELP,
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=writable_as(TABLE_FORMATS),
        help="Write here, as tsv, csv, json, parquet or xlsx by extension.",
    ),
]
MatrixOutput = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=writable_as(MATRIX_FORMATS),
        help="Write here, as tsv, csv, json, parquet, xlsx, npy or zarr by extension.",
    ),
]
List = Annotated[
    str, typer.Argument(metavar="LIST", help="A text, CSV, TSV or xlsx file, or - for standard input.")
]
OptionalList = Annotated[str | None, typer.Argument(metavar="LIST", help="A file, or - for standard input.")]
Background = Annotated[
    str | None,
    typer.Option(
        "--background",
        metavar="LIST",
        help="The genes that could have been hits. Default: a whole study's own, or else all.",
    ),
]
All = Annotated[bool, typer.Option("--all", help="Every gene of the dataset that has terms.")]


FurtherTable = Path | None


def further_table(text: str) -> Any:
    return typer.Option(metavar="FILE", callback=writable_as(TABLE_FORMATS), help=text)


def list_or_all(source: str | None, everything: bool) -> str | None:
    if everything == (source is not None):
        raise InputError("give either a LIST or --all")
    return source
