"""The results that a report shows, and what its summary says about them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.gene_sets import GeneSets, GivenSets
from gokin.analytics.matched_names import OK, REPEAT, Selection
from gokin.errors import InputError
from gokin.notices import collected_notices, log
from gokin.options.studies import RANKING, STUDY
from gokin.options.themes import SIGNIFICANT
from gokin.output.name_accounts import account_columns
from gokin.report.command import Command
from gokin.report.figures.findings import Findings
from gokin.report.figures.grouping import Clustered
from gokin.store.views.view import DatasetView

_HIGHLIGHTS = 5


@dataclass(frozen=True)
class Section[T]:
    result: T | None
    reason: str  # why there is no result
    notes: list[str]

    @staticmethod
    def of[R](make: Callable[[], R | str], *, may_fail: bool = False) -> Section[R]:
        """`make` gives a result, or the reason that there is none, as bad input does if it `may_fail`."""
        with collected_notices() as notices:
            try:
                result = make()
            except InputError as error:
                if not may_fail:
                    raise
                result = error.cause.removesuffix(".")
        # Every analysis gives an account of its lists. The report has it once, as a table.
        warnings = (
            one for one in notices if one.levelno >= logging.WARNING and not hasattr(one, "is_account")
        )
        notes = list(dict.fromkeys(one.getMessage() for one in warnings))
        for note in notes:
            log.warning("%s", note)
        return Section(None, result, notes) if isinstance(result, str) else Section(result, "", notes)


@dataclass(frozen=True)
class Categorized:
    terms: pd.DataFrame
    assignments: pd.DataFrame
    sizes: pd.DataFrame
    tests: Section[pd.DataFrame]
    model_labelled: bool

    @property
    def placed(self) -> int:
        return self.assignments.loc[self.assignments["status"] == "ok", "gene"].nunique()

    @property
    def with_terms(self) -> int:
        return self.assignments.loc[self.assignments["status"].isin(["ok", "no category"]), "gene"].nunique()

    @property
    def significant(self) -> pd.DataFrame:
        tests = self.tests.result
        return pd.DataFrame() if tests is None else tests[tests["p_adjusted"] <= SIGNIFICANT]


@dataclass(frozen=True)
class Reading:
    """How the user's table was taken, and what became of its names."""

    kind: str  # study, markers, groups, ranking or list
    rows: int
    rule: str  # what made a row a hit; empty if every row is one
    lists: dict[str, list[str]]  # their names as typed; a lone plain list is called ""
    attrs: dict[str, Any]
    names: pd.DataFrame  # the account of the lists' names or, if they have none, of the table's
    background: pd.DataFrame | None  # the account of a given background, or of a whole study's rows

    @classmethod
    def of(cls, view: DatasetView, study: GeneLists, attrs: dict[str, Any], rule: str, rows: int) -> Reading:
        kind, whole = attrs["table"], study.selection
        listed = whole.take(study.listed) if rule and study.hits else whole
        others = study.given_background or (whole if kind == STUDY and study.hits else None)
        lists = {} if kind == RANKING else dict(zip(study.names, study.lists.values(), strict=True))
        background = None if others is None else _account(view, study.sets, others)
        return cls(kind, rows, rule, lists, attrs, _account(view, study.sets, listed), background)

    def in_turns(self) -> list[str]:
        """The names of genes that have terms: each list's strongest, then each list's second, and so on."""
        usable = set(self.names.loc[(self.names["terms"] > 0) & (self.names["status"] != REPEAT), "gene"])
        lists = ([name for name in names if name in usable] for names in self.lists.values())
        return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))

    @property
    def has_own_background(self) -> bool:
        return bool(self.attrs["background"] == "given")

    @cached_property
    def account(self) -> pd.DataFrame:
        """With each name's lists and, if a background was given, whether that holds its gene."""
        account = self.names
        if any(self.lists) and any(self.lists.values()):
            lists_of: dict[str, list[str]] = {}
            for name, members in self.lists.items():
                for member in dict.fromkeys(members):
                    lists_of.setdefault(member, []).append(name)
            account = account.assign(lists=["|".join(lists_of.get(gene, ())) for gene in account["gene"]])
        if self.background is None or not self.has_own_background:
            return account
        inside = account["id"].isin(self.background["id"]).map({True: "yes", False: "no"})
        return account.assign(in_background=inside.where(account["id"] != "", ""))

    @property
    def used(self) -> int:
        return int((self.names["status"] == "ok").sum())

    @property
    def outside(self) -> int:
        """How many usable genes the given background lacks."""
        usable = self.account[self.account["status"] == "ok"]
        return int((usable["in_background"] == "no").sum()) if "in_background" in usable else 0

    @property
    def few_matched(self) -> bool:
        """Gene sets seldom cover most genes, and a ranking is tested against them with its unknown names."""
        if "sets" not in self.attrs:
            return 2 * self.used < len(self.names)
        return self.kind != "ranking" and 2 * int((self.names["status"] == "unknown").sum()) > len(self.names)


def _account(view: DatasetView, sets: GeneSets, selection: Selection) -> pd.DataFrame:
    found = view.frame(account_columns(selection, view.dataset, view.term_counts()), **selection.settings)
    if not isinstance(sets, GivenSets):
        return found
    genes = sets.genes_of(selection)
    covered = np.r_[sets.covered, False][genes]
    status = np.where((genes >= 0) & ~covered, "in no set", found["status"])
    return found.assign(status=np.where(covered & (selection.numbers < 0), OK, status))


@dataclass(frozen=True)
class Contents:
    title: str
    about: dict[str, Any]  # the release and the dataset's settings
    command: Command
    top: int | None
    reading: Reading
    enrichment: Section[pd.DataFrame] | None  # None where the kind of table has no such section
    ranked: Section[pd.DataFrame] | None
    clusters: Section[Clustered] | None
    clustered_from: int  # how many genes there were to choose from
    categories: Section[Categorized] | None

    @cached_property
    def headline(self) -> Findings | None:
        """The themes of the hits or, failing those, of the ranking."""
        tables = (one.result for one in (self.enrichment, self.ranked) if one is not None)
        return next((Findings(table) for table in tables if table is not None and len(table)), None)


def names_by_status(account: pd.DataFrame) -> dict[str, list[str]]:
    """The names that were used come first. A gene that is known goes by its symbol."""
    as_given = (account["symbol"] == "") | (account["status"] == "repeat")
    names = account["gene"].where(as_given, account["symbol"])
    return {"ok": [], **{str(status): some.tolist() for status, some in names.groupby(account["status"])}}


def themes_by_part(found: Findings, lists: dict[str, list[str]]) -> list[dict[str, Any]]:
    """A card for each list, those without a theme included, or for each end of a ranking."""
    leaders = dict(iter(found.leaders.groupby("part")))
    cards = []
    for part in found.parts if found.is_ranked else lists:
        own = leaders.get(part, found.leaders.iloc[:0])
        cards.append(
            {
                "name": part,
                "size": None if found.is_ranked else len(set(lists[part])),
                "themes": len(own),
                "terms": int(own["others"].sum()) + len(own),
                "best": own.head(_HIGHLIGHTS).to_dict("records"),
            }
        )
    return cards


def theme_table(table: pd.DataFrame) -> pd.DataFrame:
    """The themes' own rows. Up and down take turns, so that the table's first page has both."""
    found = Findings(table)
    turns = found.leaders.groupby("part").cumcount()
    return table.iloc[(turns.sort_values(kind="stable") if found.is_two_sided else turns).index]


def cluster_table(clusters: Clustered) -> pd.DataFrame:
    """The summary, with each cluster's genes, those that fit best first."""
    members = clusters.members.sort_values("silhouette", ascending=False, kind="stable")
    members = members.assign(symbol=members["symbol"].where(members["symbol"] != "", members["gene"]))
    joined = members.groupby("cluster")[["gene", "symbol"]].agg("|".join).loc[clusters.summary["cluster"]]
    return clusters.summary.assign(genes=joined["gene"].to_numpy(), symbols=joined["symbol"].to_numpy())
