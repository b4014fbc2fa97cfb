"""The `sim` commands, `neighbours` and `features`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

import gokin
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import All, List, MatrixOutput, OptionalList, Output, list_or_all
from gokin.cli.pictures import ClusterPlot, SetMatrixPlot, TermMatrixPlot, draw
from gokin.cli.printing import emit, emit_matrix
from gokin.errors import InputError
from gokin.options.pictures import PictureOptions
from gokin.options.similarity import (
    AgainstOptions,
    FeatureOptions,
    FeatureScoring,
    GeneScoring,
    NeighbourOptions,
    SetScoreOptions,
    TermScoring,
    TileOptions,
)
from gokin.options.studies import StudyOptions
from gokin.options.tables import OtherTableOptions, TableOptions
from gokin.spelling import as_flag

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
            raise InputError(f"{'LIST' if name == 'list' else as_flag(name)} does not go with {beside}")


def _second_list(source: str | None, reading: TableOptions, other: OtherTableOptions) -> Any:
    """--column holds for both lists, unless --other-column is given."""
    return replace(other, other_column=other.other_column or reading.column).of(source)


@sim.command()
@grouped
def terms(
    data: DatasetChoice,
    scoring: TermScoring,
    source: List,
    reading: TableOptions,
    other: OtherTableOptions,
    second: Second = None,
    min_score: MinScore = None,
    plot: TermMatrixPlot = None,
    output: MatrixOutput = None,
) -> None:
    """Score every term against every other, or against a second list."""
    with data.opened() as dataset:
        matrix = dataset.term_matrix(
            reading.of(source), _second_list(second, reading, other), **scoring.keywords
        )
    emit_matrix(matrix, output, min_score)
    every = matrix.rows + (matrix.columns if second else [])
    draw(plot, lambda: dataset.clustering(every, **scoring.keywords), graph=lambda: dataset.term_graph(every))


@sim.command()
@grouped
def genes(
    data: DatasetChoice,
    scoring: GeneScoring,
    sides: AgainstOptions,
    reading: TableOptions,
    other: OtherTableOptions,
    study: StudyOptions,
    tiles: TileOptions,
    source: OptionalList = None,
    second: Second = None,
    everything: All = False,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score just these pairs, from a table with two gene columns."),
    ] = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="For two genes: the matched terms, their ancestor and the evidence."),
    ] = False,
    min_score: MinScore = None,
    plot: ClusterPlot = None,
    output: MatrixOutput = None,
) -> None:
    """Score every gene against every other, or against a second list, or in given pairs."""
    chosen = sides.keywords | scoring.keywords
    if pairs is not None or explain:
        unused = {"all": everything, "min_score": min_score, "scheduler": tiles.scheduler, "plot": plot}
        if pairs is not None:
            unused.update(list=source, explain=explain)
        usual = StudyOptions().keywords
        unused.update({name: True for name, value in study.keywords.items() if value != usual[name]})
        _refuse("--explain" if pairs is None else "--pairs", **unused, other_sheet=other.other_sheet)
        with data.opened() as dataset:
            if pairs is None:
                result = dataset.explain(*_two_genes(dataset, source, second, reading), **chosen)
            else:
                result = dataset.pair_similarity(reading.of(pairs), other_column=other.other_column, **chosen)
        emit(result, output)
        return
    if everything or sides.against:
        _refuse("--all or --against", plot=plot)
    rows, columns = reading.of(list_or_all(source, everything)), _second_list(second, reading, other)
    with data.opened() as dataset:
        matrix = dataset.gene_matrix(rows, columns, **chosen, **study.keywords)
    emit_matrix(matrix.with_tile_size(tiles.tile_size), output, min_score, tiles.scheduler)
    draw(
        plot, lambda: dataset.clustering(matrix.rows + (matrix.columns if second else []), **scoring.keywords)
    )


def _two_genes(
    dataset: gokin.Dataset, source: str | None, second: str | None, reading: TableOptions
) -> tuple[str, str]:
    """The genes may be typed in place of the two lists."""
    names = [
        name
        for given in filter(None, (source, second))
        for name in (
            dataset.read(reading.of(given), "gene") if given == "-" or Path(given).exists() else [given]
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
    options: SetScoreOptions,
    pictures: PictureOptions,
    source: Annotated[str, typer.Argument(metavar="FILE.gmt", help="Gene sets in GMT format.")],
    second: Annotated[
        str | None, typer.Argument(metavar="FILE.gmt", help="More sets, for the columns.")
    ] = None,
    min_score: MinScore = None,
    plot: SetMatrixPlot = None,
    output: MatrixOutput = None,
) -> None:
    """Score gene sets against each other, where 0 is what random sets score."""
    with data.opened() as dataset:
        matrix = dataset.set_matrix(source, second, **options.keywords, **scoring.keywords)
    emit_matrix(matrix, output, min_score)
    draw(plot, matrix.to_frame, pictures.top)


@app.command()
@grouped
def neighbours(
    data: DatasetChoice,
    scoring: GeneScoring,
    options: NeighbourOptions,
    reading: TableOptions,
    source: OptionalList = None,
    everything: All = False,
    output: Output = None,
) -> None:
    """Find the most similar genes to some genes, or to all."""
    asked = reading.of(list_or_all(source, everything))
    with data.opened() as dataset:
        found = dataset.neighbours(asked, **options.keywords, **scoring.keywords)
    emit(found, output)


@app.command()
@grouped
def features(
    data: DatasetChoice,
    scoring: FeatureScoring,
    options: FeatureOptions,
    reading: TableOptions,
    source: OptionalList = None,
    everything: All = False,
    output: Output = None,
) -> None:
    """Give each gene's similarities to prototype genes."""
    asked = reading.of(list_or_all(source, everything))
    with data.opened() as dataset:
        vectors = dataset.features(asked, **options.keywords, **scoring.keywords)
    emit(vectors, output)
