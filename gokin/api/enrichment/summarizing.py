"""Themes of another tool's table of terms."""

from typing import Any

import pandas as pd

from gokin.analytics.enrichment.reported_terms import ReportedTerms
from gokin.api.selection import select_terms
from gokin.loader.lists.items import name_rows, read_items
from gokin.loader.studies.term_results import read_term_results, wanted_rows
from gokin.notices import log
from gokin.options.themes import SummaryOptions
from gokin.output.term_tables import summary_columns
from gokin.store.views.tested_sets import go_terms
from gokin.store.views.view import DatasetView


def summarize(view: DatasetView, items: Any, aspects: tuple[str, ...], how: SummaryOptions) -> pd.DataFrame:
    headers = how.p_column, how.genes_column, how.group_column
    named = name_rows(view.resolver, read_items(view.resolver, how.of(items), "term", headers), "term")
    selection = select_terms(view, named)
    found, terms = read_term_results(named.table, named.columns[0], how), selection.scorable_of(named.names)
    kept = wanted_rows(named.table.file, found, view.ontology, terms, aspects, how.max_p)
    present = view.aspects_of(terms[kept])
    reported = ReportedTerms(found, terms, kept, go_terms(view, present), how)
    columns, above = summary_columns(reported, view.resolver), reported.above
    count = sum(map(str.__eq__, columns["term"], columns["representative"], strict=True))
    by = "the genes that they explain" if above is None else f"a similarity of {above:g}"
    log.info(f"{named.table.file}: {len(columns['term']):,} terms are in {count:,} themes, by {by}.")
    settings = {"aspect": list(present), "max_p": how.max_p, "reduce": True, "reduce_above": above}
    return view.frame(columns, **selection.settings, **found.settings, **settings)
