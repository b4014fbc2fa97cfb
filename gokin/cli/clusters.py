"""The `cluster` and `evaluate` commands."""

from typing import Annotated

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import FurtherTable, List, Output, further_table
from gokin.cli.pictures import ClusterPlot, EvaluationPlot, draw
from gokin.cli.printing import emit, emit_beside
from gokin.options.similarity import CutOptions, GeneScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import GroupColumn, TableOptions

app = typer.Typer()


@app.command()
@grouped
def cluster(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: List,
    cut: CutOptions,
    reading: TableOptions,
    study: StudyOptions,
    summary: Annotated[
        FurtherTable, further_table("Write each cluster's size, median, MAD, medoid and terms.")
    ] = None,
    plot: ClusterPlot = None,
    output: Output = None,
) -> None:
    """Cluster genes or terms, and label the clusters."""
    with data.opened() as dataset:
        found = dataset.clustering(reading.of(source), **cut.keywords, **study.keywords, **scoring.keywords)
    emit(found.members, output)
    shown = ["cluster", "size", "label", "median", "mad", "silhouette", "medoid", found.summary.columns[-1]]
    emit_beside(found.summary, summary, shown)
    draw(plot, lambda: found)


@app.command()
@grouped
def evaluate(
    data: DatasetChoice,
    scoring: GeneScoring,
    groups: Annotated[
        str,
        typer.Argument(
            metavar="GROUPS", help="Genes or terms with their groups, or a column for each group."
        ),
    ],
    reading: TableOptions,
    grouping: GroupColumn,
    members: Annotated[FurtherTable, further_table("Write each member's silhouette.")] = None,
    plot: EvaluationPlot = None,
    output: Output = None,
) -> None:
    """Measure how well your own groups hold together in GO."""
    with data.opened() as dataset:
        found = dataset.evaluation(reading.of(groups), **grouping.keywords, **scoring.keywords)
    emit(found.summary, output)
    if members:
        gokin.save(found.members, members)
    draw(plot, lambda: found)
