"""Which pictures each kind of result has."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from gokin.errors import InputError, choose
from gokin.report.figures.ancestry import graph
from gokin.report.figures.bars import bars
from gokin.report.figures.components import components
from gokin.report.figures.dots import dots
from gokin.report.figures.drawing import draw
from gokin.report.figures.expected import expected
from gokin.report.figures.findings import DOWN, UP
from gokin.report.figures.grid import grid
from gokin.report.figures.heatmap import heatmap
from gokin.report.figures.nes import nes
from gokin.report.figures.network import network
from gokin.report.figures.running import running
from gokin.report.figures.set_heatmap import set_heatmap
from gokin.report.figures.silhouettes import silhouettes
from gokin.report.figures.sizes import sizes
from gokin.report.figures.treemap import treemap
from gokin.spelling import spelled

type Pictures = dict[str, Callable[..., Figure]]
_OF_EVERY_ITEM = (heatmap, components, silhouettes, graph)  # these have no best few to show


def picture_of(result: Any, kind: str | None = None, top: int | None = None) -> Figure:
    pictures = _pictures_of(result)
    kind = choose("picture for this result", kind or next(iter(pictures)), pictures)
    if top is not None and pictures[kind] in _OF_EVERY_ITEM:
        raise InputError(
            f"the {kind} picture shows every item, so {spelled('top')} has no meaning", option="top"
        )
    return draw(pictures[kind], result, *([] if top is None else [top]))


def _named(*pictures: Callable[..., Figure]) -> Pictures:
    return {picture.__name__: picture for picture in pictures}


def _pictures_of(result: Any) -> Pictures:
    """The default comes first. A table is known by its columns."""
    if hasattr(type(result), "components"):
        return _named(heatmap, components, silhouettes)
    columns = set(getattr(result, "columns", ()))
    if columns and result.index.name == "set":
        return {"heatmap": set_heatmap}
    lists = set(result["list"].unique()) if "list" in columns else set()
    by_columns: dict[str, list[Callable[..., Figure]]] = {
        "term name parent relation given": [graph],
        "category genes share status": [sizes],
        "category study_count expected p_adjusted": [expected],
        "term name running_score member": [running],
        "term name nes p_adjusted": [*[grid] * (len(lists) > 1), nes, grid, treemap, network],
        "term name study_count fold_change p_adjusted": [
            *[bars] * bool(lists and lists <= {UP, DOWN}),
            *(dots, bars, grid, treemap, network),
        ],
        "term name p_value representative": [treemap, bars, network],
    }
    for needed, pictures in by_columns.items():
        if columns.issuperset(needed.split()):
            return _named(*pictures)
    raise InputError(
        "there is no picture of this result; plot takes what clustering, evaluation, set_similarity, "
        "term_graph, enrich, gsea, running_score, summarize, Categorizer.sizes or Categorizer.enrich returned"
    )
