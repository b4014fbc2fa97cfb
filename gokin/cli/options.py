"""Options that mean the same in every command."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from gokin.api.methods import CORRECTIONS, Method
from gokin.errors import InputError
from gokin.options.tables import Column
from gokin.output.files import MATRIX_FORMATS, TABLE_FORMATS, output_format


def writable_as(formats: Collection[str]) -> Callable[[Path | None], Path | None]:
    """Refuse a bad output path before the work, not after it."""

    def check(path: Path | None) -> Path | None:
        if path is not None:
            output_format(path, formats)
        return path

    return check


def described(methods: Mapping[str, Method]) -> str:
    return " ".join(f"{method.name}: {method.summary}." for method in methods.values())


DATABASE_HELP = "A folder, or a bolt:// or neo4j:// address. Default: $GOKIN_DB, or your data folder."
Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        help=DATABASE_HELP,
    ),
]
DatasetName = Annotated[
    str | None, typer.Option("--dataset", metavar="NAME", help="Optional while there is only one.")
]
Relations = Annotated[
    list[str] | None,
    typer.Option(
        "--relations", metavar="NAMES", help="From is_a, part_of and regulates. Default: is_a,part_of."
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
ColumnChoice = Annotated[
    str | None,
    typer.Option("--column", metavar="NAME|N", help="The column of the list that holds the names."),
]
Background = Annotated[
    str | None,
    typer.Option(
        "--background",
        metavar="LIST",
        help="The genes that could have been hits. Default: a whole study's own, or else all.",
    ),
]
All = Annotated[bool, typer.Option("--all", help="Every gene of the dataset that has terms.")]
Against = Annotated[
    str | None,
    typer.Option(
        "--against",
        metavar="DATASET",
        help="Compare with this dataset's genes. The IC pools both, unless --ic-from.",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run the tiles on this Dask cluster.")
]
TileSize = Annotated[
    int | None,
    typer.Option("--tile-size", metavar="N", help="The most rows in a tile. Smaller takes less memory."),
]
ClusterCount = Annotated[
    str | None,
    typer.Option("--k", metavar="N|silhouette", help="How many clusters. Default: √(n/2), from 2 to 20."),
]
Correction = Annotated[str, typer.Option("--correction", metavar="NAME", help=described(CORRECTIONS))]
Direction = Annotated[str, typer.Option("--direction", metavar="NAME", help="enriched or depleted.")]


FurtherTable = Path | None


def further_table(text: str) -> Any:
    return typer.Option(metavar="FILE", callback=writable_as(TABLE_FORMATS), help=text)


def genes_or_all(source: str | None, everything: bool, column: str | None) -> Column | None:
    if everything == (source is not None):
        raise InputError("give either a LIST or --all")
    return optional_list(source, column)


def optional_list(source: str | None, column: str | None = None) -> Column | None:
    return None if source is None else Column(source, column)
