"""The `prioritize` command."""

from typing import Annotated

import typer

from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Output
from gokin.cli.printing import emit
from gokin.options.similarity import PrioritizeOptions
from gokin.options.studies import StudyOptions
from gokin.options.tables import OtherTableOptions, TableOptions

app = typer.Typer()


@app.command()
@grouped
def prioritize(
    data: DatasetChoice,
    seeds: Annotated[
        str, typer.Argument(metavar="SEEDS", help="The known genes: a file, or - for standard input.")
    ],
    options: PrioritizeOptions,
    reading: TableOptions,
    second: OtherTableOptions,
    study: StudyOptions,
    candidates: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Rank only this second list, such as a locus. Default: all."),
    ] = None,
    output: Output = None,
) -> None:
    """Rank genes by their likeness to known ones.

    It uses all three aspects and gene-counted IC, unless --aspect and --ic say otherwise.
    """
    with data.opened() as dataset:
        ranked = dataset.prioritize(
            reading.of(seeds), second.of(candidates), **options.keywords, **study.keywords
        )
    emit(ranked, output)
