"""The `sim` commands, `neighbours` and `features`."""

from functools import cache
from pathlib import Path
from typing import Annotated

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import (
    Against,
    All,
    ColumnChoice,
    List,
    MatrixOutput,
    OptionalList,
    Output,
    Scheduler,
    TileSize,
    genes_or_all,
    optional_list,
)
from gokin.cli.pictures import ClusterPlot, TermMatrixPlot, draw
from gokin.cli.printing import emit, emit_matrix
from gokin.errors import InputError
from gokin.options.similarity import FeatureScoring, GeneScoring, TermScoring

app = typer.Typer()
sim = typer.Typer(no_args_is_help=True, help="Score how alike terms, genes or gene sets are.")
app.add_typer(sim, name="sim")

Second = Annotated[str | None, typer.Argument(metavar="LIST", help="A second list, for the columns.")]
MinScore = Annotated[
    float | None,
    typer.Option(
        "--min-score", metavar="X", help="Write an edge list of the pairs that score at least this."
    ),
]


def _refuse(beside: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False and value != []:
            raise InputError(
                f"{'LIST' if name == 'list' else '--' + name.replace('_', '-')} does not go with {beside}"
            )


@sim.command()
@grouped
def terms(
    data: DatasetChoice,
    scoring: TermScoring,
    source: List,
    second: Second = None,
    min_score: MinScore = None,
    plot: TermMatrixPlot = None,
    column: ColumnChoice = None,
    output: MatrixOutput = None,
) -> None:
    """Score every term against every other, or against a second list."""
    with data.opened() as dataset:
        rows = dataset.read(gokin.Column(source, column), "term")
        columns = None if second is None else dataset.read(gokin.Column(second, column), "term")
        matrix = dataset.term_matrix(rows, columns, **scoring.keywords)
    emit_matrix(matrix, output, min_score)
    every = rows + (columns or [])
    draw(
        plot,
        cache(lambda: dataset.clustering(every, **scoring.keywords)),
        graph=lambda: dataset.term_graph(every),
    )


@sim.command()
@grouped
def genes(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: OptionalList = None,
    second: Second = None,
    everything: All = False,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score just these pairs, from a table of two gene columns."),
    ] = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="For two genes: the matched terms, their ancestor and the evidence."),
    ] = False,
    against: Against = None,
    min_score: MinScore = None,
    scheduler: Scheduler = None,
    tile_size: TileSize = None,
    plot: ClusterPlot = None,
    column: ColumnChoice = None,
    output: MatrixOutput = None,
) -> None:
    """Score every gene against every other, or against a second list, or in given pairs."""
    for_matrices = {"all": everything, "min_score": min_score, "scheduler": scheduler, "plot": plot}
    if pairs is not None:
        _refuse("--pairs", list=source, explain=explain, column=column, **for_matrices)
    elif explain:
        _refuse("--explain", **for_matrices)
    if everything or against:
        _refuse("--all or --against", plot=plot)
    first = None if pairs is not None else genes_or_all(source, everything, column)
    with data.opened() as dataset:
        if pairs is not None:
            result = dataset.pair_similarity(pairs, against=against, **scoring.keywords)
        elif explain:
            result = dataset.explain(
                *_two_genes(dataset, source, second, column), against=against, **scoring.keywords
            )
        else:
            rows = None if first is None else dataset.read(first, "gene")
            columns = optional_list(second, column)
            others = dataset.read(columns, "gene") if columns and plot else columns
            matrix = dataset.gene_matrix(rows, others, against=against, **scoring.keywords)
    if pairs is not None or explain:
        emit(result, output)
        return
    emit_matrix(matrix.with_tile_size(tile_size), output, min_score, scheduler)
    draw(
        plot,
        cache(
            lambda: dataset.clustering(
                [*matrix.rows, *(matrix.columns if second else ())], **scoring.keywords
            )
        ),
    )


def _two_genes(
    dataset: "gokin.Dataset", source: str | None, second: str | None, column: str | None
) -> tuple[str, str]:
    """The genes may be typed in place of the two lists."""
    names = [
        name
        for given in filter(None, (source, second))
        for name in (
            dataset.read(gokin.Column(given, column), "gene")
            if given == "-" or Path(given).exists()
            else [given]
        )
    ]
    if len(names) != 2:
        raise InputError(
            f"--explain takes two genes, as in `gokin sim genes TP53 MDM2 --explain`, and got {len(names)}"
        )
    return names[0], names[1]


@sim.command()
@grouped
def sets(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: Annotated[str, typer.Argument(metavar="FILE.gmt", help="Gene sets in GMT format.")],
    second: Annotated[
        str | None, typer.Argument(metavar="FILE.gmt", help="More sets, for the columns.")
    ] = None,
    min_score: MinScore = None,
    output: MatrixOutput = None,
) -> None:
    """Score gene sets against each other, each as one gene with all its members' terms."""
    with data.opened() as dataset:
        matrix = dataset.set_matrix(source, second, **scoring.keywords)
    emit_matrix(matrix, output, min_score)


@app.command()
@grouped
def neighbours(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: OptionalList = None,
    everything: All = False,
    top: Annotated[int, typer.Option(metavar="N", help="How many for each gene.")] = 10,
    write: Annotated[
        bool, typer.Option("--write", help="Also store them as SIMILAR_TO relationships.")
    ] = False,
    against: Against = None,
    scheduler: Scheduler = None,
    tile_size: TileSize = None,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """Find the most similar genes to some genes, or to all."""
    asked = genes_or_all(source, everything, column)
    with data.opened() as dataset:
        found = dataset.neighbours(
            asked,
            top=top,
            against=against,
            write=write,
            scheduler=scheduler,
            tile_size=tile_size,
            **scoring.keywords,
        )
    emit(found, output)


@app.command()
@grouped
def features(
    data: DatasetChoice,
    scoring: FeatureScoring,
    source: OptionalList = None,
    everything: All = False,
    components: Annotated[
        bool, typer.Option("--components", help="Give the principal components instead.")
    ] = False,
    column: ColumnChoice = None,
    output: Output = None,
) -> None:
    """Give each gene's similarities to prototype genes."""
    asked = genes_or_all(source, everything, column)
    with data.opened() as dataset:
        vectors = dataset.features(asked, components=components, **scoring.keywords)
    emit(vectors, output)
