"""Notice a list that does not belong to the dataset, whose few matches would be chance."""

from collections.abc import Set
from itertools import islice

from gokin.analytics.list_fit import ListFit
from gokin.analytics.name_forms import kind_of_id
from gokin.analytics.resolver import Resolved
from gokin.errors import InputError, a_few
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView


class WrongDatasetError(InputError):
    """`datasets` are the other loaded ones that fit the list, best first."""

    datasets: tuple[str, ...] = ()


def misfit(
    view: DatasetView, names: list[str], found: Resolved, what: str, also_known: Set[str]
) -> WrongDatasetError | None:
    """The error that an analysis of these different names should stop with, if any."""
    fit = ListFit(names, found, also_known, view.counted())
    if fit.is_beyond_doubt(view.min_matched):
        return None
    rivals = view.rivals(names, fit.rival_needs) if fit.rival_needs else {}
    if not rivals and fit.is_enough(view.min_matched):
        return None
    count = f"only {fit.matched:,} of {len(names):,} names match" if fit.matched else "nothing matches"
    case = f", {fit.by_case:,} of them by ignoring case" if fit.by_case else ""
    cause = f"{what}: {count} in dataset {view.snapshot.name}{case} (unmatched: {a_few(fit.unmatched)}). "
    if best := next(iter(rivals), None):
        cause += f"{rivals[best]:,} match in dataset {best}; use {spelled('dataset', best)}."
    else:
        cause += _advice(view, fit.unmatched)
    if fit.has_genes:
        cause += f" {spelled('min_matched', 0)} goes on with those that match."
    error = WrongDatasetError(cause)
    error.datasets = tuple(rivals)
    return error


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
