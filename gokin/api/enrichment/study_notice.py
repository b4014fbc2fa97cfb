"""Say what a table was taken for, and warn where its lists are empty, or are no selection."""

from collections.abc import Mapping

import numpy as np

from gokin.analytics.arrays import Array
from gokin.api.enrichment.gene_sets import GeneSets
from gokin.errors import a_few
from gokin.loader.lists.items import Named
from gokin.loader.studies.hits import Hits
from gokin.notices import log
from gokin.options.studies import GROUPS, LIST, MARKERS, STUDY
from gokin.spelling import spelled

_NEARLY_ALL = 0.9
_LARGE_BACKGROUND = 1000
_KINDS = {
    STUDY: "a whole study",
    MARKERS: "a table of markers",
    GROUPS: "a table of groups",
    LIST: "one list",
}
_BACKGROUNDS = {"default": "all genes", "given": "the given genes", "table": "the study's tested genes"}


def summary(hits: Hits | None, sizes: Mapping[str, int], sets: GeneSets, background: str, count: int) -> str:
    sizes = {"": sizes["hits"]} if list(sizes) == ["hits"] and hits else sizes
    listed = a_few((f"{name} ({size:,})" if name else f"{size:,}" for name, size in sizes.items()), 20)
    against = f"Background: {_BACKGROUNDS[background]} that {sets.coverage} ({count:,})."
    if hits is None:
        return f"Lists: {listed}. {against}"
    rule = f" Hits have {hits.rule}." if hits.rule else ""
    if hits.is_plain and hits.is_filtered:
        rule = " Its p-values look filtered already, so every row is a hit."
    lists = f"Lists by {' and '.join(hits.divided_by)}" if hits.divided_by else "Hits"
    return f"Took {hits.table.file} as {_KINDS[hits.kind]}.{rule} {lists}: {listed}. {against}"


def is_ranking(named: Named, share: float, background_size: int) -> bool:
    """Whether the table is names and one column of numbers, for this share of the default background."""
    if share < _NEARLY_ALL and (share <= 0.5 or background_size < _LARGE_BACKGROUND):
        return False
    table = named.table
    others = (index for index in range(table.width) if index not in named.columns)
    return sum(table.is_numeric(index) and not _counts_rows(named, index) for index in others) == 1


def _counts_rows(named: Named, index: int) -> bool:
    return index < named.columns[0] and named.table.is_counter(index)


def warn_of_wide_lists(names: list[str], shares: Array) -> None:
    if shares.max(initial=0) > 0.5:
        which = f"List {name}" if (name := names[shares.argmax()]) else "The list"
        log.warning(
            f"{which} holds {shares.max():.0%} of all genes, so its terms may only say which genes were "
            f"measured. If it has p-values, name them with {spelled('p_column')}; "
            "`gokin gsea` tests a ranking."
        )


def warn_of_empty_lists(names: list[str], named_sizes: Array, usable_sizes: Array) -> None:
    if not named_sizes.any():
        log.warning("There is no hit, so the result is empty. `gokin gsea` needs no cut-off.")
    elif len(empty := np.flatnonzero(usable_sizes == 0)):
        which = a_few(names[number] or "the hits" for number in empty)
        log.warning(f"{len(empty):,} lists have no gene to test: {which}")
