"""Categories with a rule for placing genes in them, and the tables that follow."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.categories.accuracy import beside_chance
from gokin.analytics.categories.assignment import Assignment
from gokin.analytics.categories.placement import place_genes
from gokin.analytics.categories.thresholds import PAPER_THRESHOLD, Threshold, derive_threshold
from gokin.analytics.enrichment.overrepresentation import overrepresented
from gokin.analytics.similarity.scorer import Scorer
from gokin.api.dataset_base import Groups
from gokin.api.enrichment.columns import count_columns, gene_columns, list_column
from gokin.api.enrichment.study import Study, read_study
from gokin.api.selection import OK, all_genes, genes_or_all, select_genes
from gokin.api.similarity.preparation import term_scorer
from gokin.errors import InputError, a_few
from gokin.loader.categories.live_terms import CategorySource, resolve_categories
from gokin.loader.lists.grouped import read_groups
from gokin.options.categories import SLIM, AccuracyOptions, CategoryTestOptions, PlacementOptions
from gokin.options.methods import MEASURES
from gokin.options.records import keywords
from gokin.options.similarity import TermScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, GroupColumn, Items, TableOptions
from gokin.output.result import table
from gokin.store.views.view import DatasetView, looked_up

if TYPE_CHECKING:
    import pandas as pd

NO_CATEGORY = "no category"


def _scorer(view: DatasetView, aspect: str, measure: str) -> Scorer | None:
    if measure == SLIM or not len(view.corpus(aspect).genes.members):
        return None
    return term_scorer(view, aspect, TermScoring(measure=measure))


def threshold_of(view: DatasetView, aspects: tuple[str, ...], measure: str) -> Threshold:
    scored = [(view.corpus(one), scorer) for one in aspects if (scorer := _scorer(view, one, measure))]
    if (found := derive_threshold(scored, view.workers())) is None:
        raise InputError(f"{view.snapshot.name} has no annotation in {' or '.join(aspects)}, so no threshold")
    return found


class Categorizer:
    """Places a dataset's genes in categories. Make one with `Dataset.categorizer`.

    Its `aspects` are those of the categories' terms. `measure`, `threshold` and `single` give its rule.
    """

    def __init__(self, view: DatasetView, categories: CategorySource, rule: PlacementOptions) -> None:
        self._view, self._categories = view, resolve_categories(view.ontology, rule.of(categories))
        self.aspects = view.aspects_of(self._categories.terms.members)
        self.measure, self.single = rule.measure, rule.single
        if rule.measure == SLIM:
            view.expect_no_ic(SLIM)
        if rule.derives_threshold:
            self.threshold = threshold_of(view, self.aspects, rule.measure).threshold
        else:
            self.threshold = PAPER_THRESHOLD if rule.threshold is None else float(rule.threshold)

    def __repr__(self) -> str:
        return f"<gokin.Categorizer of {len(self._names)} categories from {self._categories.source}>"

    @property
    def _names(self) -> list[str]:
        return self._categories.names

    @cached_property
    def _assignment(self) -> Assignment:
        view, terms = self._view, self._categories.terms
        placed = [
            place_genes(
                view.corpus(one), terms, _scorer(view, one, self.measure), self.threshold, view.workers()
            )
            for one in self.aspects
        ]
        return Assignment.of(placed, len(view.dataset.ids), single=self.single)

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

    def terms(self) -> "pd.DataFrame":
        """The categories' listed terms, as the loaded ontology has them.

        Returns
        -------
        A row for each `category` and `term`, with the term's `name`.

        Examples
        --------
        >>> data.categorizer("enzymes").terms().iloc[0].tolist()
        ['Hydrolase', 'GO:0016787', 'hydrolase activity']
        """
        terms = self._categories.terms
        columns = {"category": looked_up(self._names, terms.owners), **self._view.term_columns(terms.members)}
        return table(columns, self._attrs)

    @keywords
    def categorize(self, genes: "Items | None" = None, *, read: TableOptions) -> "pd.DataFrame":
        """Sort genes into the categories.

        Parameters
        ----------
        genes
            A list, or None for every gene that has terms.

        Returns
        -------
        A row for each gene and category, best first. A gene with none keeps one row, whose `status` says why.

        Examples
        --------
        >>> data.categorizer("enzymes").categorize(["HK1", "xyzzy"])["status"].tolist()
        ['ok', 'unknown']
        """
        view = self._view
        selection = genes_or_all(view, read.of(genes), aspects=self.aspects)
        rows = self._assignment.of_list(selection.numbers, selection.counted)
        status = np.array(selection.status, object)[rows.item]
        columns = {
            "gene": looked_up(selection.names, rows.item),
            "category": looked_up(self._names, rows.category),
            "score": rows.score,
            "status": np.where((status == OK) & (rows.category < 0), NO_CATEGORY, status).tolist(),
            **view.term_columns(rows.term, "term", "term_name"),
            **view.term_columns(rows.ancestor, "ancestor", "ancestor_name"),
            **view.gene_columns(selection.numbers[rows.item]),
        }
        return table(columns, {**self._attrs, **selection.settings})

    def sizes(self, assignments: "pd.DataFrame") -> "pd.DataFrame":
        """Count the genes in each category, and then those in none, by status.

        Parameters
        ----------
        assignments
            What `categorize` returned.

        Returns
        -------
        The columns `category`, `genes`, `share` of the genes that have terms, and `status`.

        Examples
        --------
        >>> enzymes = data.categorizer("enzymes")
        >>> enzymes.sizes(enzymes.categorize(["HK1", "HK2", "LIG4"]))["genes"].tolist()
        [0, 0, 1, 0, 0, 2]
        """
        counts = assignments["category"].value_counts().reindex(self._names, fill_value=0)
        others = assignments.loc[assignments["status"] != OK, "status"].value_counts(sort=False)
        with_terms = assignments.loc[assignments["status"].isin([OK, NO_CATEGORY]), "gene"].nunique()
        genes, status = np.r_[counts, others], [OK] * len(counts) + others.index.tolist()
        share = np.where(np.isin(status, [OK, NO_CATEGORY]), genes / max(with_terms, 1), np.nan)
        columns = {"category": self._names + [""] * len(others), "genes": genes, "share": share}
        return table({**columns, "status": status}, self._attrs)

    @keywords
    def study(
        self,
        genes: "Items | Study | None",
        background: "Items | None" = None,
        *,
        reading: StudyOptions,
        read: TableOptions,
        read_background: BackgroundTableOptions,
    ) -> Study:
        """As `Dataset.study`, but within the categories' aspects.

        Parameters
        ----------
        genes, background
            As for `enrich`.

        Returns
        -------
        A `Study`, which `enrich` takes without reading the table again.

        Examples
        --------
        >>> data.categorizer("enzymes").study(genes).kind
        'list'
        """
        given = all_genes(self._view, aspects=self.aspects).names if genes is None else read.of(genes)
        return read_study(self._view, given, read_background.of(background), reading, aspects=self.aspects)

    @keywords
    def enrich(
        self,
        genes: "Items | Study | None",
        background: "Items | None" = None,
        *,
        how: CategoryTestOptions,
        reading: StudyOptions,
        read: TableOptions,
        read_background: BackgroundTableOptions,
    ) -> "pd.DataFrame":
        """Test each category against the background genes that have a term in its own aspects.

        Parameters
        ----------
        genes
            A list, several lists, a study's whole table or markers, as `Dataset.enrich` takes them.
        background
            The genes that could have been chosen. By default, those that a study tested, or else all.

        Returns
        -------
        A row for each list and `category`, best first, with the columns of `Dataset.enrich`.

        Examples
        --------
        >>> data.categorizer("processes").enrich(genes)["category"].iloc[0]
        'DNA repair'
        """
        study = self.study(genes, background, **reading.keywords, **read.keywords, **read_background.keywords)
        study.require_lists()
        families = [
            self._assignment.family(categories, study.universe[self._view.annotated(aspects)[study.universe]])
            for aspects, categories in self._by_aspects().items()
        ]
        tests = overrepresented(
            families, study.genes, correction=how.correction, depleted=how.depleted, every=True
        )
        columns: dict[str, Any] = {
            "category": looked_up(self._names, tests.labels),
            **list_column(study, tests),
        }
        columns |= count_columns(tests, how.direction)
        if how.test == "shuffle":
            from gokin.analytics.categories.shuffling import shuffle_test

            columns |= shuffle_test(families, tests, how.depleted, how.correction, how.repeats, how.seed)
        columns |= {"direction": columns.pop("direction"), **gene_columns(study, tests.hits)}
        order = np.lexsort((columns["p_value"], tests.lists))
        found = table(columns, {**self._attrs, **study.attrs, **how.settings})
        return found.take(order[study.genes.sizes[tests.lists] > 0]).reset_index(drop=True)

    def _by_aspects(self) -> dict[tuple[str, ...], Array]:
        aspects = [self._view.aspects_of(self._categories.terms[one]) for one in range(len(self._names))]
        return {some: np.flatnonzero([one == some for one in aspects]) for some in dict.fromkeys(aspects)}

    @keywords
    def accuracy(
        self, labels: Groups, *, random: AccuracyOptions, read: TableOptions, grouping: GroupColumn
    ) -> "pd.DataFrame":
        """Score the placement against known labels, over every gene × category cell.

        Parameters
        ----------
        labels
            Genes and their true categories. A gene with an empty label belongs to none.

        Returns
        -------
        The `accuracy`, `mcc` and their counts, for this rule and for a predictor that gives each gene as many
        categories at random.

        Examples
        --------
        >>> known = {"HK1": "Transferase", "LIG4": "Ligase"}
        >>> data.categorizer("enzymes").accuracy(known)["accuracy"].iloc[0].item()
        1.0
        """
        pairs = read_groups(self._view.resolver, read.of(labels), grouping.group_column)
        numbers = {name.casefold(): number for number, name in enumerate(self._names)}
        if strange := dict.fromkeys(label for _, label in pairs if label and label.casefold() not in numbers):
            raise InputError(f"the labels {a_few(strange)} are not categories: {a_few(self._names, 30)}")
        selection = select_genes(self._view, [gene for gene, _ in pairs], aspects=self.aspects)
        if not len(genes := np.sort(selection.numbers[selection.counted])):
            raise InputError(f"no labelled gene has terms in {' or '.join(self.aspects)}")
        known = [
            (selection.numbers[selection.places[gene]], numbers[label.casefold()])
            for gene, label in pairs
            if label
        ]
        gene, category = np.array([one for one in known if one[0] >= 0], np.int64).reshape(-1, 2).T
        truth = Sets.of_pairs(gene, category, len(self._view.dataset.ids)).take(genes)
        scores = beside_chance(
            self._assignment.categories.take(genes), truth, len(numbers), **random.keywords
        )
        columns = {"predictor": [self.measure, "random"], **scores, "genes": len(genes)}
        return table(columns, {**self._attrs, **random.keywords})
