"""Categories with a rule for placing genes in them, and the tables that follow."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.categories import placement as rules
from gokin.analytics.categories import validation as category_tests
from gokin.analytics.categories.placement import Placements
from gokin.analytics.enrichment.p_values import adjusted, log_p_values
from gokin.analytics.similarity.measures import TERM_MEASURES
from gokin.analytics.similarity.scorer import Scorer
from gokin.api.categories.sources import Categories, CategorySource, resolve_categories
from gokin.api.enrichment.backgrounds import background_genes, fold_change, study_in
from gokin.api.selection import OK, Selection, genes_or_all, read_groups
from gokin.api.view import DatasetView, looked_up
from gokin.errors import InputError, a_few, choose
from gokin.options.methods import CATEGORY_TESTS, CORRECTIONS, MEASURES
from gokin.options.similarity import Scoring
from gokin.options.tables import Items
from gokin.output.result import table

if TYPE_CHECKING:
    import pandas as pd

NO_CATEGORY = "no category"
SLIM = "slim"
MOST_REPEATS = 100_000


def _term_scorer(view: DatasetView, aspect: str, measure: str) -> Scorer:
    return TERM_MEASURES[measure](view.ingredients(aspect, Scoring.parse("term", measure=measure)))


def bounded_measure(measure: str, *others: str) -> str:
    """A member scores 1, so the measure must not pass that."""
    return choose(
        "measure for categories", measure, [*(name for name, one in MEASURES.items() if one.bounded), *others]
    )


def lineage_threshold(view: DatasetView, aspects: tuple[str, ...], measure: str) -> dict[str, Any]:
    """From the scores of ancestor–descendant pairs among terms with annotations at or below them."""
    parts = [np.empty(0)]
    for aspect in aspects:
        if len(nodes := np.flatnonzero((corpus := view.corpus(aspect)).gene_counts)):
            parts.append(
                rules.lineage_scores(corpus.graph, nodes, _term_scorer(view, aspect, measure), view.workers())
            )
    if not len(scores := np.concatenate(parts)):
        raise InputError(f"{view.snapshot.name} has no annotation in {' or '.join(aspects)}, so no threshold")
    mean, sd = float(scores.mean()), float(scores.std())
    return {
        "measure": measure,
        "threshold": mean + rules.THRESHOLD_SDS * sd,
        "mean": mean,
        "sd": sd,
        "pairs": len(scores),
    }


@dataclass(frozen=True, eq=False)
class Categorizer:
    """Places a dataset's genes in categories. Make one with `Dataset.categorizer`."""

    _view: DatasetView
    _categories: Categories
    measure: str
    threshold: float
    single: bool

    @classmethod
    def build(
        cls,
        view: DatasetView,
        given: CategorySource,
        measure: str,
        threshold: float | str | None,
        single: bool,
    ) -> "Categorizer":
        measure, categories = bounded_measure(measure, SLIM), resolve_categories(view, given)
        if measure == SLIM:
            view.expect_no_ic(SLIM)
            if threshold is not None:
                raise InputError(
                    "--threshold has no meaning with --measure slim, under which every score is 1"
                )
        if threshold is None and measure in ("hrss", SLIM):
            threshold = rules.PAPER_THRESHOLD
        elif threshold is None or str(threshold).lower() == "auto":
            threshold = lineage_threshold(view, view.aspects_of(categories.terms.members), measure)[
                "threshold"
            ]
        elif not _is_share(threshold):
            raise InputError(f"--threshold must lie between 0 and 1, or be auto, not {threshold!r}")
        return cls(view, categories, measure, float(threshold), single)

    def __repr__(self) -> str:
        return (
            f"<gokin.Categorizer of {len(self._categories.names)} categories from {self._categories.source}>"
        )

    @cached_property
    def aspects(self) -> tuple[str, ...]:
        """Those of the listed terms."""
        return self._view.aspects_of(self._categories.terms.members)

    @cached_property
    def _placed(self) -> Placements:
        """Every gene of the dataset, sorted by gene and category."""
        view, terms, parts = self._view, self._categories.terms, []
        for aspect in self.aspects:
            corpus, listed_nodes = view.corpus(aspect), view.nodes(aspect, terms.members)
            graph, nodes = corpus.graph, renumber(corpus.genes.members)[0]
            listed = Sets.of_pairs(
                listed_nodes[listed_nodes >= 0], terms.owners[listed_nodes >= 0], len(graph)
            )
            if self.measure == SLIM or not len(nodes):
                placed = rules.map_to_slim(graph, listed, nodes)
            else:
                scorer = _term_scorer(view, aspect, self.measure)
                placed = rules.place_terms(graph, listed, nodes, scorer, self.threshold, view.workers())
            parts.append(rules.place_genes(graph, corpus.genes, placed))
        placed = Placements.joined(parts).best_of_each()
        return placed.best_or_above(np.inf) if self.single else placed

    @cached_property
    def _rows_of(self) -> Sets:
        items = self._placed.item
        return Sets.of_sizes(np.bincount(items, minlength=len(self._view.dataset.ids)), np.arange(len(items)))

    def _categories_of(self, genes: Array) -> Sets:
        rows = self._rows_of.take(genes)
        return Sets(rows.starts, self._placed.category[rows.members])

    @cached_property
    def _attrs(self) -> dict[str, Any]:
        view = self._view
        settings: dict[str, Any] = {"categories": self._categories.source, "measure": self.measure}
        if self.measure != SLIM:
            settings["threshold"] = round(self.threshold, 6)
            if MEASURES[self.measure].uses_ic:
                used = {one: nodes for one in self.aspects if len(nodes := view.corpus(one).genes.members)}
                settings.update(view.ic_settings(view.ic_method(self.measure), used))
        return view.provenance(aspect=list(self.aspects), **settings, single=self.single)

    def _select(self, genes: "Items | None") -> Selection:
        return genes_or_all(self._view, genes, aspects=self.aspects)

    def terms(self) -> "pd.DataFrame":
        """The categories' listed terms, as the loaded ontology has them."""
        names, terms = self._categories.names, self._categories.terms
        return table(
            {"category": looked_up(names, terms.owners), **self._view.term_columns(terms.members)},
            self._attrs,
        )

    def categorize(self, genes: "Items | None" = None) -> "pd.DataFrame":
        """One row a gene and category, best first. A gene with none keeps one row, whose status says why."""
        selection, placed, view = self._select(genes), self._placed, self._view
        rows = self._rows_of.take(selection.numbers[selection.counted])
        unplaced = np.setdiff1d(np.arange(len(selection.names)), selection.counted[rows.sizes > 0])
        places, at = (
            np.r_[selection.counted[rows.owners], unplaced],
            np.r_[rows.members, np.full(len(unplaced), -1)],
        )
        scores = np.r_[placed.score, np.float32("nan")]
        order = np.lexsort((-scores[at], places))
        places, at = places[order], at[order]
        category, term, ancestor = (
            np.r_[column, -1][at] for column in (placed.category, placed.term, placed.ancestor)
        )
        status = np.array(selection.status, object)[places]
        columns = {
            "gene": looked_up(selection.names, places),
            "category": looked_up(self._categories.names, category),
            "score": scores[at],
            "status": np.where((status == OK) & (at < 0), NO_CATEGORY, status).tolist(),
            **view.term_columns(term, "term", "term_name"),
            **view.term_columns(ancestor, "ancestor", "ancestor_name"),
            **view.gene_columns(selection.numbers[places]),
        }
        return table(columns, self._attrs)

    def sizes(self, assignments: "pd.DataFrame") -> "pd.DataFrame":
        """From what `categorize` returned: the genes in each category, then those in none, by status."""
        names = self._categories.names
        counts = assignments["category"].value_counts().reindex(names, fill_value=0)
        others = assignments.loc[assignments["status"] != OK, "status"].value_counts(sort=False)
        with_terms = assignments.loc[assignments["status"].isin([OK, NO_CATEGORY]), "gene"].nunique()
        genes, is_share = np.r_[counts, others], np.r_[np.ones(len(names), bool), others.index == NO_CATEGORY]
        columns = {
            "category": names + [""] * len(others),
            "genes": genes,
            "share": np.where(is_share, genes / max(with_terms, 1), np.nan),
            "status": [OK] * len(names) + others.index.tolist(),
        }
        return table(columns, self._attrs)

    def enrich(
        self,
        genes: "Items | None",
        background: "Items | None" = None,
        *,
        test: str = "exact",
        correction: str = "bh",
        direction: str = "enriched",
        repeats: int = 1000,
        seed: int = 0,
    ) -> "pd.DataFrame":
        """Test each category against the background, by default all genes with a term in the aspects."""
        test, correction = choose("test", test, CATEGORY_TESTS), choose("correction", correction, CORRECTIONS)
        direction, names = choose("direction", direction, ("enriched", "depleted")), self._categories.names
        universe = background_genes(self._view, background, self.aspects)
        study = study_in(self._select(genes), universe)
        hits, everyone = self._categories_of(study.genes).inverted(len(names)), self._categories_of(universe)
        marked, size = np.bincount(everyone.members, minlength=len(names)), len(study.genes)
        settings = {
            "test": test,
            "correction": correction,
            "direction": direction,
            "background_genes": len(universe),
        }
        model = {}
        expected = marked * size / len(universe)
        if test == "exact":
            p_values = np.exp(
                log_p_values(hits.sizes, marked, size, len(universe), depleted=direction == "depleted")
            )
        else:
            settings.update(_random_settings(repeats, seed))
            counts = category_tests.shuffled_counts(everyone, len(names), size, repeats, seed)
            expected, sd = counts.mean(axis=0), counts.std(axis=0, ddof=1)
            model = {"mean": expected, "sd": sd, "z": fold_change(hits.sizes - expected, sd)}
            tails = category_tests.normal_upper_tail(model["z"] * (-1 if direction == "depleted" else 1))
            # With no spread there is no z, and a study that is its own background cannot differ from it.
            p_values = np.where((sd > 0) & (size < len(universe)), tails, 1.0)
        columns = {
            "category": names,
            "p_value": p_values,
            "p_adjusted": adjusted(p_values, correction),
            "fold_change": fold_change(hits.sizes, expected),
            "study_count": hits.sizes,
            "study_size": size,
            "background_count": marked,
            "background_size": len(universe),
            "expected": expected,
            **model,
            "direction": direction,
            "genes": study.joined(hits),
        }
        return table(columns, {**self._attrs, **settings}).sort_values(
            "p_value", kind="stable", ignore_index=True
        )

    def accuracy(self, labels: Any, *, repeats: int = 100, seed: int = 0) -> "pd.DataFrame":
        """Accuracy and MCC over every gene × category cell, against known (gene, category) labels.

        A gene with an empty label belongs to no category. The random predictor gives each gene as many
        categories as this one does on average.
        """
        settings, pairs = _random_settings(repeats, seed), read_groups(self._view, labels)
        numbers = {name.casefold(): number for number, name in enumerate(self._categories.names)}
        if strange := dict.fromkeys(label for _, label in pairs if label and label.casefold() not in numbers):
            raise InputError(
                f"the labels {a_few(strange)} are not categories: {a_few(self._categories.names, 30)}"
            )
        selection = self._select([gene for gene, _ in pairs])
        genes = np.sort(selection.numbers[selection.counted])
        if not len(genes):
            raise InputError(f"no labelled gene has terms in {' or '.join(self.aspects)}")
        truth, predicted = np.zeros((2, len(genes), len(self._categories.names)), bool)
        for gene, label in pairs:
            if label and selection.scorable[place := selection.places[gene]]:
                truth[np.searchsorted(genes, selection.numbers[place]), numbers[label.casefold()]] = True
        placed = self._categories_of(genes)
        predicted[placed.owners, placed.members] = True
        by_chance = category_tests.random_agreement(truth, max(1, round(placed.sizes.mean())), repeats, seed)
        results = np.array([category_tests.agreement(predicted, truth), by_chance]).T
        columns = {
            "predictor": [self.measure, "random"],
            **dict(zip(by_chance._fields, results, strict=True)),
        }
        return table({**columns, "genes": len(genes)}, {**self._attrs, **settings})


def _is_share(value: float | str) -> bool:
    try:
        return 0 <= float(value) <= 1
    except ValueError:
        return False


def _random_settings(repeats: int, seed: int) -> dict[str, Any]:
    if not 2 <= repeats <= MOST_REPEATS or seed < 0:
        raise InputError(
            f"--repeats must lie between 2 and {MOST_REPEATS:,}, and --seed must not be negative"
        )
    return {"repeats": repeats, "seed": seed}
