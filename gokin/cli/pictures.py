"""The --plot option."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import gokin
from gokin import progress
from gokin.errors import choose
from gokin.output.files import FIGURE_FORMATS, output_format


def plot_option(*kinds: str) -> Any:
    """The first kind is drawn unless another is named."""

    def parse(values: list[str] | None) -> list[str]:
        checked = []
        for value in values or []:
            kind, named, path = value.partition("=")
            kind, path = (
                (choose("picture", kind, kinds), path) if named and kind.isalpha() else (kinds[0], value)
            )
            output_format(Path(path), FIGURE_FORMATS)
            checked.append(f"{kind}={path}")
        return checked

    if len(kinds) == 1:
        return typer.Option(
            "--plot", metavar="FILE", callback=parse, help=f"Draw the {kinds[0]}, as png, svg or pdf."
        )
    text = (
        f"Draw a picture, as png, svg or pdf. Repeatable. KIND is {', '.join(kinds)}; by default the first."
    )
    return typer.Option("--plot", metavar="[KIND=]FILE", callback=parse, help=text)


GraphPlot = Annotated[list[str] | None, plot_option("graph")]
ClusterPlot = Annotated[list[str] | None, plot_option("heatmap", "components", "silhouettes")]
EvaluationPlot = Annotated[list[str] | None, plot_option("silhouettes", "heatmap", "components")]
CategoryPlot = Annotated[list[str] | None, plot_option("sizes", "expected")]
EnrichmentPlot = Annotated[list[str] | None, plot_option("dots")]
TermMatrixPlot = Annotated[list[str] | None, plot_option("heatmap", "graph", "components")]


def draw(plots: list[str] | None, result: Callable[[], Any], **by_kind: Callable[[], Any]) -> None:
    """Draw `result`, or for some kinds another one. Each is computed only if it is wanted."""
    for kind, _, path in (plot.partition("=") for plot in plots or []):
        with progress.task("Drawing"):
            gokin.plot(by_kind.get(kind, result)(), path, kind)
