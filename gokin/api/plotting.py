"""Pictures of results. matplotlib is imported only when one is drawn."""

from os import PathLike
from pathlib import Path

lazy import pandas as pd
lazy from matplotlib.figure import Figure

from gokin.options.formats import FIGURE_FORMATS, output_format
from gokin.options.pictures import PictureOptions
from gokin.options.records import keywords
from gokin.output.files import writing
from gokin.output.result import Result
lazy from gokin.output.clusterings import Clustering
lazy from gokin.report.figures.drawing import encoded
lazy from gokin.report.figures.kinds import picture_of

type Drawable = Clustering | pd.DataFrame | Result


@keywords
def plot(
    result: Drawable,
    path: str | PathLike[str] | None = None,
    kind: str | None = None,
    *,
    options: PictureOptions,
) -> "Figure":
    """Draw a result. A table made with `reduce=True` is drawn by its themes.

    Parameters
    ----------
    result
        What `enrich`, `gsea`, `RankedTest.running_score`,
        `summarize`, `clustering`, `evaluation`, `set_similarity`, `term_graph`, `Categorizer.sizes` or
        `Categorizer.enrich` returned.
    path
        A PNG, SVG or PDF file to write.
    kind
        Such as "bars", "treemap", "network" or "silhouettes". The default suits the result.

    Returns
    -------
    A matplotlib `Figure`, which shows itself in Jupyter.

    Examples
    --------
    >>> figure = gokin.plot(data.enrich(genes, reduce=True), "themes.svg", "treemap", top=3)
    >>> figure.texts[0].get_text()
    'Enriched GO terms'
    """
    extension = None if path is None else output_format(Path(path), FIGURE_FORMATS)
    figure = picture_of(result.to_frame() if isinstance(result, Result) else result, kind, options.top)
    if path is not None and extension:
        content = encoded(figure, extension)
        with writing(Path(path)) as temporary:
            temporary.write_bytes(content)
    return figure


def svg(result: Drawable, kind: str | None = None) -> str:
    """The picture that `plot` draws, as the text of an SVG file."""
    return encoded(plot(result, kind=kind), "svg").decode()
