"""The `diff` command."""

from typing import Annotated

import typer

import gokin
from gokin import progress
from gokin.cli.groups import DatabaseChoice, grouped
from gokin.cli.options import Background, Output
from gokin.cli.printing import emit
from gokin.options.comparison import ComparedReleases, DiffOptions
from gokin.options.dataset import DatasetName, ViewOptions
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, TableOptions

app = typer.Typer()


@app.command()
@grouped
def diff(
    source: Annotated[str, typer.Argument(metavar="TABLE", help="A gene list or a study's whole table.")],
    *,
    releases: ComparedReleases,
    background: Background = None,
    how: DiffOptions,
    reading: StudyOptions,
    names: TableOptions,
    background_table: BackgroundTableOptions,
    output: Output = None,
    data: ViewOptions,
    which: DatasetName,
    where: DatabaseChoice,
) -> None:
    """Say what a new release changed in an enrichment, and why."""
    records = releases, how, reading, names, background_table, data, which
    options = {name: value for record in records for name, value in record.keywords.items()}
    with progress.task("Working"), gokin.connect(where.db) as database:
        found = database.diff(source, background=background, **options)
    emit(found, output)
