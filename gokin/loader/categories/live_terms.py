"""From a name, a file or a mapping to categories of terms that the loaded ontology can use."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import OntologyArrays, Sets
from gokin.errors import InputError, a_few
from gokin.loader.categories.builtin import category_names, named_categories
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Source, Upload
from gokin.vocabulary import term_id, words
lazy from gokin.loader.categories.files import is_slim, read_categories
lazy from gokin.loader.opening import read_whole

# The name of a set or of a slim, a file, {category: GO ids}, or a table or list as a file would hold it.
type CategorySource = Source | Column | Mapping[str, Iterable[str]] | pd.DataFrame | Iterable[str]
UNNAMED = "categories"


@dataclass(frozen=True, eq=False)
class Categories:
    source: str
    names: list[str]
    terms: Sets  # each category's, by their numbers in the ontology

    def labelled(self, pairs: list[tuple[str, str]]) -> list[list[str]]:
        """Each category's genes, from pairs of a gene and a label, which may be empty."""
        genes: dict[str, list[str]] = {name.casefold(): [] for name in self.names}
        if strange := dict.fromkeys(label for _, label in pairs if label and label.casefold() not in genes):
            raise InputError(f"the labels {a_few(strange)} are not categories: {a_few(self.names, 30)}")
        for gene, label in pairs:
            if label:
                genes[label.casefold()].append(gene)
        return [genes[name.casefold()] for name in self.names]


def resolve_categories(ontology: OntologyArrays, given: CategorySource) -> Categories:
    """Terms that cannot be used are dropped with a notice. A user's own category must keep at least one."""
    source, listed, is_own = _listed(ontology, given)
    has_parent = np.bincount(ontology.child, minlength=len(ontology.ids)) > 0

    def problem_of(term: str) -> str:
        if (number := ontology.numbers.get(term)) is None:
            return "unknown"
        return "obsolete" if ontology.obsolete[number] else "" if has_parent[number] else "a root"

    kept: dict[str, list[int]] = {}
    dropped: dict[str, list[str]] = {}
    for name, terms in listed.items():
        problems = {term: problem_of(term) for term in terms}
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


def _listed(ontology: OntologyArrays, given: CategorySource) -> tuple[str, Mapping[str, Iterable[str]], bool]:
    """What to call the categories, their GO ids, and whether the user wrote them."""
    if isinstance(given, Mapping):
        listed = {str(name): [term_id(one) or one for one in words(terms)] for name, terms in given.items()}
        return UNNAMED, listed, True
    if isinstance(given, str) and given != "-":
        is_file = Path(given).expanduser().exists()
        if named := named_categories(ontology, given):
            if is_file:
                log.warning(
                    "Using the built-in categories %s. For the file of that name, write ./%s.", given, given
                )
            return *named, False
        if not is_file:
            raise InputError(f"{given!r} is neither a file nor one of {', '.join(category_names(ontology))}")
    chosen = given if isinstance(given, Column) else Column(given)
    if hasattr(source := chosen.source, "iloc"):
        return UNNAMED, read_categories(chosen), True
    if not isinstance(source, str | PathLike | Upload):
        source = Upload(UNNAMED, "\n".join(map(str, source)).encode())
    upload = read_whole(source)
    return Path(upload.name).name, read_categories(replace(chosen, source=upload)), not is_slim(upload)
