"""Information content from a file: a table that `gokin ic` wrote, or a GAF that is never loaded."""

from pathlib import Path
from typing import Any

import numpy as np

from gokin import progress
from gokin.analytics import information
from gokin.analytics.arrays import Array, OntologyArrays
from gokin.analytics.information import Information
from gokin.analytics.pooled_counts import pooled_counts
from gokin.errors import InputError, a_few
from gokin.loader.lists import read_ic_table
from gokin.loader.opening import read_chunks, source_name
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Source
from gokin.spelling import spelled
from gokin.vocabulary import ASPECTS
lazy from gokin.loader.gaf_pairs import pairs_in_parts
lazy from gokin.store.views.view import DatasetView


class OutsideIC:
    def __init__(self, given: Any, method: str | None) -> None:
        """`given` is a source, a DataFrame or a Series, alone or in a `Column`."""
        self._counts: dict[OntologyArrays, dict[str, tuple[Array, int]]] = {}
        self._source = source = given.source if isinstance(given, Column) else given
        is_frame = hasattr(source, "iloc")
        self.name = "a table" if is_frame else Path(source_name(source)).name
        self._values = read_ic_table(given) if is_frame or not _is_gaf(source) else None
        if self._values is not None and method not in (None, "annotations"):
            raise InputError(
                f"{spelled('ic', method)} has no meaning beside a table that already holds the IC",
                option="ic",
            )

    def information(self, view: DatasetView, aspect: str, method: str) -> Information:
        if self._values is not None:
            return self._from_table(view, aspect, self._values)
        if (ontology := view.ontology) not in self._counts:
            self._counts[ontology] = self._count(view, method)
        counts, total = self._counts[ontology][aspect]
        if not total:
            raise InputError(
                f"no {aspect} annotation passes the filters, so this gives no IC", file=self.name
            )
        return information.from_counts(counts, total)

    def _from_table(self, view: DatasetView, aspect: str, given: dict[str, float]) -> Information:
        graph, numbers = view.graph(aspect), view.ontology.numbers
        if unknown := [
            term for term in given if term not in numbers or view.ontology.obsolete[numbers[term]]
        ]:
            log.warning(
                "%s: %d terms are obsolete or not in the ontology: %s",
                self.name,
                len(unknown),
                a_few(unknown),
            )
        terms = np.array([numbers.get(term, -1) for term in given], int)
        nodes, values = np.r_[graph.nodes, -1][terms], np.full(len(graph), np.nan)
        np.fmin.at(values, nodes[nodes >= 0], np.fromiter(given.values(), float)[nodes >= 0])
        if np.isnan(values).all():
            raise InputError(
                f"this holds no {aspect} term; write it with `gokin ic --aspect all`", file=self.name
            )
        found = information.from_values(graph, values)
        if lowered := np.count_nonzero(found.ic < values - 1e-6):
            log.warning(
                "%s: %d terms had a greater IC than a descendant, and take that one's.", self.name, lowered
            )
        return found

    def _count(self, view: DatasetView, method: str) -> dict[str, tuple[Array, int]]:
        graphs = {aspect: view.graph(aspect) for aspect in ASPECTS}
        with progress.task(f"Counting {self.name}"):
            parts = pairs_in_parts(self._source, view.ontology, view.filter, view.all_objects)
            return pooled_counts(graphs, parts, method)


def _is_gaf(source: Source) -> bool:
    start = next(read_chunks(source, None), b"").removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"!") or (
        start.partition(b"\n")[0].count(b"\t") >= 14 and not start.startswith(b"PAR1")
    )
