"""The `report` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Background, writable_as
from gokin.options.report import ReportOptions
from gokin.options.similarity import GeneScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, CategoryTableOptions, TableOptions

app = typer.Typer()

Page = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="FILE", callback=writable_as(("html", "htm")), help="An html file."
    ),
]


@app.command()
@grouped
def report(
    *,
    source: Annotated[
        str, typer.Argument(metavar="TABLE", help="A gene list, a study's whole table, markers or a ranking.")
    ],
    output: Page,
    background: Background = None,
    categories: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|NAME", help="Default: processes, enzymes or locations, to fit the aspect."
        ),
    ] = None,
    options: ReportOptions,
    reading: StudyOptions,
    table: TableOptions,
    background_table: BackgroundTableOptions,
    category_table: CategoryTableOptions,
    scoring: GeneScoring,
    data: DatasetChoice,
) -> None:
    """Write one HTML page on what a list or a study shows."""
    records = (options, reading, table, background_table, category_table, scoring)
    chosen = {name: value for record in records for name, value in record.keywords.items()}
    with data.opened() as dataset:
        html = gokin.report_html(dataset, source, background, categories, **chosen)
    gokin.save(html, output)
    print(f"Wrote {output}. Open it in a web browser.", file=sys.stderr)
