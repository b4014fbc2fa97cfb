"""The --plot option, and the options that go with it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

import gokin
from gokin import progress
from gokin.errors import choose
from gokin.options.formats import FIGURE_FORMATS, output_format
from gokin.options.pictures import PictureOptions
from gokin.options.records import option


def plot_option(*kinds: str, by_result: bool = False) -> Any:
    """Unless a kind is named, the first is drawn or, with `by_result`, the one that suits the result."""

    def parse(values: list[str] | None) -> list[str]:
        checked = []
        for value in values or []:
            kind, named, path = value.partition("=")
            if named and kind.isalpha():
                kind = choose("picture", kind, kinds)
            else:
                kind, path = "" if by_result else kinds[0], value
            output_format(Path(path), FIGURE_FORMATS)
            checked.append(f"{kind}={path}")
        return checked

    if len(kinds) == 1:
        return typer.Option(
            "--plot", metavar="FILE", callback=parse, help=f"Draw the {kinds[0]}, as png, svg or pdf."
        )
    text = f"Draw png, svg or pdf. Repeatable. KIND: {', '.join(kinds)}."
    return typer.Option("--plot", metavar="[KIND=]FILE", callback=parse, help=text)


GraphPlot = Annotated[list[str] | None, plot_option("graph")]
ClusterPlot = Annotated[list[str] | None, plot_option("heatmap", "components", "silhouettes")]
EvaluationPlot = Annotated[list[str] | None, plot_option("silhouettes", "heatmap", "components")]
CategoryPlot = Annotated[list[str] | None, plot_option("sizes", "expected")]
EnrichmentPlot = Annotated[
    list[str] | None, plot_option("dots", "bars", "grid", "treemap", "network", by_result=True)
]
RankingPlot = Annotated[
    list[str] | None, plot_option("nes", "running", "grid", "treemap", "network", by_result=True)
]
SummaryPlot = Annotated[list[str] | None, plot_option("treemap", "bars", "network")]
TermMatrixPlot = Annotated[list[str] | None, plot_option("heatmap", "graph", "components")]
SetMatrixPlot = Annotated[list[str] | None, plot_option("heatmap")]


class TermPictureOptions(PictureOptions):
    themes: bool = option(True, "Draw themes. Without, a picture has the table's own best terms.")


def draw(
    plots: list[str] | None, result: Callable[[], Any], top: int | None = None, **by_kind: Callable[[], Any]
) -> None:
    """Draw `result`, or for some kinds another one. Each is computed once, and only if it is wanted."""
    result = cache(result)
    for kind, _, path in (plot.partition("=") for plot in plots or []):
        with progress.task("Drawing"):
            gokin.plot(by_kind.get(kind, result)(), path, kind or None, top=top)
