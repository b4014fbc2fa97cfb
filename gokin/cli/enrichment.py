"""The `enrich` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

import gokin
from gokin.api.methods import TERM_TESTS
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Background, ColumnChoice, Correction, Direction, Output, described
from gokin.cli.pictures import EnrichmentPlot, draw
from gokin.cli.printing import emit
from gokin.errors import InputError

app = typer.Typer()


@app.command()
@grouped
def enrich(
    data: DatasetChoice,
    sources: Annotated[
        list[str],
        typer.Argument(metavar="LIST...", help="One or more gene lists, or the output of `cluster`."),
    ],
    background: Background = None,
    groups: Annotated[
        bool, typer.Option("--groups", help="LIST is a table of genes and groups: test each group.")
    ] = False,
    test: Annotated[str, typer.Option(metavar="NAME", help=described(TERM_TESTS))] = "hypergeometric",
    correction: Correction = "bh",
    direction: Direction = "enriched",
    min_genes: Annotated[
        int, typer.Option(metavar="N", help="Test terms with at least this many background genes.")
    ] = 5,
    max_genes: Annotated[int | None, typer.Option(metavar="N", help="And with at most this many.")] = None,
    max_p: Annotated[
        float | None, typer.Option(metavar="P", help="Keep only terms with an adjusted p up to this.")
    ] = None,
    reduce: Annotated[
        bool,
        typer.Option("--reduce", help="Keep the significant terms, grouping similar ones under the best."),
    ] = False,
    reduce_above: Annotated[
        float | None,
        typer.Option(metavar="X", help="Reduce at this Lin similarity or gene overlap, and not at 0.7."),
    ] = None,
    plot: EnrichmentPlot = None,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """Find the GO terms that are enriched in a gene list."""
    if groups and (len(sources) > 1 or column):
        raise InputError("--groups takes one table, and no --column")
    with data.opened() as dataset:
        genes: Any = gokin.Column(sources[0], column) if column else sources[0]
        if groups:
            genes = dataset.groups(sources[0])
        elif len(sources) > 1:
            stems = [Path(source).stem for source in sources]
            names = stems if len(set(stems)) == len(stems) else sources
            genes = {name: gokin.Column(source, column) for name, source in zip(names, sources, strict=True)}
        found = dataset.enrich(
            genes,
            background,
            test=test,
            correction=correction,
            direction=direction,
            min_genes=min_genes,
            max_genes=max_genes,
            max_p=max_p,
            reduce=reduce,
            reduce_above=reduce_above,
        )
    emit(found, output)
    draw(plot, lambda: found)
