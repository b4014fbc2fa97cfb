"""Whether a term or a gene set is about positive (1) or negative (-1) regulation, or neither (0)."""

import re
from collections.abc import Iterable

import numpy as np

from gokin.analytics.arrays import Array, OntologyArrays
from gokin.vocabulary import RELATIONS

_REGULATION = re.compile(r"(positive|negative)[ _]regulat", re.IGNORECASE)


def signs_of_names(names: Iterable[str]) -> Array:
    found = map(_REGULATION.search, names)
    return np.array([0 if one is None else 1 if one[1].lower() == "positive" else -1 for one in found], int)


def signs_of_terms(ontology: OntologyArrays, terms: Array) -> Array:
    """The name decides. Failing that, "inhibition of X" is a kind of negative regulation by its edges."""
    named = signs_of_names(ontology.names[term] for term in terms.tolist())
    positive, negative = (
        _kinds_of(ontology, relation)[terms] for relation in ("positively_regulates", "negatively_regulates")
    )
    return np.where(named != 0, named, positive.astype(int) - negative)


def _kinds_of(ontology: OntologyArrays, relation: str) -> Array:
    """Which terms have the relation to another, themselves or through their is_a ancestors."""
    marked = np.zeros(len(ontology.aspect), bool)
    marked[ontology.child[ontology.relation == RELATIONS.index(relation)]] = True
    is_a = ontology.relation == RELATIONS.index("is_a")
    child, parent = ontology.child[is_a], ontology.parent[is_a]
    while len(reached := child[marked[parent] & ~marked[child]]):
        marked[reached] = True
    return marked
