"""A dataset of one release under one choice of filters, with what is derived from it, built when needed."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np
lazy import pandas as pd

from gokin.analytics import information
from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays
from gokin.analytics.corpus import AnnotationFilter, Corpus, Propagated
from gokin.analytics.information import Information
from gokin.analytics.resolver import GeneResolver
from gokin.analytics.term_graph import TermGraph
from gokin.analytics.workers import Workers
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.methods import INFORMATION
from gokin.output.result import table
from gokin.spelling import spelled
from gokin.store.array_cache import cache_path, cached, keep
from gokin.store.reader import Store
from gokin.store.snapshot import Snapshot, snapshots
from gokin.store.views.provenance import provenance_of
from gokin.vocabulary import ASPECTS


class InformationSource(Protocol):
    """Gives the IC in place of the dataset's own annotations."""

    name: str

    def information(self, view: DatasetView, aspect: str, method: str) -> Information: ...


@dataclass(frozen=True, eq=False)
class DatasetView:
    snapshot: Snapshot
    aspects: tuple[str, ...]
    aspects_chosen: bool  # by the user, and not by default
    filter: AnnotationFilter
    relations: tuple[str, ...]
    ic: str | None
    threads: int | None
    # Where the IC comes from, if not from this dataset alone.
    ic_datasets: tuple[Snapshot, ...]
    ic_file: InformationSource | None
    all_objects: bool
    min_matched: float
    store: Store
    compared: tuple[str, ...] = ()  # the datasets of a comparison between two
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the release's arrays and the settings, and nothing that is derived from them."""
        return type(self), tuple(getattr(self, one.name) for one in fields(self) if one.init)

    @property
    def ontology(self) -> OntologyArrays:
        return self.snapshot.ontology

    @property
    def dataset(self) -> DatasetArrays:
        return self.snapshot.dataset

    @cached_property
    def resolver(self) -> GeneResolver:
        return GeneResolver(self.dataset)

    @cached_property
    def without_evidence(self) -> int:
        """How many annotations a user's choice of evidence cannot judge, as they have no code."""
        codes, chosen = self.dataset.evidence_codes, {*self.filter.evidence, *self.filter.exclude_evidence}
        if "" not in codes or chosen <= {"ND"}:
            return 0
        return int(np.count_nonzero(self.dataset.evidence == codes.index("")))

    def beside(self, name: str) -> list[DatasetView]:
        """This dataset and another one of the same release. By default they pool their IC."""
        both = self.snapshot, *snapshots(self.store, [name], self.snapshot.release)
        shared: dict[str, Any] = {
            "ic_datasets": self.ic_datasets or both,
            "compared": (self.snapshot.name, name),
        }
        return [replace(self, snapshot=one, **shared) for one in both]

    def workers(self) -> Workers:
        return Workers(self.threads)

    def once[T](self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something that follows from this view alone, and keep it."""
        if key not in self._derived:
            self._derived[key] = build()
        return self._derived[key]

    def _kept[T](self, kind: type[T], key: tuple[Any, ...], build: Callable[[], T]) -> T:
        """From the disk, if an earlier command has built it."""
        path = cache_path(kind.__name__, self.ontology.fingerprint, self.relations, *key)
        if (found := cached(kind, path)) is None:
            keep(found := build(), path)
        return found

    def graph(self, aspect: str) -> TermGraph:
        build = partial(TermGraph.build, self.ontology, aspect, self.relations)
        return self.once(("graph", aspect), lambda: self._kept(TermGraph, (aspect,), build))

    def corpus(self, aspect: str, snapshot: Snapshot | None = None) -> Corpus:
        snapshot = snapshot or self.snapshot
        dataset = snapshot.dataset

        def propagate() -> Propagated:
            passed = self.filter.passed(dataset)
            return Propagated.build(
                self.graph(aspect), dataset.gene[passed], dataset.term[passed], len(dataset.ids)
            )

        def build() -> Corpus:
            key = (aspect, dataset.fingerprint, len(dataset.ids), self.filter.verdicts(dataset))
            found = self._kept(Propagated, key, propagate)
            return Corpus(self.graph(aspect), found.direct, found.closed, self.counted(snapshot))

        return self.once(("corpus", aspect, snapshot.name), build)

    def aspects_of(self, terms: Array) -> tuple[str, ...]:
        """The aspects that the live ones of these terms are in. The number -1 is no term."""
        terms = terms[terms >= 0]
        found = self.ontology.aspect[terms[~self.ontology.obsolete[terms]]]
        return tuple(aspect for number, aspect in enumerate(ASPECTS) if number in found)

    def nodes(self, aspect: str, terms: Array) -> Array:
        """Each term's node in the aspect's graph, or -1."""
        return np.where(terms >= 0, self.graph(aspect).nodes[terms], -1)

    def annotated(self, aspects: tuple[str, ...] | None = None) -> Array:
        """Which genes have a term in any of the aspects."""
        return np.any([self.corpus(aspect).genes.sizes > 0 for aspect in aspects or self.aspects], axis=0)

    def counted(self, snapshot: Snapshot | None = None) -> Array:
        """Which of a dataset's objects count as genes, in the IC and wherever no list names them."""
        dataset = (snapshot or self.snapshot).dataset
        return np.ones(len(dataset.ids), bool) if self.all_objects else dataset.is_gene

    def population(self, aspects: tuple[str, ...] | None = None) -> Array:
        """The numbers of "all genes", the default background: objects that count, and have a term."""
        return np.flatnonzero(self.annotated(aspects) & self.counted())

    def all_terms(self) -> Array:
        return np.sort(np.concatenate([self.graph(aspect).terms for aspect in self.aspects]))

    def term_counts(self) -> Array:
        return np.sum([self.corpus(aspect).genes.sizes for aspect in self.aspects], axis=0)

    def rivals(self, names: list[str], least: int) -> dict[str, int]:
        """The other datasets that match so many of the names in their exact case, best first."""
        release = self.snapshot.release
        others = [name for name in release.datasets if name != self.snapshot.name]
        found = snapshots(self.store, others, release) if others and len(names) >= least else ()
        counts = Counter({one.name: len(GeneResolver(one.dataset).symbols_of(names)) for one in found})
        return {name: count for name, count in counts.most_common() if count >= least}

    @property
    def _has_outside_ic(self) -> bool:
        return self.ic_file is not None or len(self.ic_datasets) == 1

    def ic_method(self, measure: str | None = None) -> str:
        return self.ic or (
            "universal" if measure == "universal" and not self._has_outside_ic else "annotations"
        )

    def information(self, aspect: str, method: str) -> Information:
        def build() -> Information:
            graph = self.graph(aspect)
            if not INFORMATION[method].uses_annotations:
                return information.from_structure(graph, method)
            if self.ic_file is not None:
                return self.ic_file.information(self, aspect, method)
            corpora = [self.corpus(aspect, snapshot) for snapshot in self.ic_datasets or [self.snapshot]]
            counts, totals = zip(
                *(information.annotation_counts(graph, one.counted_genes, method) for one in corpora),
                strict=True,
            )
            if not sum(totals):
                raise InputError(
                    f"{self.ic_source} has no {aspect} annotation that passes the filters, so no IC; "
                    f"choose another {spelled('aspect')} or {spelled('evidence')}, "
                    f"or {spelled('ic', 'descendants')}"
                )
            return information.from_counts(np.sum(counts, axis=0), sum(totals))

        return self.once(("information", aspect, method), build)

    def information_of(self, terms: Array) -> tuple[Array, Array, dict[str, Any]]:
        """Each term's IC and count, or NaN, and the settings that describe them."""
        method, (ic, counts), used = self.ic_method(), np.full((2, len(terms)), np.nan), {}
        for aspect in self.aspects_of(terms):
            nodes, found = self.nodes(aspect, terms), self.information(aspect, method)
            used[aspect] = nodes[nodes >= 0]
            ic[nodes >= 0], counts[nodes >= 0] = found.ic[used[aspect]], found.counts[used[aspect]]
        return ic, counts, {**self.ic_settings(method, used), "aspect": list(used)}

    @property
    def ic_source(self) -> str:
        return (
            self.ic_file.name
            if self.ic_file
            else " and ".join(one.name for one in self.ic_datasets or [self.snapshot])
        )

    def expect_no_ic(self, method: str) -> None:
        """For a method that uses no information content."""
        if self.ic not in (None, "annotations"):
            raise InputError(
                f"{spelled('ic')} has no meaning with {method}, which uses no information content; "
                "leave it out, or choose another method, such as lin",
                option="ic",
            )
        if self._has_outside_ic:
            log.warning(f"{spelled('ic_from')} has no effect on {method}, which uses no information content.")

    def provenance(self, **settings: Any) -> dict[str, Any]:
        release, name = self.snapshot.release, self.snapshot.name
        record = release.datasets[name]
        datasets = name, *self.compared, *(one.name for one in self.ic_datasets)
        return {
            **provenance_of(release, datasets, record.origin.published),
            "dataset": name,
            "dataset_date": record.date,
            "dataset_hash": record.hash,
            "aspect": list(self.aspects),
            "relations": list(self.relations),
            "evidence": list(self.filter.evidence),
            "exclude_evidence": list(self.filter.exclude_evidence),
            "exclude_qualifiers": list(self.filter.exclude_qualifiers),
            **({} if self.dataset.is_gene.all() else {"all_objects": self.all_objects}),
            **({"without_evidence": self.without_evidence} if self.without_evidence else {}),
            **settings,
        }

    def frame(self, columns: Mapping[str, Any], /, **settings: Any) -> pd.DataFrame:
        """A result that says what produced it."""
        return table(columns, self.provenance(**settings))

    def ic_settings(self, method: str, nodes: Mapping[str, Array]) -> dict[str, Any]:
        """Say where the IC came from, and name those of each aspect's nodes that it had no count for."""
        settings: dict[str, Any] = {"ic": method}
        if INFORMATION[method].uses_annotations:
            settings["ic_from"] = self.ic_source
        digest, unseen = hashlib.sha256(), []
        for aspect, used in nodes.items():
            found = self.information(aspect, method)
            terms = self.graph(aspect).terms[np.unique(used[found.unseen[used]])]
            unseen += [self.ontology.ids[term] for term in terms]
            if self.ic_file:
                digest.update(found.ic.tobytes())
        if self.ic_file:
            settings["ic_hash"] = digest.hexdigest()
        if unseen:
            settings["unannotated_terms"] = " ".join(unseen)
            log.warning(
                "%s terms have no annotation in %s, and take the greatest IC: %s",
                *(f"{len(unseen):,}", self.ic_source, a_few(unseen)),
            )
        return settings
