"""The commands of the Categorizer paper."""

from typing import Annotated

import typer

from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import All, Background, FurtherTable, OptionalList, Output, further_table, list_or_all
from gokin.cli.pictures import CategoryPlot, draw
from gokin.cli.printing import emit, emit_beside
from gokin.errors import InputError
from gokin.options.categories import AccuracyOptions, CategoryTestOptions, PlacementOptions, ThresholdOptions
from gokin.options.pictures import PictureOptions
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, CategoryTableOptions, GroupColumn, TableOptions

app = typer.Typer()

_SOURCE = {"metavar": "FILE|NAME", "help": "A file, processes, locations, enzymes, huntington, or a slim."}
Categories = Annotated[str, typer.Option("--categories", metavar=_SOURCE["metavar"], help=_SOURCE["help"])]
_ONLY_IN_FILES = (
    "study_size",
    "background_count",
    "background_size",
    "mean",
    "direction",
    "genes",
    "symbols",
)


@app.command()
@grouped
def categorize(
    *,
    source: OptionalList = None,
    categories: Categories,
    everything: All = False,
    rule: PlacementOptions,
    summary: Annotated[FurtherTable, further_table("Write the size of each category.")] = None,
    enrichment: Annotated[FurtherTable, further_table("Write each category's test.")] = None,
    background: Background = None,
    how: CategoryTestOptions,
    reading: StudyOptions,
    table: TableOptions,
    background_table: BackgroundTableOptions,
    plot: CategoryPlot = None,
    pictures: PictureOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """Sort genes into categories, and test their enrichment.

    Every gene of the table is sorted. The test takes a study's hits and background, as `enrich` does. The
    aspects analysed are those of the categories' terms.
    """
    plain = CategoryTestOptions()
    if how.test != "shuffle" and (how.repeats, how.seed) != (plain.repeats, plain.seed):
        raise InputError("--repeats and --seed have no meaning without --test shuffle")
    source = list_or_all(source, everything)
    is_shown = bool(enrichment or background) or how != plain or reading != StudyOptions()
    with data.opened() as dataset:
        categorizer, genes = dataset.categorizer(categories, **rule.keywords), table.of(source)
        if is_shown or any(one.startswith("expected=") for one in plot or ()):
            study = categorizer.study(genes, background_table.of(background), **reading.keywords)
            tests = categorizer.enrich(study, **how.keywords)
            genes = None if everything else study.selection.names if reading.groups else study.table
        assignments = categorizer.categorize(genes)
        sizes = categorizer.sizes(assignments)
    if is_shown:
        assignments.attrs = tests.attrs  # so that the one line of settings has the test's too
    emit(assignments, output)
    emit_beside(sizes, summary, ["category", "genes", "share", "status"])
    if is_shown:
        emit_beside(tests, enrichment, [name for name in tests.columns if name not in _ONLY_IN_FILES])
    draw(plot, lambda: sizes, pictures.top, expected=lambda: tests)


@app.command()
@grouped
def categories(
    *,
    name: Annotated[str, typer.Argument(metavar=_SOURCE["metavar"], help=_SOURCE["help"])],
    table: CategoryTableOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """List the terms of a set of categories, to edit or check."""
    with data.opened() as dataset:
        terms = dataset.categorizer(name, measure="slim", **table.keywords).terms()
    emit(terms, output)


@app.command()
@grouped
def threshold(*, options: ThresholdOptions, output: Output = None, data: DatasetChoice) -> None:
    """Work out the category threshold for a measure."""
    with data.opened() as dataset:
        found = dataset.threshold(options.measure)
    emit(found, output)


@app.command()
@grouped
def accuracy(
    *,
    labels: Annotated[
        str, typer.Argument(metavar="LABELS", help="A table of genes and their true categories.")
    ],
    categories: Categories,
    rule: PlacementOptions,
    random: AccuracyOptions,
    table: TableOptions,
    grouping: GroupColumn,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """Score a categorization against your own labels."""
    with data.opened() as dataset:
        categorizer = dataset.categorizer(categories, **rule.keywords)
        found = categorizer.accuracy(table.of(labels), **random.keywords, **grouping.keywords)
    emit(found, output)
