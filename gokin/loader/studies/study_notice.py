"""Say what a table was taken for, and warn where its lists are empty, or are no selection."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.errors import a_few
from gokin.loader.lists.items import Named
from gokin.loader.studies.inputs import StudyInput
from gokin.notices import log
from gokin.options.studies import GROUPS, LIST, MARKERS, RANKING, STUDY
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


@dataclass(frozen=True, eq=False)
class StudyAccount:
    source: StudyInput
    lists: GeneLists

    @property
    def kind(self) -> str:
        return RANKING if self._ranking else self.source.hits.kind if self.source.hits else GROUPS

    @property
    def summary(self) -> str:
        if self._ranking:
            return self._ranking
        lists, hits = self.lists, self.source.hits
        sizes = {"": lists.sizes["hits"]} if lists.names == ["hits"] and hits else lists.sizes
        listed = a_few((f"{name} ({size:,})" if name else f"{size:,}" for name, size in sizes.items()), 20)
        whose = _BACKGROUNDS[lists.background_from]
        against = f"Background: {whose} that {lists.sets.coverage} ({len(lists.universe):,})."
        if hits is None:
            return f"Lists: {listed}. {against}"
        rule = f" Hits have {hits.rule}." if hits.rule else ""
        if hits.is_plain and hits.is_filtered:
            rule = " Its p-values look filtered already, so every row is a hit."
        divided = f"Lists by {' and '.join(hits.divided_by)}" if hits.divided_by else "Hits"
        return f"Took {hits.table.file} as {_KINDS[hits.kind]}.{rule} {divided}: {listed}. {against}"

    @property
    def settings(self) -> dict[str, Any]:
        lists, hits, named = self.lists, self.source.hits, self.source.named
        tables = {name: one.table.settings for name, one in named.items() if name and one.table.settings}
        return {
            "table": self.kind,
            **lists.selection.settings,
            **(hits.settings if hits else {}),
            **({"tables": tables} if tables else {}),
            **({"list_sizes": lists.sizes} if lists.named else {}),
            **lists.sets.settings,
            "background": lists.background_from,
            **(lists.given_background.settings if lists.given_background else {}),
            "background_genes": len(lists.universe),
        }

    def announce(self) -> None:
        lists, hits = self.lists, self.source.hits
        for why, names in lists.left_out.items():
            if names:
                log.warning(f"{len(names):,} genes {why}, and are left out: {a_few(names)}")
        if self._ranking:
            return
        if hits is not None and (hits.is_filtered or not hits.is_plain):
            log.info(self.summary)
        if self._is_guessed:
            _warn_of_wide_lists(lists.names, self._shares)
        if len(lists.usable.members) or (hits and hits.rule):
            _warn_of_empty_lists(lists.names, lists.places.sizes, lists.usable.sizes)

    @property
    def _is_guessed(self) -> bool:
        return self.lists.background_from == "default" and self.source.options.table is None

    @property
    def _shares(self) -> Array:
        return self.lists.usable.sizes / max(len(self.lists.universe), 1)

    @cached_property
    def _ranking(self) -> str | None:
        """What to say of a plain list that is really a ranking."""
        source = self.source
        if not self._is_guessed or (source.hits is not None and not source.hits.is_plain):
            return None
        for name, share in zip(source.lists or [""], self._shares.tolist(), strict=True):
            if (named := source.named.get(name)) and _is_ranking(named, share, len(self.lists.universe)):
                return f"{named.table.file} looks like a ranking, as it scores {share:.0%} of all genes."
        return None


def _is_ranking(named: Named, share: float, background_size: int) -> bool:
    """Whether the table is names and one column of numbers, for this share of the default background."""
    if share < _NEARLY_ALL and (share <= 0.5 or background_size < _LARGE_BACKGROUND):
        return False
    table = named.table
    others = (index for index in range(table.width) if index not in named.columns)
    return sum(table.is_numeric(index) and not _counts_rows(named, index) for index in others) == 1


def _counts_rows(named: Named, index: int) -> bool:
    return index < named.columns[0] and named.table.is_counter(index)


def _warn_of_wide_lists(names: list[str], shares: Array) -> None:
    if shares.max(initial=0) > 0.5:
        which = f"List {name}" if (name := names[shares.argmax()]) else "The list"
        log.warning(
            f"{which} holds {shares.max():.0%} of all genes, so its terms may only say which genes were "
            f"measured. If it has p-values, name them with {spelled('p_column')}; "
            "`gokin gsea` tests a ranking."
        )


def _warn_of_empty_lists(names: list[str], named_sizes: Array, usable_sizes: Array) -> None:
    if not named_sizes.any():
        log.warning("There is no hit, so the result is empty. `gokin gsea` needs no cut-off.")
    elif len(empty := np.flatnonzero(usable_sizes == 0)):
        which = a_few(names[number] or "the hits" for number in empty)
        log.warning(f"{len(empty):,} lists have no gene to test: {which}")
