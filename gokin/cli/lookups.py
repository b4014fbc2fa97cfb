"""Commands that describe given genes or terms."""

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import List, OptionalList, Output
from gokin.cli.pictures import GraphPlot, draw
from gokin.cli.printing import emit
from gokin.options.tables import AnnotationListing, TableOptions

app = typer.Typer()


@app.command()
@grouped
def genes(
    *, source: OptionalList = None, table: TableOptions, output: Output = None, data: DatasetChoice
) -> None:
    """Show what each name in a gene list matches, and how."""
    with data.opened() as dataset:
        account = dataset.genes(source, **table.keywords)
    emit(account, output)


@app.command()
@grouped
def annotations(
    *,
    source: List,
    listing: AnnotationListing,
    table: TableOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """List genes' terms, or the genes at or below GO terms."""
    with data.opened() as dataset:
        found = dataset.annotations(source, **listing.keywords, **table.keywords)
    emit(found, output)


@app.command()
@grouped
def ic(
    *, source: OptionalList = None, table: TableOptions, output: Output = None, data: DatasetChoice
) -> None:
    """Give the information content of some terms, or of all."""
    with data.opened() as dataset:
        found = dataset.ic(source, **table.keywords)
    emit(found, output)


@app.command()
@grouped
def graph(
    *, source: List, plot: GraphPlot = None, table: TableOptions, output: Output = None, data: DatasetChoice
) -> None:
    """List, or draw, the part of GO above some terms."""
    with data.opened() as dataset:
        edges = dataset.term_graph(source, **table.keywords)
    emit(edges, output)
    draw(plot, lambda: edges)


@app.command()
def methods(output: Output = None) -> None:
    """List every measure and test, with its range and citation."""
    emit(gokin.methods(), output)
