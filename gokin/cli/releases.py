"""Commands that load a database, and move it between releases."""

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


def _report(changes: gokin.Changes, as_json: bool) -> None:
    print(json.dumps(changes.to_dict(), indent=2) if as_json else changes)


def _emit_sources(table: "pd.DataFrame", output: Path | None) -> None:
    if output is None and sys.stdout.isatty():
        table = table.assign(hash=table["hash"].str[:8]).drop(columns="kind")
    emit(table, output)


@app.command()
def load(
    annotations: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|URL", help="GAF, GPAD, gene2go, eggNOG, InterProScan or a gene-to-GO table."
        ),
    ] = None,
    ontology: Annotated[
        str | None, typer.Option(metavar="FILE|URL", help="An OBO file. Only the first load needs one.")
    ] = None,
    dataset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The dataset to add or replace. Default: the only one, or the file's name."
        ),
    ] = None,
    species: Annotated[
        str | None, typer.Option(metavar="NAME", help="Download from GO's site: human, mouse, fly, yeast, …")
    ] = None,
    release: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="With --species, a dated release and not the current one."),
    ] = None,
    taxon: Annotated[int | None, typer.Option(metavar="N", help="Keep only this NCBI taxon.")] = None,
    ids: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="A table that adds symbols and further ids to genes."),
    ] = None,
    gpi: Annotated[str | None, typer.Option(metavar="FILE|URL", help="The GPI file of a GPAD file.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Load an ontology and annotations, plain or gzipped."""
    with gokin.connect(db) as database:
        changes = database.load(
            annotations,
            ontology=ontology,
            dataset=dataset,
            taxon=taxon,
            ids=ids,
            gpi=gpi,
            species=species,
            release=release,
            force=force,
        )
    _report(changes, as_json)


@app.command()
def refresh(
    ontology: Annotated[
        str | None, typer.Option(metavar="FILE|URL", help="Move every dataset to this ontology.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report the changes, and write nothing.")
    ] = False,
    force: Force = False,
    skip_missing: Annotated[
        bool, typer.Option("--skip-missing", help="Keep what is stored for a source file that is gone.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Also undo changes made by hand to gokin's own data.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Reread the recorded sources, and write what has changed."""
    with gokin.connect(db) as database:
        changes = database.refresh(
            ontology, force=force, dry_run=dry_run, skip_missing=skip_missing, repair=repair
        )
    _report(changes, as_json)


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
        _report(database.rollback(), as_json)


@app.command()
def drop(
    dataset: Annotated[str, typer.Argument(metavar="DATASET")], as_json: AsJson = False, db: Db = None
) -> None:
    """Remove a dataset. A rollback brings it back."""
    with gokin.connect(db) as database:
        _report(database.drop(dataset), as_json)


@app.command()
def copy(
    to: Annotated[str, typer.Option(metavar="PATH|URL", help="The database to copy to, on either engine.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the release that it holds.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy the ontology and datasets to another database."""
    with gokin.connect(db) as database:
        _report(database.copy(to, force=force), as_json)
