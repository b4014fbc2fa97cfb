"""Information content from a file: a table that `gokin ic` wrote, or a GAF that is never loaded."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin import progress
from gokin.analytics import information
from gokin.analytics.arrays import Array, OntologyArrays
from gokin.analytics.corpus import Corpus
from gokin.analytics.information import Information
from gokin.errors import InputError, a_few
from gokin.loader.opening import read_chunks, source_name
from gokin.notices import log
from gokin.sources import Source
from gokin.vocabulary import ASPECTS

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.view import DatasetView

_PARTS = 256
_RECORD = np.dtype([("gene", np.uint64), ("term", np.int32)])


class OutsideIC:
    def __init__(self, source: "Source | pd.DataFrame", method: str | None) -> None:
        self._counts: dict[OntologyArrays, dict[str, tuple[Array, int]]] = {}
        self._values: dict[str, float] | None = None
        if hasattr(source, "columns"):
            frame: Any = source
            self.name, self._values = "a table", dict(zip(frame["term"], frame["ic"], strict=True))
        else:
            self.name, self._source = Path(source_name(source)).name, source
            if not _is_gaf(source):
                from gokin.loader.lists import read_ic_table

                self._values = read_ic_table(source)
        if self._values is not None and method not in (None, "annotations"):
            raise InputError(f"--ic {method} has no meaning beside a table that already holds the IC")

    def information(self, view: "DatasetView", aspect: str, method: str) -> Information:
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

    def _from_table(self, view: "DatasetView", aspect: str, given: dict[str, float]) -> Information:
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

    def _count(self, view: "DatasetView", method: str) -> dict[str, tuple[Array, int]]:
        """Rows may come in any order, so they go to temporary files by gene, each counted on its own."""
        graphs = {aspect: view.graph(aspect) for aspect in ASPECTS}
        sums = {aspect: (np.zeros(len(graph)), 0) for aspect, graph in graphs.items()}
        with tempfile.TemporaryDirectory(prefix="gokin-") as folder, progress.task(f"Counting {self.name}"):
            for records in self._records(view):
                parts = (records["gene"] % _PARTS).astype(np.uint8)
                ends = np.cumsum(np.bincount(parts))[:-1]
                for part, some in enumerate(np.split(records[np.argsort(parts, kind="stable")], ends)):
                    with Path(folder, str(part)).open("ab") as file:
                        file.write(some.tobytes())
            for path in Path(folder).iterdir():
                records = np.fromfile(path, _RECORD)
                distinct, genes = np.unique(records["gene"], return_inverse=True)
                for aspect, graph in graphs.items():
                    corpus = Corpus.build(graph, genes, records["term"], len(distinct))
                    counts, total = information.annotation_counts(graph, corpus.genes, method)
                    sums[aspect] = sums[aspect][0] + counts, sums[aspect][1] + total
        return sums

    def _records(self, view: "DatasetView") -> Iterator[Array]:
        import pandas as pd

        from gokin.loader.annotations import stream_gaf

        def mapped(column: Any, convert: Any, kind: type) -> Array:
            coded = column.combine_chunks().dictionary_encode()
            return np.array([convert(one) for one in coded.dictionary.to_pylist()], kind)[
                coded.indices.to_numpy()
            ]

        live = np.r_[~view.ontology.obsolete, False]
        rows = filtered = unmatched = 0
        for batch in stream_gaf(self._source):
            terms = mapped(batch["term"], lambda term: view.ontology.numbers.get(term, -1), int)
            passed = ~batch["negated"].to_numpy()
            passed &= mapped(batch["evidence"], view.filter.accepts_evidence, bool)
            passed &= mapped(batch["qualifier"], view.filter.accepts_qualifier, bool)
            kept = passed & live[terms]
            rows, filtered, unmatched = (
                rows + len(batch),
                filtered + (~passed).sum(),
                unmatched + (passed & ~kept).sum(),
            )
            records = np.empty(kept.sum(), _RECORD)
            records["gene"], records["term"] = pd.util.hash_array(batch["gene"].to_numpy())[kept], terms[kept]
            yield records
        log.info(
            "%s: of %d rows, %d are negated or filtered out, and %d name no live term.",
            *(self.name, rows, filtered, unmatched),
        )


def _is_gaf(source: Source) -> bool:
    start = next(read_chunks(source, None), b"").removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"!") or (
        start.partition(b"\n")[0].count(b"\t") >= 14 and not start.startswith(b"PAR1")
    )
