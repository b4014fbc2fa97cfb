"""Look-ups that a release's stored sources answer, because the graph does not hold it, or not all of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gokin.notices import log
from gokin.queries.terms import GRAPH_COLUMNS, Questions, Row
from gokin.store.graph_tables import ANNOTATIONS, EDGES, GENES, REMARKS, TERMS, Graph
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.reader import LostSourceError, Reader, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.reading import ReleaseReader
from gokin.store.snapshot import release_graph


def read_current[T](store: Store, fetch: Callable[[Questions], T]) -> T:
    """Ask the graph about terms. The reader's release has any edit that another tool made to them."""

    def from_graph(reader: Reader) -> T:
        reader.release = ReleaseReader(store).held_by(reader, ())
        return fetch(reader)

    return store.read(from_graph)


def read_release[T](
    store: Store, release: Release, fetch: Callable[[Questions], T], datasets: Sequence[str]
) -> T:
    """Call `fetch` on the graph while that holds the release, and otherwise on its stored sources.

    `datasets` are those that it asks about.
    """

    def from_graph(reader: Reader) -> list[T]:
        is_recorded = reader.release.stamp == release.stamp
        holds = is_recorded and ReleaseReader(store).held_by(reader, datasets).stamp == release.stamp
        return [fetch(reader)] if holds else []

    found = store.read(from_graph)
    return found[0] if found else fetch(KeptReader(store, release))


def obsolete_remarks(store: Store, release: Release) -> dict[str, Row]:
    """Each obsolete term's `comment` and `consider`, by its id. The graph holds neither."""
    try:
        return _remarks(KeptReader(store, release))
    except LostSourceError:
        log.warning("The ontology's stored source is lost, and with it GO's remarks on obsolete terms.")
        return {}


class KeptReader:
    """Each method answers as the Cypher statement of its name does."""

    def __init__(self, store: Store, release: Release) -> None:
        self.store, self.release = store, release

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KeptReader) and self.release.stamp == other.release.stamp

    def __hash__(self) -> int:
        return hash(self.release.stamp)

    def table(self, name: str, /, **values: Any) -> pa.Table:
        return getattr(self, name)(**values)

    def rows(self, name: str, /, **values: Any) -> list[Row]:
        return self.table(name, **values).to_pylist()

    @property
    def _terms(self) -> pa.Table:
        return _part(self, ONTOLOGY)[TERMS].rename_columns({"id": "term"}).select(GRAPH_COLUMNS)

    def term(self, id: str) -> pa.Table:
        return self._terms.filter(pc.field("term") == id)

    def primary_term(self, id: str) -> pa.Table:
        secondary = self._terms["alt_ids"].combine_chunks()
        owners = pc.list_parent_indices(secondary).filter(pc.equal(secondary.flatten(), id))
        return pa.table({"id": self._terms["term"].take(owners)})

    def term_names(self, start: str, ending: str) -> pa.Table:
        names = pc.utf8_lower(self._terms["name"])
        holds = pc.or_(pc.match_substring(names, start), pc.match_substring(names, ending))
        return pa.table({"name": names.filter(holds)})

    def search_terms(self, phrase: str, words: list[str], longest: str) -> pa.Table:
        terms = self._terms
        ids, names, obsolete = (terms[column].to_pylist() for column in ("term", "name", "obsolete"))
        synonyms = terms["synonyms"].combine_chunks()
        places: dict[int, int] = {}
        wordings = [
            (names, range(len(terms))),
            (synonyms.flatten().to_pylist(), pc.list_parent_indices(synonyms).to_pylist()),
        ]
        for is_synonym, (texts, rows) in enumerate(wordings):
            for text, row in zip(map(str.lower, texts), rows, strict=True):
                if longest in text and all(word in text for word in words):
                    place = (0 if text == phrase else 2 if phrase in text else 4) + is_synonym
                    places[row] = min(place, places.get(row, place))
        best = sorted(places, key=lambda row: (obsolete[row], places[row], len(names[row]), ids[row]))
        return terms.take(pa.array(best, pa.int64()))

    def ancestors(self, id: str, relations: str) -> pa.Table:
        return self._reached(id, relations, "source", "target")

    def descendants(self, id: str, relations: str) -> pa.Table:
        return self._reached(id, relations, "target", "source")

    def _reached(self, origin: str, relations: str, start: str, end: str) -> pa.Table:
        edges = _part(self, ONTOLOGY)[EDGES].filter(pc.field("type").isin(relations.split("|")))
        onward = defaultdict(list)
        for here, there in zip(edges[start].to_pylist(), edges[end].to_pylist(), strict=True):
            onward[here].append(there)
        distances, queue = {origin: 0}, [origin]
        for here in queue:
            for there in onward[here]:
                if there not in distances:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        found = pa.table({"term": list(distances), "distance": list(distances.values())})
        named = found.join(self._terms.select(["term", "name"]), "term")
        return named.sort_by([("distance", "ascending"), ("term", "ascending")])

    def gene_annotations(self, type: str, genes: list[str], aspects: list[str]) -> pa.Table:
        dataset = genes[0].partition(":")[0] if genes else next(iter(self.release.datasets))
        found = self._annotations(dataset, type, pc.field("source").isin(pa.array(genes, pa.string())))
        return found.filter(pc.field("aspect").isin(aspects))

    def dataset_annotations(self, type: str, dataset: str, aspects: list[str]) -> pa.Table:
        return self._annotations(dataset, type, pc.scalar(True)).filter(pc.field("aspect").isin(aspects))

    def term_annotations(self, type: str, id: str, dataset: str, relations: str) -> pa.Table:
        below = self.descendants(id, relations)["term"].combine_chunks()
        return self._annotations(dataset, type, pc.field("target").isin(below))

    def _annotations(self, dataset: str, kind: str, wanted: pc.Expression) -> pa.Table:
        part, terms = _part(self, dataset), self._terms
        found = part[ANNOTATIONS].filter(wanted & (pc.field("type") == kind))
        gene = pc.index_in(found["source"], part[GENES]["gokin_key"].combine_chunks())
        term = pc.index_in(found["target"], terms["term"].combine_chunks())
        return pa.table(
            {column: part[GENES][column].take(gene) for column in ("id", "symbol")}
            | {column: terms[column].take(term) for column in ("term", "name", "aspect", "obsolete")}
            | {column: found[column] for column in ("evidence", "qualifier", "references")}
        )


@lru_cache(maxsize=4)
def _remarks(reader: KeptReader) -> dict[str, Row]:
    terms = Archive(reader.store).table(reader.release.ontology, "terms").filter(pc.field("obsolete"))
    return dict(zip(terms["id"].to_pylist(), terms.select(REMARKS).to_pylist(), strict=True))


@lru_cache(maxsize=4)
def _part(reader: KeptReader, part: str) -> Graph:
    """A server looks up in one release again and again."""
    return release_graph(reader.store, reader.release, part)
