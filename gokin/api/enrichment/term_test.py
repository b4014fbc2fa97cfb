"""Term enrichment of one or several gene lists."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.overrepresentation import Background, Counts, gene_overlap, group_under_best
from gokin.analytics.enrichment.p_values import adjusted
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.enrichment.backgrounds import Study, background_genes, fold_change, study_in
from gokin.api.selection import is_file, read_file, read_groups, select_genes, table_of
from gokin.api.similarity import items as scorers
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few, choose
from gokin.notices import log
from gokin.options.methods import CORRECTIONS, TERM_TESTS
from gokin.options.similarity import Scoring
from gokin.options.tables import Items
from gokin.output.result import stamped, table
from gokin.vocabulary import ASPECTS

if TYPE_CHECKING:
    import pandas as pd

SIGNIFICANT = 0.05
ALIKE = 0.7


@dataclass
class TermTest:
    test: str
    correction: str
    direction: str
    min_genes: int
    max_genes: int | None
    max_p: float | None
    reduce: float | None

    def __post_init__(self) -> None:
        self.test = choose("test", self.test, TERM_TESTS)
        self.correction = choose("correction", self.correction, CORRECTIONS)
        self.direction = choose("direction", self.direction, ("enriched", "depleted"))
        if not 1 <= self.min_genes <= (self.min_genes if self.max_genes is None else self.max_genes):
            raise InputError("--min-genes must be at least 1, and no more than --max-genes")
        if not all(value is None or 0 <= value <= 1 for value in (self.max_p, self.reduce)):
            raise InputError("--max-p and --reduce-above must lie between 0 and 1")
        if self.reduce is not None and self.max_p is None:
            self.max_p = SIGNIFICANT


def enrich(view: DatasetView, genes: Any, background: "Items | None", how: TermTest) -> "pd.DataFrame":
    import pandas as pd

    universe = background_genes(view, background, view.aspects)
    backgrounds = [
        Background(view.corpus(one), universe, how.min_genes, how.max_genes) for one in view.aspects
    ]
    tested = sum(len(one.family) for one in backgrounds)
    if not tested:
        size = f"{how.min_genes} to {how.max_genes}" if how.max_genes else f"at least {how.min_genes}"
        log.warning("No term has %s of the %d background genes.", size, len(universe))
    attrs = view.provenance(**asdict(how), background_genes=len(universe), terms_tested=tested)
    genes = _as_groups(view, genes)
    if not isinstance(genes, Mapping):
        return table(_tested(view, backgrounds, study_in(select_genes(view, genes), universe), how), attrs)
    parts, empty = [], []
    for name, members in genes.items():
        study = study_in(
            select_genes(view, members, f"List {name}", required=False), universe, required=False
        )
        part = table(_tested(view, backgrounds, study, how), {})
        part.insert(2, "list", str(name))
        parts.append(part)
        empty += [] if len(study.genes) else [str(name)]
    if len(empty) == len(parts):
        raise InputError("no list has a gene that has terms and is in the background")
    if empty:
        log.warning("%d lists have no gene to test: %s", len(empty), a_few(empty))
    result = pd.concat(parts, ignore_index=True)
    return stamped(result, attrs)


def grouped(view: DatasetView, groups: Any) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for gene, group in read_groups(view, groups):
        lists.setdefault(group, []).append(gene)
    if ungrouped := lists.pop("", None):
        log.warning("%d genes have no group, and are left out: %s", len(ungrouped), a_few(ungrouped))
    return lists


def _as_groups(view: DatasetView, genes: Any) -> Any:
    """What `cluster` returns or writes is one list a cluster."""
    header = list(getattr(table_of(genes), "columns", ()))
    if is_file(genes):
        from gokin.loader.tables.grid import read_grid

        genes = read_file(view, genes, "gene")
        header = list(read_grid(genes).rows[0])
    return (
        grouped(view, genes) if [str(name).lower() for name in header[:2]] == ["gene", "cluster"] else genes
    )


def _tested(view: DatasetView, backgrounds: list[Background], study: Study, how: TermTest) -> dict[str, Any]:
    depleted = how.direction == "depleted"
    results = [background.test(study.genes, how.test, depleted) for background in backgrounds]
    counts = Counts(*map(np.concatenate, zip(*(counts for counts, _ in results), strict=True)))
    terms = np.concatenate([one.corpus.graph.terms[one.family] for one in backgrounds])
    hits = [hits.take(one.family) for one, (_, hits) in zip(backgrounds, results, strict=True)]
    genes_of: Sets = sum(hits[1:], hits[0])
    log_p = counts.log_p(depleted)
    p_adjusted = adjusted(np.exp(log_p), how.correction)
    wanted = (counts.study_size if depleted else counts.study) > 0
    shown = np.flatnonzero(wanted & (p_adjusted <= (1 if how.max_p is None else how.max_p)))
    shown, grouping = shown[np.lexsort((terms[shown], log_p[shown]))], {}
    if how.reduce is not None:
        leaders = _leaders(view, backgrounds, terms[shown], how.reduce)
        order = np.argsort(leaders, kind="stable")
        grouping = view.term_columns(terms[shown][leaders[order]], "representative", "representative_name")
        shown = shown[order]
    counts = Counts(*(column[shown] for column in counts))
    expected = counts.background * counts.study_size / counts.background_size
    return {
        **view.term_columns(terms[shown]),
        "aspect": np.array(list(ASPECTS), object)[view.ontology.aspect[terms[shown]]].tolist(),
        "p_value": np.exp(log_p[shown]),
        "p_adjusted": p_adjusted[shown],
        "fold_change": fold_change(counts.study, expected),
        "study_count": counts.study,
        "study_size": counts.study_size,
        "background_count": counts.background,
        "background_size": counts.background_size,
        "expected": expected,
        "direction": [how.direction] * len(shown),
        **grouping,
        "genes": study.joined(genes_of.take(shown)),
    }


def _leaders(view: DatasetView, backgrounds: list[Background], terms: Array, cutoff: float) -> Array:
    """Terms of one aspect are alike if they are close in the graph, or hold nearly the same genes."""
    items, lin = np.arange(len(terms)), scorers.for_terms(view, terms, Scoring.parse("term")).scorer
    meaning, genes = (
        Comparison(one, items, items).matrix(view.workers())
        for one in (lin, gene_overlap(backgrounds, terms))
    )
    return group_under_best(np.maximum(meaning, genes), cutoff)
