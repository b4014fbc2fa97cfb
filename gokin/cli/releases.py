"""Commands that show a database's releases, and move between them."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gokin
from gokin.cli.options import Db, Output
from gokin.cli.printing import emit

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

Force = Annotated[bool, typer.Option("--force", help="Go ahead even if over a fifth of a dataset is lost.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]


def print_changes(changes: gokin.Changes, as_json: bool) -> None:
    print(json.dumps(changes.to_dict(), indent=2) if as_json else changes)


def _emit_sources(table: "pd.DataFrame", output: Path | None) -> None:
    if output is None and sys.stdout.isatty():
        table = table.assign(hash=table["hash"].str[:8]).drop(columns="kind")
    emit(table, output)


@app.command()
def status(db: Db = None, output: Output = None) -> None:
    """Show the loaded ontology and datasets."""
    with gokin.connect(db) as database:
        _emit_sources(database.status(), output)


@app.command()
def history(db: Db = None, output: Output = None) -> None:
    """List the releases, with their sources, hashes and dates."""
    with gokin.connect(db) as database:
        _emit_sources(database.history(), output)


@app.command()
def rollback(as_json: AsJson = False, db: Db = None) -> None:
    """Go back to the previous release."""
    with gokin.connect(db) as database:
        print_changes(database.rollback(), as_json)


@app.command()
def drop(
    dataset: Annotated[str, typer.Argument(metavar="DATASET")], as_json: AsJson = False, db: Db = None
) -> None:
    """Remove a dataset. A rollback brings it back."""
    with gokin.connect(db) as database:
        print_changes(database.drop(dataset), as_json)


@app.command()
def copy(
    to: Annotated[str, typer.Option(metavar="PATH|URL", help="The database to copy to, on either engine.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the release that it holds.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy the ontology and datasets to another database."""
    with gokin.connect(db) as database:
        print_changes(database.copy(to, force=force), as_json)
