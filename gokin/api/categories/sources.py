"""From a name, a file or a mapping to categories of live terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from gokin.analytics.arrays import Sets
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.loader.builtin_categories import NAMED_CATEGORIES
from gokin.notices import log
from gokin.sources import Source, Upload
from gokin.vocabulary import term_id, words

if TYPE_CHECKING:
    import pandas as pd

# The name of a set or of a slim, a file, {category: GO ids}, or a table or list as a file would hold it.
CategorySource: TypeAlias = "Source | Mapping[str, Iterable[str]] | pd.DataFrame | Iterable[str]"


@dataclass(frozen=True, eq=False)
class Categories:
    source: str
    names: list[str]
    terms: Sets


def category_names(view: DatasetView) -> list[str]:
    """GO keeps other subsets than slims, such as terms not to annotate to. Those are not offered."""
    return [*NAMED_CATEGORIES, *sorted(name for name in view.ontology.subsets if "slim" in name)]


def resolve_categories(view: DatasetView, given: CategorySource) -> Categories:
    source, listed, is_own = _listed(view, given)
    ontology, kept = view.ontology, {}
    dropped: dict[str, list[str]] = {}
    for name, terms in listed.items():
        problems = {term: _problem(view, term) for term in terms}
        for term, problem in problems.items():
            dropped.setdefault(problem, []).append(f"{term} in {name}")
        if live := [ontology.numbers[term] for term, problem in problems.items() if not problem]:
            kept[name] = live
        elif is_own:
            why = a_few(f"{term} is {problem}" for term, problem in problems.items()) or "it lists none"
            raise InputError(f"the category {name!r} has no usable term: {why}", file=source)
    for problem, terms in dropped.items():
        if problem:
            log.warning("%s: dropped %d terms, as each is %s: %s", source, len(terms), problem, a_few(terms))
    if not kept:
        raise InputError("no category has a term of the loaded ontology", file=source)
    owners = np.repeat(np.arange(len(kept)), [len(terms) for terms in kept.values()])
    return Categories(
        source, list(kept), Sets.of_pairs(owners, np.concatenate(list(kept.values())), len(kept))
    )


def _problem(view: DatasetView, term: str) -> str:
    number = view.ontology.numbers.get(term)
    if number is None:
        return "unknown"
    for aspect in view.aspects_of(np.array([number])):
        graph = view.graph(aspect)
        return "" if graph.level[graph.nodes[number]] else "a root"
    return "obsolete"


def _named(view: DatasetView, name: str) -> tuple[str, Mapping[str, Iterable[str]]] | None:
    if name in NAMED_CATEGORIES:
        return name, NAMED_CATEGORIES[name]
    ontology = view.ontology
    for subset, terms in ontology.subsets.items():
        if subset.lower() in (name, f"goslim_{name}"):
            return subset, {ontology.names[term]: [ontology.ids[term]] for term in terms}
    return None


def _listed(view: DatasetView, given: CategorySource) -> tuple[str, Mapping[str, Iterable[str]], bool]:
    """What to call the categories, their GO ids, and whether the user wrote them."""
    if isinstance(given, Mapping):
        return (
            "categories",
            {str(name): [term_id(one) or one for one in words(terms)] for name, terms in given.items()},
            True,
        )
    if isinstance(given, str) and given != "-":
        is_file = Path(given).expanduser().exists()
        if named := _named(view, given.lower()):
            if is_file:
                log.warning(
                    "Using the built-in categories %s. For the file of that name, write ./%s.", given, given
                )
            return *named, False
        if not is_file:
            raise InputError(f"{given!r} is neither a file nor one of {', '.join(category_names(view))}")
    if not isinstance(given, str | PathLike | Upload):
        text = given.to_csv(index=False) if hasattr(given, "to_csv") else "\n".join(map(str, given))
        given = Upload("categories", text.encode())
    from gokin.loader.categories import is_slim, read_categories
    from gokin.loader.opening import read_whole

    upload = read_whole(given)
    return Path(upload.name).name, read_categories(upload), not is_slim(upload)
