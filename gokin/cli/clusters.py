"""The `cluster` and `evaluate` commands."""

from typing import Annotated

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import ClusterCount, ColumnChoice, FurtherTable, List, Output, further_table
from gokin.cli.pictures import ClusterPlot, EvaluationPlot, draw
from gokin.cli.printing import emit, emit_beside
from gokin.options.similarity import GeneScoring

app = typer.Typer()


@app.command()
@grouped
def cluster(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: List,
    k: ClusterCount = None,
    height: Annotated[
        float | None, typer.Option(metavar="H", help="Cut the tree at this height instead.")
    ] = None,
    summary: Annotated[
        FurtherTable, further_table("Write each cluster's size, median, MAD, medoid and terms.")
    ] = None,
    plot: ClusterPlot = None,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """Cluster genes or terms, and label the clusters."""
    with data.opened() as dataset:
        found = dataset.clustering(gokin.Column(source, column), k=k, height=height, **scoring.keywords)
    emit(found.members, output)
    emit_beside(found.summary, summary, ["cluster", "size", "label", "median", "mad", "silhouette", "medoid"])
    draw(plot, lambda: found)


@app.command()
@grouped
def evaluate(
    data: DatasetChoice,
    scoring: GeneScoring,
    groups: Annotated[
        str, typer.Argument(metavar="GROUPS", help="A table of genes or terms, and their groups.")
    ],
    members: Annotated[FurtherTable, further_table("Write each member's silhouette.")] = None,
    plot: EvaluationPlot = None,
    output: Output = None,
) -> None:
    """Measure how well your own groups hold together in GO."""
    with data.opened() as dataset:
        found = dataset.evaluation(groups, **scoring.keywords)
    emit(found.summary, output)
    if members:
        gokin.save(found.members, members)
    draw(plot, lambda: found)
