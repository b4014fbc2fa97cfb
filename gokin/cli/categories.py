"""The commands of the Categorizer paper."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

import gokin
from gokin.api.methods import CATEGORY_TESTS
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import (
    All,
    Background,
    ColumnChoice,
    Correction,
    Direction,
    FurtherTable,
    OptionalList,
    Output,
    described,
    further_table,
    genes_or_all,
)
from gokin.cli.pictures import CategoryPlot, draw
from gokin.cli.printing import emit, emit_beside
from gokin.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

_NAMED = "processes, locations, enzymes, huntington, or a slim such as goslim_generic"
_ONLY_IN_FILES = ("study_size", "background_count", "background_size", "mean", "direction", "genes")
_SHUFFLES = 1000
Seed = Annotated[int, typer.Option(metavar="N", help="The seed of the random numbers.")]


@dataclass
class CategoryOptions:
    categories: Annotated[str, typer.Option(metavar="FILE|NAME", help=f"A file of categories, or {_NAMED}.")]
    measure: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="A term measure that ends at 1, or slim for plain GO-slim mapping."
        ),
    ] = "hrss"
    threshold: Annotated[
        str | None,
        typer.Option(
            metavar="X|auto", help="The least score for a further category. Default: 0.3 for hrss, or auto."
        ),
    ] = None
    single: Annotated[
        bool, typer.Option("--single", help="Keep only each gene's best category, or all that tie for it.")
    ] = False

    def on(self, dataset: "gokin.Dataset") -> "gokin.Categorizer":
        return dataset.categorizer(
            self.categories, measure=self.measure, threshold=self.threshold, single=self.single
        )


@app.command()
@grouped
def categorize(
    rule: CategoryOptions,
    data: DatasetChoice,
    source: OptionalList = None,
    everything: All = False,
    background: Background = None,
    enrichment: Annotated[
        FurtherTable, further_table("Write each category's test against the background.")
    ] = None,
    summary: Annotated[FurtherTable, further_table("Write the size of each category.")] = None,
    test: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Default: exact. {described(CATEGORY_TESTS)}")
    ] = None,
    correction: Correction = "bh",
    direction: Direction = "enriched",
    repeats: Annotated[int, typer.Option(metavar="N", help="How many shuffles.")] = _SHUFFLES,
    seed: Seed = 0,
    plot: CategoryPlot = None,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """Sort genes into categories, and test their enrichment.

    The aspects analysed are those of the categories' terms.
    """
    if (repeats, seed) != (_SHUFFLES, 0) and (test or "").lower() != "shuffle":
        raise InputError("--repeats and --seed have no meaning without --test shuffle")
    asked = genes_or_all(source, everything, column)
    with data.opened() as dataset:
        categorizer, genes = rule.on(dataset), None if asked is None else dataset.read(asked, "gene")
        assignments = categorizer.categorize(genes)
        sizes = categorizer.sizes(assignments)

        @cache
        def tested() -> "pd.DataFrame":
            options = {"test": test or "exact", "correction": correction, "direction": direction}
            return categorizer.enrich(genes, background, **options, repeats=repeats, seed=seed)

        is_tested = bool(enrichment or background or test) or (correction, direction) != ("bh", "enriched")
        if is_tested:
            assignments.attrs = tested().attrs  # so that the one line of settings has the test's too
    emit(assignments, output)
    emit_beside(sizes, summary, ["category", "genes", "share", "status"])
    if is_tested:
        emit_beside(tested(), enrichment, [name for name in tested().columns if name not in _ONLY_IN_FILES])
    draw(plot, lambda: sizes, expected=tested)


@app.command()
@grouped
def categories(
    data: DatasetChoice,
    name: Annotated[str, typer.Argument(metavar="FILE|NAME", help=f"A file of categories, or {_NAMED}.")],
    output: Output = None,
) -> None:
    """List the terms of a set of categories, to edit or check."""
    with data.opened() as dataset:
        terms = dataset.categorizer(name, measure="slim").terms()
    emit(terms, output)


@app.command()
@grouped
def threshold(
    data: DatasetChoice,
    measure: Annotated[str, typer.Option(metavar="NAME", help="A term measure that ends at 1.")] = "hrss",
    output: Output = None,
) -> None:
    """Work out the category threshold for a dataset and a measure."""
    with data.opened() as dataset:
        found = dataset.threshold(measure)
    emit(found, output)


@app.command()
@grouped
def accuracy(
    rule: CategoryOptions,
    data: DatasetChoice,
    labels: Annotated[
        str, typer.Argument(metavar="LABELS", help="A table of genes and their true categories.")
    ],
    repeats: Annotated[int, typer.Option(metavar="N", help="How often the random predictor is run.")] = 100,
    seed: Seed = 0,
    output: Output = None,
) -> None:
    """Score a categorization against your own labels."""
    with data.opened() as dataset:
        found = rule.on(dataset).accuracy(labels, repeats=repeats, seed=seed)
    emit(found, output)
