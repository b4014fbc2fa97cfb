"""A dataset, open for analysis. Each method imports what it needs, which keeps commands quick to start."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from gokin.analytics.corpus import AnnotationFilter
from gokin.analytics.methods import INFORMATION
from gokin.api import lookups, similarity
from gokin.api.analysis import Analysis, log, table
from gokin.api.matrix import Matrix
from gokin.api.scoring import Items, Scoring, ScoringOptions
from gokin.api.selection import read_names, select
from gokin.errors import InputError, choose
from gokin.queries.snapshot import snapshots
from gokin.queries.store import Store
from gokin.sources import Source
from gokin.vocabulary import parse_aspects, parse_relations

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.categorizer import Categorizer
    from gokin.api.category_terms import CategorySource
    from gokin.api.clusters import Clustering

Words: TypeAlias = str | Iterable[str]
# A file or a table of items and their groups, {group: items} or {item: group}.
Groups: TypeAlias = "Source | pd.DataFrame | Mapping[str, Any]"
GeneSets: TypeAlias = Source | Mapping[str, Iterable[str]]


class Dataset:
    """One dataset under one choice of aspect, evidence, relations and IC. Open it with `Database.dataset`.

    It keeps the release that it was opened on, and threads may share it. A list of genes or terms is any
    iterable of names, or the path of a file. Every result's `attrs` say what produced it.
    """

    def __init__(self, store: Store, analysis: Analysis) -> None:
        self._store = store
        self._analysis = analysis

    @classmethod
    def open(
        cls,
        store: Store,
        name: str | None,
        *,
        aspect: Words,
        evidence: Words | None,
        exclude_evidence: Words | None,
        exclude_qualifiers: Words | None,
        relations: Words | None,
        ic: str | None,
        ic_from: "Source | pd.DataFrame | None",
        threads: int | None,
    ) -> "Dataset":
        aspects, followed = parse_aspects(aspect), parse_relations(relations)
        method = None if ic is None else choose("IC", ic, INFORMATION)
        if threads is not None and not 1 <= threads <= 1024:
            raise InputError("--threads must lie between 1 and 1024")
        names, ic_file = [name], None
        if ic_from is not None and method and not INFORMATION[method].uses_annotations:
            raise InputError(f"--ic {method} needs no corpus; --ic-from goes with annotations or genes")
        if isinstance(ic_from, str) and ic_from in (
            known := store.read(lambda reader: reader.release.datasets)
        ):
            names.append(ic_from)
        elif isinstance(ic_from, str) and not Path(ic_from).expanduser().is_file():
            raise InputError(
                f"--ic-from {ic_from} is neither a file nor one of the datasets {', '.join(known)}"
            )
        elif ic_from is not None:
            from gokin.api.outside_ic import OutsideIC

            ic_file = OutsideIC(ic_from, method)
        own, *others = snapshots(store, names)
        accepted = AnnotationFilter.parse(own.dataset, evidence, exclude_evidence, exclude_qualifiers)
        analysis = Analysis(own, aspects, accepted, followed, method, threads, tuple(others), ic_file)
        if uncoded := analysis.without_evidence:
            fate = "left out" if accepted.evidence else "kept"
            log.warning(
                "%s annotations of %s have no evidence code, and are %s.", f"{uncoded:,}", own.name, fate
            )
        return cls(store, analysis)

    def __repr__(self) -> str:
        return f"<gokin.Dataset {self.name}, {'+'.join(self._analysis.aspects)}>"

    @property
    def name(self) -> str:
        return self._analysis.snapshot.name

    @property
    def attrs(self) -> dict[str, Any]:
        """The release and the settings."""
        return self._analysis.provenance()

    def _now(self, *more: str) -> list[Analysis]:
        """This dataset and others, all from the current release. By default they pool their IC."""
        old = self._analysis
        found = snapshots(self._store, [self.name, *more, *(one.name for one in old.ic_datasets)])
        wanted, given = found[: 1 + len(more)], found[1 + len(more) :]
        return [
            replace(old, snapshot=one, ic_datasets=tuple(given or (wanted if more else ()))) for one in wanted
        ]

    def _sides(self, against: str | None) -> tuple[Analysis, Analysis | None]:
        if against is None or against == self.name:
            return self._analysis, None
        own, other = self._now(against)
        return own, other

    def read(self, items: Items, kind: Literal["gene", "term"] | None = None) -> list[str]:
        """The names in a list, as typed. The `kind` helps to find their column in a table."""
        return read_names(self._analysis, items, kind)

    def genes(self, genes: "Items | None" = None, *, title: str = "Genes") -> "pd.DataFrame":
        """Account for every name: what it matched and how, or why it cannot be used.

        With no list, this gives every gene that has terms. Notices call the list by its `title`.
        """
        return lookups.gene_account(self._analysis, genes, title)

    def annotations(self, items: Items, *, negated: bool = False) -> "pd.DataFrame":
        """The current release's annotations of genes or, given GO ids, those at or below each term."""
        from gokin.api.annotations import ReleaseChangedError, annotation_table

        analysis, names = self._analysis, self.read(items)
        while True:
            try:
                return annotation_table(self._store, analysis, select(analysis, names), negated)
            except ReleaseChangedError:
                [analysis] = self._now()

    def ic(self, terms: "Items | None" = None) -> "pd.DataFrame":
        """The information content of the terms, or of every term of the aspects."""
        return lookups.ic_table(self._analysis, terms)

    def term_graph(self, terms: Items) -> "pd.DataFrame":
        """The graph above the terms: a row for each term and parent. A root has an empty parent."""
        return lookups.graph_above(self._analysis, terms)

    def term_matrix(
        self, terms: Items, others: "Items | None" = None, **scoring: Unpack[ScoringOptions]
    ) -> Matrix:
        """Like `term_similarity`, but not yet computed, so that it can stream to a file."""
        return similarity.term_matrix(self._analysis, terms, others, Scoring.parse("term", **scoring))

    def term_similarity(
        self, terms: Items, others: "Items | None" = None, **scoring: Unpack[ScoringOptions]
    ) -> "pd.DataFrame":
        """Every term against every other, or against `others`. Terms of different aspects give NaN."""
        return self.term_matrix(terms, others, **scoring).to_frame()

    def gene_matrix(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        against: str | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> Matrix:
        """Like `gene_similarity`, but not yet computed, so that it can stream to a file."""
        chosen, (own, other) = Scoring.parse("gene", **scoring), self._sides(against)
        return similarity.gene_matrix(own, genes, others, other, chosen)

    def gene_similarity(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        against: str | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> "pd.DataFrame":
        """Every gene against every other, or against `others`. A gene that cannot be scored gives NaN.

        With no `genes`, the rows are all that have terms. `against` names another dataset for the columns.
        """
        return self.gene_matrix(genes, others, against=against, **scoring).to_frame()

    def pair_similarity(
        self,
        pairs: "Source | pd.DataFrame | Iterable[tuple[str, str]]",
        *,
        against: str | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> "pd.DataFrame":
        """One score for each pair of genes, in the order given."""
        chosen, (own, other) = Scoring.parse("gene", **scoring), self._sides(against)
        return similarity.pair_table(own, pairs, other, chosen)

    def set_matrix(
        self, sets: GeneSets, others: GeneSets | None = None, **scoring: Unpack[ScoringOptions]
    ) -> Matrix:
        """Like `set_similarity`, but not yet computed, so that it can stream to a file."""
        return similarity.set_matrix(self._analysis, sets, others, Scoring.parse("gene", **scoring))

    def set_similarity(
        self, sets: GeneSets, others: GeneSets | None = None, **scoring: Unpack[ScoringOptions]
    ) -> "pd.DataFrame":
        """Between gene sets, from a GMT file or {name: genes}. A set has all its members' terms."""
        return self.set_matrix(sets, others, **scoring).to_frame()

    def explain(
        self, a: str, b: str, *, against: str | None = None, **scoring: Unpack[ScoringOptions]
    ) -> "pd.DataFrame":
        """The matched terms of two genes, with ancestors and evidence. `attrs["score"]` is the genes' own."""
        from gokin.api.explanation import explain

        own, other = self._sides(against)
        return explain(own, a, other or own, b, Scoring.parse("gene", **scoring))

    def features(
        self, genes: "Items | None" = None, *, components: bool = False, **scoring: Unpack[ScoringOptions]
    ) -> "pd.DataFrame":
        """Each gene's similarities to the prototypes or, with `components`, their principal components."""
        if scoring.get("combine") not in (None, "prototypes"):
            raise InputError("features come from prototypes; choose how with --prototype-combine")
        scoring["combine"] = "prototypes"
        return similarity.feature_table(self._analysis, genes, components, Scoring.parse("gene", **scoring))

    def neighbours(
        self,
        genes: "Items | None" = None,
        *,
        top: int = 10,
        against: str | None = None,
        write: bool = False,
        scheduler: str | None = None,
        tile_size: int | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> "pd.DataFrame":
        """The `top` most similar other genes of each gene, or of all. Ties go to the lower id.

        `write` stores them as SIMILAR_TO relationships. `scheduler` is the address of a Dask cluster.
        """
        from gokin.api.neighbours import neighbour_table, store_neighbours

        chosen, (own, other) = Scoring.parse("gene", **scoring), self._sides(against)
        if write and other:
            raise InputError("--write stores neighbours within one dataset; leave --against out")
        found = neighbour_table(own, genes, top, other, scheduler, tile_size, chosen)
        if write:
            store_neighbours(self._store, own, found)
        return found

    def clustering(
        self,
        items: Items,
        *,
        k: int | str | None = None,
        height: float | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> "Clustering":
        """Cluster genes or terms by Ward's method. Cut into `k`, at a `height`, or with k="silhouette"."""
        from gokin.api.clusters import cluster

        return cluster(self._analysis, items, k, height, scoring)

    def cluster(
        self,
        items: Items,
        *,
        k: int | str | None = None,
        height: float | None = None,
        **scoring: Unpack[ScoringOptions],
    ) -> "pd.DataFrame":
        """The members of `clustering`: each name with its cluster, label and silhouette."""
        return self.clustering(items, k=k, height=height, **scoring).members

    def evaluation(self, groups: Groups, **scoring: Unpack[ScoringOptions]) -> "Clustering":
        """Measure how well given groups of genes or terms hold together in GO."""
        from gokin.api.clusters import evaluate

        return evaluate(self._analysis, groups, scoring)

    def evaluate(self, groups: Groups, **scoring: Unpack[ScoringOptions]) -> "pd.DataFrame":
        """The summary of `evaluation`: each group's size, median, MAD, silhouette, medoid and terms."""
        return self.evaluation(groups, **scoring).summary

    def category_names(self) -> list[str]:
        """The sets of categories, and the loaded ontology's slims, that can be asked for by name."""
        from gokin.api.category_terms import category_names

        return category_names(self._analysis)

    def categorizer(
        self,
        categories: "CategorySource",
        *,
        measure: str = "hrss",
        threshold: float | str | None = None,
        single: bool = False,
    ) -> "Categorizer":
        """Fix categories, from a name, a file, a table or {category: GO ids}, and the rule for placing genes.

        `measure` may also be "slim", for plain mapping. `threshold` is 0.3 for hrss, and otherwise, or
        with "auto", worked out from the dataset. `single` keeps only each gene's best, with ties.
        """
        from gokin.api.categorizer import Categorizer

        return Categorizer.build(self._analysis, categories, measure, threshold, single)

    def categorize(
        self,
        genes: "Items | None",
        categories: "CategorySource",
        *,
        measure: str = "hrss",
        threshold: float | str | None = None,
        single: bool = False,
    ) -> "pd.DataFrame":
        """One row a gene and category. `categorizer` also gives sizes, enrichment and accuracy."""
        return self.categorizer(categories, measure=measure, threshold=threshold, single=single).categorize(
            genes
        )

    def threshold(self, measure: str = "hrss") -> "pd.DataFrame":
        """The category threshold for a measure: the mean score of ancestor–descendant pairs, plus 1.67 SD."""
        from gokin.api.categorizer import bounded_measure, lineage_threshold

        analysis, measure = self._analysis, bounded_measure(measure)
        found = lineage_threshold(analysis, analysis.aspects, measure)
        attrs = analysis.provenance(**analysis.ic_settings(analysis.ic_method(measure), {}))
        return table({**found, "measure": [measure]}, attrs)

    def groups(self, groups: Groups) -> dict[str, list[str]]:
        """Read a grouping as {group: names}, which `enrich` and `set_similarity` accept."""
        from gokin.api.enrichment import grouped

        return grouped(self._analysis, groups)

    def enrich(
        self,
        genes: "Items | Mapping[str, Items]",
        background: "Items | None" = None,
        *,
        test: str = "hypergeometric",
        correction: str = "bh",
        direction: str = "enriched",
        min_genes: int = 5,
        max_genes: int | None = None,
        max_p: float | None = None,
        reduce: bool = False,
        reduce_above: float | None = None,
    ) -> "pd.DataFrame":
        """Test terms in one list, in each of {name: list}, or in each cluster that `cluster` gave.

        Terms with `min_genes` to `max_genes` background genes are tested. Those that the list hits, or for
        depletion all, are returned, best first. `max_p` keeps those with no greater adjusted p. `reduce`
        keeps the significant ones, each under the best term whose Lin similarity or gene overlap reaches
        0.7. `reduce_above` reduces at another level.
        """
        from gokin.api.enrichment import ALIKE, TermTest, enrich

        level = ALIKE if reduce and reduce_above is None else reduce_above
        how = TermTest(test, correction, direction, min_genes, max_genes, max_p, level)
        return enrich(self._analysis, genes, background, how)
