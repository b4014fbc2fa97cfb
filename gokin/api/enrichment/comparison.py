"""One enrichment on two releases, and what changed between them."""

from dataclasses import fields
from typing import Any

import numpy as np

from gokin.analytics.enrichment.release_changes import Comparison, Side, Test
from gokin.api.enrichment.study import read_study
from gokin.api.enrichment.term_test import Found, find_in
from gokin.notices import log
from gokin.options.comparison import DiffOptions
from gokin.options.enrichment import EnrichmentOptions, TermTestOptions
from gokin.options.studies import StudyOptions
from gokin.output.result import Result
from gokin.store.views.view import DatasetView
from gokin.vocabulary import ASPECTS


def compare(
    views: list[DatasetView], items: Any, background: Any, reading: StudyOptions, how: DiffOptions
) -> Result:
    options = EnrichmentOptions(**{one.name: getattr(how, one.name) for one in fields(TermTestOptions)})
    found: list[Found] = []
    for view in views:
        log.info(f"In release {view.snapshot.release.number}:")
        # The table is read once, as it may be a pipe.
        study = read_study(view, *((found[0].study,) if found else (items, background, reading)))
        found.append(find_in(study, options, every=True))
    newer = max(views[::-1], key=lambda view: view.snapshot.release.ontology.version).ontology
    before, after = map(_side, views, found)
    comparison = Comparison(before, after, newer)
    symbols = {
        name: view.dataset.symbols[gene] or name
        for view, side in zip(views, (before, after), strict=True)
        for name, gene in side.genes.items()
    }
    if how.genes:
        columns = _gene_columns(comparison, found[1].study.hits, symbols)
    else:
        columns = _term_columns(comparison, how.max_p, symbols, named=found[1].study.named)
    old, new = ({**one.attrs, "max_p": how.max_p} for one in found)
    changed = {
        f"from_{key}": value for key, value in old.items() if new.get(key) != value or key == "release"
    }
    return Result(columns, {**new, **changed})


def _side(view: DatasetView, found: Found) -> Side:
    study, tests = found.study, found.tests
    names, numbers = study.selection.names, study.selection.numbers
    listed = [place for place in study.places.members.tolist() if numbers[place] >= 0]
    keys = zip(tests.lists.tolist(), tests.labels.tolist(), strict=True)
    values = zip(*(one.tolist() for one in (tests.p_adjusted, tests.log_p, *tests.counts)), strict=True)
    return Side(
        view.ontology,
        [view.corpus(aspect) for aspect in view.aspects],
        {names[place]: int(numbers[place]) for place in listed},
        {
            group: [names[place] for place in study.usable[at].tolist()]
            for at, group in enumerate(study.names)
        },
        {
            (study.names[at], view.ontology.ids[term]): Test(*one)
            for (at, term), one in zip(keys, values, strict=True)
        },
    )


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
