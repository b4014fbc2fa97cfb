"""Commands that describe given genes or terms."""

from typing import Annotated

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import ColumnChoice, List, OptionalList, Output, optional_list
from gokin.cli.pictures import GraphPlot, draw
from gokin.cli.printing import emit

app = typer.Typer()


@app.command()
@grouped
def genes(
    data: DatasetChoice, source: OptionalList = None, column: ColumnChoice = None, output: Output = None
) -> None:
    """Show what each name in a gene list matches, and how."""
    with data.opened() as dataset:
        account = dataset.genes(optional_list(source, column))
    emit(account, output)


@app.command()
@grouped
def annotations(
    data: DatasetChoice,
    source: List,
    negated: Annotated[bool, typer.Option("--negated", help="List the NOT annotations instead.")] = False,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """List genes' terms, or the genes at or below GO terms."""
    with data.opened() as dataset:
        found = dataset.annotations(gokin.Column(source, column), negated=negated)
    emit(found, output)


@app.command()
@grouped
def ic(
    data: DatasetChoice, source: OptionalList = None, column: ColumnChoice = None, output: Output = None
) -> None:
    """Give the information content of some terms, or of all."""
    with data.opened() as dataset:
        found = dataset.ic(optional_list(source, column))
    emit(found, output)


@app.command()
@grouped
def graph(
    data: DatasetChoice,
    source: List,
    plot: GraphPlot = None,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """List, or draw, the part of GO above some terms."""
    with data.opened() as dataset:
        edges = dataset.term_graph(gokin.Column(source, column))
    emit(edges, output)
    draw(plot, lambda: edges)


@app.command()
def methods(output: Output = None) -> None:
    """List every measure and test, with its range and citation."""
    emit(gokin.methods(), output)
