"""Notice a list that does not belong to the dataset, whose few matches would be chance."""

from collections.abc import Set
from itertools import islice

from gokin.analytics.name_forms import kind_of_id
from gokin.analytics.resolver import IGNORING_CASE, GeneResolver, Matches
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.spelling import spelled
from gokin.store.snapshot import snapshots

_LEAST_RIVAL_MATCHES = 10
_LEAST_COVERAGE = 0.2


class WrongDatasetError(InputError):
    """`datasets` are the other loaded ones that fit the list, best first."""

    datasets: tuple[str, ...] = ()


def misfit(
    view: DatasetView, names: list[str], found: Matches, what: str, also_known: Set[str] = frozenset()
) -> WrongDatasetError | None:
    """The error that an analysis of these different names should stop with, if any."""
    by_chance = {how for how in set(found.how.values()) if how.startswith(f"synonym{IGNORING_CASE}")}
    sure = (
        {name for name in found.genes if found.how[name] not in by_chance}
        if by_chance
        else found.genes.keys()
    )
    matched = len(sure | (also_known & set(names))) if also_known else len(sure)
    if matched >= max(0.5, view.min_matched) * len(names) or (
        not view.min_matched and (matched or found.genes)
    ):
        return None
    coverage = len({found.genes[name] for name in sure}) / max(int(view.counted().sum()), 1)
    rivals = {} if coverage > 0.5 or 2 * matched >= len(names) else _rivals(view, names, matched)
    if not rivals and matched and (matched >= view.min_matched * len(names) or coverage >= _LEAST_COVERAGE):
        return None
    dataset = view.snapshot.name
    unmatched = a_few(name for name in names if name not in sure)
    count = f"only {matched:,} of {len(names):,} names match" if matched else "nothing matches"
    cause = f"{what}: {count} in dataset {dataset} (unmatched: {unmatched}). "
    if rivals:
        best = next(iter(rivals))
        cause += f"{rivals[best]:,} match in dataset {best}; use {spelled('dataset', best)}."
    else:
        cause += _advice(view, [name for name in names if name not in sure])
    if found.genes:
        cause += f" {spelled('min_matched', 0)} goes on with those that match."
    error = WrongDatasetError(cause, option="dataset")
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
