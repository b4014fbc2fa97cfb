"""Commands that show a database's releases, and move between them."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
lazy import pandas as pd

import gokin
from gokin.cli.groups import grouped
from gokin.cli.options import Db, Output
from gokin.cli.printing import emit
from gokin.options.dataset import ReleaseOptions
from gokin.options.releases import CopyOptions, RemovalOptions

app = typer.Typer()

AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
PinName = Annotated[str, typer.Argument(metavar="NAME")]


def print_changes(changes: gokin.Changes, as_json: bool) -> None:
    print(json.dumps(changes.to_dict(), indent=2, default=str) if as_json else changes)


def _emit_sources(table: pd.DataFrame, output: Path | None) -> None:
    if output is None and sys.stdout.isatty():
        table = table.assign(hash=table["hash"].str[:8], edits=table["edits"].str[:8])
        blank = [name for name in ("published", "edits") if not table[name].any()]
        table = table.drop(columns=["kind", *blank])
    emit(table, output)


@app.command()
def status(db: Db = None, output: Output = None) -> None:
    """Show the loaded ontology and datasets."""
    with gokin.connect(db) as database:
        _emit_sources(database.status(), output)


@app.command()
def history(db: Db = None, output: Output = None) -> None:
    """List the releases, their sources, and the pins."""
    with gokin.connect(db) as database:
        _emit_sources(database.history(), output)


@app.command()
@grouped
def pin(name: PinName, choice: ReleaseOptions, as_json: AsJson = False, db: Db = None) -> None:
    """Keep the current release until `unpin`. Any analysis reads it with --at NAME."""
    with gokin.connect(db) as database:
        print_changes(database.pin(name, **choice.keywords), as_json)


@app.command()
def unpin(name: PinName, as_json: AsJson = False, db: Db = None) -> None:
    """Remove a pin. Its release goes, unless it is recent or has another pin."""
    with gokin.connect(db) as database:
        print_changes(database.unpin(name), as_json)


@app.command()
@grouped
def rollback(options: RemovalOptions, as_json: AsJson = False, db: Db = None) -> None:
    """Go back to the previous release."""
    with gokin.connect(db) as database:
        print_changes(database.rollback(**options.keywords), as_json)


@app.command()
@grouped
def drop(
    dataset: Annotated[str, typer.Argument(metavar="DATASET")],
    options: RemovalOptions,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Remove a dataset. A rollback brings it back."""
    with gokin.connect(db) as database:
        print_changes(database.drop(dataset, **options.keywords), as_json)


@app.command()
@grouped
def copy(
    to: Annotated[str, typer.Option(metavar="PATH|URL", help="The database to copy to, on either engine.")],
    options: CopyOptions,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy one release to another database."""
    with gokin.connect(db) as database:
        print_changes(database.copy(to, **options.keywords), as_json)
