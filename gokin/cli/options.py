"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        help="A folder for the embedded engine, or a bolt:// or neo4j:// address. "
        "Default: $GOKIN_DB, or else your data folder.",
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
        "--output", "-o", metavar="FILE", help="Write here, as tsv, csv, json, parquet or xlsx by extension."
    ),
]
