"""Notice a list that does not belong to the dataset, whose few matches would be chance."""

from collections.abc import Set
from itertools import compress, islice

import numpy as np

from gokin.analytics.name_forms import kind_of_id
from gokin.analytics.resolver import IGNORING_CASE, GeneResolver, Resolved
from gokin.errors import InputError, a_few
from gokin.spelling import spelled
from gokin.store.snapshot import snapshots
from gokin.store.views.view import DatasetView

_LEAST_RIVAL_MATCHES = 10
_LEAST_COVERAGE = 0.2


class WrongDatasetError(InputError):
    """`datasets` are the other loaded ones that fit the list, best first."""

    datasets: tuple[str, ...] = ()


def misfit(
    view: DatasetView, names: list[str], found: Resolved, what: str, also_known: Set[str] = frozenset()
) -> WrongDatasetError | None:
    """The error that an analysis of these different names should stop with, if any."""
    is_matched = found.genes >= 0
    has_genes = bool(is_matched.any())
    if by_chance := {how for how in set(found.how) if how.startswith(f"synonym{IGNORING_CASE}")}:
        is_matched &= ~np.fromiter(map(by_chance.__contains__, found.how), bool)
    genes = found.genes[is_matched]
    if also_known:
        is_matched |= np.fromiter(map(also_known.__contains__, names), bool)
    matched = int(is_matched.sum())
    if matched >= max(0.5, view.min_matched) * len(names) or (
        not view.min_matched and (matched or has_genes)
    ):
        return None
    coverage = len(np.unique(genes)) / max(int(view.counted().sum()), 1)
    rivals = {} if coverage > 0.5 or 2 * matched >= len(names) else _rivals(view, names, matched)
    # Names of another species match now and then by ignoring case, and those of a close one mostly do.
    by_case = sum(IGNORING_CASE in how for how in compress(found.how, is_matched)) * (
        2 * matched < len(names)
    )
    if (
        not rivals
        and matched
        and (matched - by_case >= view.min_matched * len(names) or coverage >= _LEAST_COVERAGE)
    ):
        return None
    dataset = view.snapshot.name
    unmatched = list(compress(names, ~is_matched))
    count = f"only {matched:,} of {len(names):,} names match" if matched else "nothing matches"
    case = f", {by_case:,} of them by ignoring case" if by_case else ""
    cause = f"{what}: {count} in dataset {dataset}{case} (unmatched: {a_few(unmatched)}). "
    if rivals:
        best = next(iter(rivals))
        cause += f"{rivals[best]:,} match in dataset {best}; use {spelled('dataset', best)}."
    else:
        cause += _advice(view, unmatched)
    if has_genes:
        cause += f" {spelled('min_matched', 0)} goes on with those that match."
    error = WrongDatasetError(cause)
    error.datasets = tuple(rivals)
    return error


def _rivals(view: DatasetView, names: list[str], matched: int) -> dict[str, int]:
    """The other datasets that match many more of the names in their exact case, best first."""
    least = max(_LEAST_RIVAL_MATCHES, 2 * matched)
    if len(names) < least:
        return {}
    release, counts = view.snapshot.release, {}
    others = [name for name in release.datasets if name != view.snapshot.name]
    for other in snapshots(view.store, others, release) if others else ():
        found = GeneResolver(other.dataset).match_all(names)
        counts[other.name] = sum(IGNORING_CASE not in found.how[name] for name in found.genes)
    return {
        name: counts[name] for name in sorted(counts, key=lambda one: -counts[one]) if counts[name] >= least
    }


def _advice(view: DatasetView, unmatched: list[str]) -> str:
    dataset, kind = view.dataset, kind_of_id(unmatched)
    spread = range(0, len(dataset.ids), max(1, len(dataset.ids) // 4))
    examples = (f"{dataset.ids[n]} ({dataset.symbols[n]})".removesuffix(" ()") for n in spread)
    seem = f"They seem to be {kind}, and its" if kind else "Its"
    return (
        f"{seem} own names are like {', '.join(islice(examples, 3))}. If the species is right, "
        f"`gokin load --ids FILE --dataset {view.snapshot.name}` adds other ids, from a table that has both "
        "kinds, such as NCBI's gene_info or a BioMart export."
    )
