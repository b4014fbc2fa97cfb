"""Tables about given terms: their information content, the graph above them, and their themes."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from gokin.analytics.arrays import Array, OntologyArrays, looked_up
from gokin.analytics.enrichment.reported_terms import ReportedTerms
from gokin.analytics.matched_names import Selection
from gokin.analytics.resolver import GeneResolver
from gokin.analytics.term_graph import TermGraph
from gokin.output.enrichment_tables import theme_columns
from gokin.vocabulary import RELATIONS


def ic_columns(
    ontology: OntologyArrays, terms: Array, ic: Array, counts: Array, given: Selection | None
) -> dict[str, Any]:
    """A name that means no term stays as it was typed."""
    named = ontology.columns(terms)
    columns = {**named, "ic": ic, "count": pd.array(counts, "Int64"), "aspect": ontology.aspect_names(terms)}
    if given is None:
        return columns
    ids = [one or name for one, name in zip(named["term"], given.names, strict=True)]
    return columns | {"term": ids, "typed": given.names, "status": given.status}


def graph_columns(ontology: OntologyArrays, graphs: Iterable[TermGraph], given: Array) -> dict[str, Any]:
    child, parent, relation = np.hstack([np.empty((3, 0), int), *(one.edges_above(given) for one in graphs)])
    return {
        **ontology.columns(child),
        "parent": looked_up(ontology.ids, parent),
        "relation": looked_up(list(RELATIONS), relation),
        "given": np.isin(child, given),
    }


def summary_columns(reported: ReportedTerms, resolver: GeneResolver) -> dict[str, Any]:
    """Another tool's terms under their themes, with those of its columns that it has."""
    found, go, themes = reported.found, reported.go, reported.themes()
    rows, numbers = themes.order, {"nes": found.nes, "p_value": found.p, "p_adjusted": found.adjusted}
    columns = {
        **go.named(reported.terms[rows]),
        **({} if found.lists is None else {"list": looked_up(found.lists, rows)}),
        "aspect": go.aspects(reported.terms[rows]),
        **{column: values[rows] for column, values in numbers.items() if values is not None},
        **theme_columns(go, themes),
    }
    if found.genes is None:
        return {name: one for name, one in columns.items() if name != "further_hits"}
    each = [found.genes[row] for row in rows]
    symbols = resolver.symbols_of(chain.from_iterable(each))
    shown = ["|".join([symbols.get(name) or name for name in names]) for names in each]
    return columns | {"genes": list(map("|".join, each)), "symbols": shown}
