"""What changed in an enrichment between two releases, for each term or for each gene."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.release_changes import Comparison
from gokin.options.comparison import DiffOptions
from gokin.output.result import Result
from gokin.vocabulary import ASPECTS


def change_table(
    comparison: Comparison, lists: GeneLists, how: DiffOptions, old: Mapping[str, Any], new: Mapping[str, Any]
) -> Result:
    """It has the `new` settings, and those `old` ones that differ."""
    symbols = {**comparison.before.symbols, **comparison.after.symbols}
    if how.genes:
        columns = _gene_columns(comparison, lists.hits, symbols)
    else:
        columns = _term_columns(comparison, how.max_p, symbols, named=lists.named)
    changed = {f"from_{key}": one for key, one in old.items() if new.get(key) != one or key == "release"}
    return Result(columns, {**new, **changed})


def _described(comparison: Comparison, terms: list[str]) -> tuple[list[str], list[str]]:
    """Each term's name and aspect, from the last release in which it is live."""
    names, aspects = [], []
    for term in terms:
        ontology = (comparison.after if term in comparison.after.live else comparison.before).ontology
        names.append(ontology.names[ontology.numbers[term]] if term else "")
        aspects.append(list(ASPECTS)[ontology.aspect[ontology.numbers[term]]] if term else "")
    return names, aspects


def _term_columns(
    comparison: Comparison, max_p: float, symbols: dict[str, str], *, named: bool
) -> dict[str, Any]:
    rows = comparison.term_changes(max_p, symbols.__getitem__)
    terms = [row.term for row in rows]
    names, aspects = _described(comparison, terms)
    tests = {"from": [row.before for row in rows], "to": [row.after for row in rows]}

    def numbers(column: str, field: str) -> dict[str, Any]:
        return {
            f"{column}_{end}": np.array([getattr(test, field, np.nan) for test in some], float)
            for end, some in tests.items()
        }

    changed = {"gained": [row.gained for row in rows], "lost": [row.lost for row in rows]}
    return {
        "term": terms,
        "name": names,
        **({"list": [row.list for row in rows]} if named else {}),
        "change": [row.change for row in rows],
        **numbers("p_adjusted", "p_adjusted"),
        "reason": [row.reason for row in rows],
        "aspect": aspects,
        **numbers("study_count", "study"),
        **numbers("background_count", "background"),
        **{f"genes_{way}": ["|".join(one) for one in some] for way, some in changed.items()},
        **{
            f"symbols_{way}": ["|".join(symbols[gene] for gene in one) for one in some]
            for way, some in changed.items()
        },
    }


def _gene_columns(comparison: Comparison, names: list[str], symbols: dict[str, str]) -> dict[str, Any]:
    """A name keeps a row even if nothing changed for it."""
    rows = [
        (name, *change)
        for name in names
        for change in list(comparison.gene_changes(name)) or [("", "none" if name in symbols else "no match")]
    ]
    genes, terms, changes = ([row[place] for row in rows] for place in range(3))
    term_names, aspects = _described(comparison, terms)
    merged = [comparison.identity(term) if change == "merged" else "" for _, term, change in rows]
    return {
        "gene": genes,
        "symbol": [symbols.get(gene, "") for gene in genes],
        "change": changes,
        "term": terms,
        "name": term_names,
        "aspect": aspects,
        "merged_into": merged,
    }
