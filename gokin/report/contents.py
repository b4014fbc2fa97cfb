"""The results that a report shows, and what its summary says about them."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import pandas as pd

from gokin.options.enrichment import SIGNIFICANT
from gokin.report.figures.grouping import Clustered

T_co = TypeVar("T_co", covariant=True)
_HIGHLIGHTS = 5


@dataclass(frozen=True)
class Section(Generic[T_co]):
    result: T_co | None
    reason: str  # why there is no result
    notes: list[str]


@dataclass(frozen=True)
class Categorized:
    terms: pd.DataFrame
    assignments: pd.DataFrame
    sizes: pd.DataFrame
    tests: Section[pd.DataFrame]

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

    @property
    def largest(self) -> pd.DataFrame:
        return self.sizes[(self.sizes["status"] == "ok") & (self.sizes["genes"] > 0)].nlargest(
            _HIGHLIGHTS, "genes"
        )


@dataclass(frozen=True)
class Contents:
    title: str
    typed: int  # names, with their repeats
    given: pd.DataFrame
    background: pd.DataFrame | None
    clusters: Section[Clustered]
    categories: Section[Categorized]
    enrichment: Section[pd.DataFrame]

    @property
    def names_by_status(self) -> dict[str, list[str]]:
        """The names that were used come first."""
        groups = {str(status): names.tolist() for status, names in self.given.groupby("status")["gene"]}
        return {"ok": [], **groups}

    @property
    def account(self) -> pd.DataFrame:
        """Every name given and, if there is a background, whether that holds its gene."""
        if self.background is None:
            return self.given
        inside = self.given["id"].isin(self.background["id"]).map({True: "yes", False: "no"})
        return self.given.assign(in_background=inside.where(self.given["id"] != "", ""))


def cluster_table(clusters: Clustered) -> pd.DataFrame:
    """The summary, with each cluster's genes, those that fit best first."""
    members = clusters.members.sort_values("silhouette", ascending=False, kind="stable")
    genes = members.groupby("cluster")["gene"].agg("|".join)
    return clusters.summary.assign(genes=clusters.summary["cluster"].map(genes))


def distinct_findings(enriched: pd.DataFrame) -> pd.DataFrame:
    """The best terms, passing over any whose genes mostly lie under those already taken."""
    terms = enriched.sort_values("p_value", kind="stable")
    taken: list[int] = []
    covered: set[str] = set()
    for place, genes in enumerate(terms["genes"].str.split("|")):
        if len(taken) < _HIGHLIGHTS and 2 * len(covered.intersection(genes)) <= len(genes):
            taken.append(place)
            covered.update(genes)
    return terms.iloc[taken]


def clearest(clusters: Clustered) -> pd.DataFrame:
    """By summed silhouette, so that neither a tight pair nor a large remainder comes first."""
    summary = clusters.summary
    weight = (summary["silhouette"].fillna(0) * summary["size"]).sort_values(ascending=False, kind="stable")
    return summary.loc[weight.index[:_HIGHLIGHTS]]
