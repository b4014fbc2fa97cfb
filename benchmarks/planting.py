"""Lists with planted terms, and how many of those an answer recovers."""

from collections.abc import Iterable, Mapping
from random import Random

PLANTED = 5


def planted_list(
    genes_of: Mapping[str, set[str]], genes: list[str], seed: int
) -> tuple[list[str], list[str]]:
    """Terms of 20 to 300 genes, and hits: a gene of theirs is one with chance 0.4, any other with 0.015."""
    random = Random(seed)
    terms = random.sample(sorted(term for term, own in genes_of.items() if 20 <= len(own) <= 300), PLANTED)
    inside = set().union(*(genes_of[term] for term in terms))
    return terms, [gene for gene in genes if random.random() < (0.4 if gene in inside else 0.015)]


def recovered(genes_of: Mapping[str, set[str]], planted: list[str], answers: Iterable[str]) -> float:
    """The share of planted terms with which one of the first answers shares 0.7 of its genes."""
    first = [genes_of[term] for term in list(dict.fromkeys(answers))[:PLANTED]]
    found = (
        any(len(one & genes_of[term]) >= 0.7 * len(one | genes_of[term]) for one in first) for term in planted
    )
    return sum(found) / PLANTED
