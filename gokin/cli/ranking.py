"""The commands `gsea` and `summarize`."""

from typing import Annotated

import typer

from gokin.cli.enrichment import by_stem
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Output
from gokin.cli.pictures import RankingPlot, SummaryPlot, TermPictureOptions, draw
from gokin.cli.printing import emit
from gokin.errors import InputError
from gokin.options.pictures import PictureOptions
from gokin.options.ranking import RankedTestOptions, RankingOptions
from gokin.options.tables import TableOptions
from gokin.options.themes import SummaryOptions

app = typer.Typer()


@app.command()
@grouped
def gsea(
    sources: Annotated[
        list[str], typer.Argument(metavar="TABLE...", help="A study's whole table, or a .rnk file.")
    ],
    *,
    how: RankedTestOptions,
    reading: RankingOptions,
    table: TableOptions,
    plot: RankingPlot = None,
    terms: Annotated[
        list[str] | None,
        typer.Option(metavar="TERMS", help="Whose running score is drawn. Default: the best themes'."),
    ] = None,
    pictures: TermPictureOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """Find the GO terms at either end of a ranking of all genes.

    Genes are ranked by the table's test statistic, or else by their signed p-values or their effects. A
    table with a group column gives one ranking a group.
    """
    if terms and not any(one.startswith("running=") for one in plot or []):
        raise InputError("--terms goes with --plot running=FILE")
    with data.opened() as dataset:
        given = sources[0] if len(sources) == 1 else by_stem(sources)
        test = dataset.ranked_test(given, **how.keywords, **reading.keywords, **table.keywords)
        found = drawn = test.result()
        if plot and pictures.themes and not how.reducing:
            drawn = test.themes()
        walks = test.running_score(terms) if terms else None
    emit(found, output)
    draw(
        plot,
        lambda: drawn,
        pictures.top,
        running=lambda: test.running_score(top=pictures.top) if walks is None else walks,
    )


@app.command()
@grouped
def summarize(
    source: Annotated[
        str, typer.Argument(metavar="TERMS", help="Any tool's table of GO terms and p-values.")
    ],
    *,
    how: SummaryOptions,
    plot: SummaryPlot = None,
    pictures: PictureOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """Group another tool's enriched terms into a few themes.

    If the table lists each term's genes, each theme explains genes that the earlier ones do not. Otherwise
    terms are grouped by meaning. Every aspect is kept, and no theme spans two.
    """
    with data.opened("all") as dataset:
        found = dataset.summarize(source, data.aspect or "all", **how.keywords)
    emit(found, output)
    draw(plot, lambda: found, pictures.top)
