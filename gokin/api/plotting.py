"""Pictures of results. matplotlib is imported only when one is drawn."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gokin.errors import InputError, choose
from gokin.options.pictures import PictureOptions
from gokin.options.records import keywords
from gokin.output.files import FIGURE_FORMATS, output_format, writing

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from gokin.api.similarity.clusters import Clustering

CLUSTER_KINDS = ("heatmap", "components", "silhouettes")
# The columns by which each kind of table is known.
_TABLE_KINDS = {
    "graph": {"term", "name", "parent", "relation", "given"},
    "sizes": {"category", "genes", "share", "status"},
    "expected": {"category", "study_count", "expected", "fold_change", "p_value", "p_adjusted"},
    "dots": {"term", "name", "study_count", "fold_change", "p_value", "p_adjusted"},
}
KINDS = (*CLUSTER_KINDS, *_TABLE_KINDS)


@keywords
def plot(
    result: "Clustering | pd.DataFrame",
    path: str | PathLike[str] | None = None,
    kind: str | None = None,
    *,
    options: PictureOptions,
) -> "Figure":
    """Draw a result and, given a `path`, write it as PNG, SVG or PDF.

    A `Clustering` gives a "heatmap" by default, or "components" or "silhouettes". The tables of `term_graph`,
    `Categorizer.sizes`, `Categorizer.enrich` and `enrich` give "graph", "sizes", "expected" and "dots".
    """
    from gokin.report.figures.drawing import draw, encoded

    kinds = _kinds_of(result)
    kind = choose("picture for this result", kind or kinds[0], kinds)
    extension = None if path is None else output_format(Path(path), FIGURE_FORMATS)
    figure = draw(_pictures()[kind], result)
    if path is not None and extension:
        content = encoded(figure, extension)
        with writing(Path(path)) as temporary:
            temporary.write_bytes(content)
    return figure


def svg(result: "Clustering | pd.DataFrame", kind: str | None = None) -> str:
    """The picture that `plot` draws, as the text of an SVG file."""
    from gokin.report.figures.drawing import encoded

    return encoded(plot(result, kind=kind), "svg").decode()


def _kinds_of(result: Any) -> tuple[str, ...]:
    if hasattr(type(result), "components"):
        return CLUSTER_KINDS
    columns = set(getattr(result, "columns", ()))
    if kinds := tuple(kind for kind, needed in _TABLE_KINDS.items() if needed <= columns):
        return kinds
    raise InputError(
        "there is no picture of this result; plot takes what clustering, evaluation, term_graph, enrich, "
        "Categorizer.sizes or Categorizer.enrich returned"
    )


def _pictures() -> dict[str, Callable[[Any], "Figure"]]:
    from gokin.report.figures.ancestry import graph
    from gokin.report.figures.categories import expected, sizes
    from gokin.report.figures.components import components
    from gokin.report.figures.dots import dots
    from gokin.report.figures.heatmap import heatmap
    from gokin.report.figures.silhouettes import silhouettes

    return {one.__name__: one for one in (heatmap, components, silhouettes, graph, sizes, expected, dots)}
