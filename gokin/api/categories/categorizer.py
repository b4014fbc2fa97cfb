"""Categories with a rule for placing genes in them, and the tables that follow."""

from functools import cached_property
from typing import Any

lazy import pandas as pd

from gokin.analytics.arrays import Sets, looked_up
from gokin.analytics.categories.assignment import Assignment
from gokin.analytics.categories.shuffling import shuffle_test
from gokin.analytics.categories.thresholds import PAPER_THRESHOLD
from gokin.analytics.enrichment.overrepresentation import overrepresented
from gokin.api.dataset_base import Groups
from gokin.api.enrichment.study import Study, only, read_studies
from gokin.api.selection import genes_or_all, select_genes
from gokin.errors import InputError
from gokin.loader.categories.live_terms import CategorySource, resolve_categories
from gokin.loader.lists.grouped import read_grouping
from gokin.options.categories import SLIM, AccuracyOptions, CategoryTestOptions, PlacementOptions
from gokin.options.methods import MEASURES
from gokin.options.records import keywords
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, GroupColumn, Items, TableOptions
from gokin.output.category_tables import placement_columns, size_columns, tested_categories
from gokin.output.result import table
from gokin.store.views.placements import assignment_of, families_of, threshold_of
from gokin.store.views.view import DatasetView


class Categorizer:
    """Places a dataset's genes in categories. Make one with `Dataset.categorizer`.

    Its `aspects` are those of the categories' terms. `measure`, `threshold` and `single` give its rule.
    """

    def __init__(self, view: DatasetView, categories: CategorySource, rule: PlacementOptions) -> None:
        self._view, self._categories = view, resolve_categories(view.ontology, rule.of(categories))
        self.aspects = view.aspects_of(self._categories.terms.members)
        self._names, self.measure, self.single = self._categories.names, rule.measure, rule.single
        if rule.measure == SLIM:
            view.expect_no_ic(SLIM)
        if rule.derives_threshold:
            self.threshold = threshold_of(view, self.aspects, rule.measure).threshold
        else:
            self.threshold = PAPER_THRESHOLD if rule.threshold is None else float(rule.threshold)

    def __repr__(self) -> str:
        return f"<gokin.Categorizer of {len(self._names)} categories from {self._categories.source}>"

    @cached_property
    def _assignment(self) -> Assignment:
        return assignment_of(self._view, self._categories.terms, self.measure, self.threshold, self.single)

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

    def terms(self) -> pd.DataFrame:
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
        columns = {
            "category": looked_up(self._names, terms.owners),
            **self._view.ontology.columns(terms.members),
        }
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
        view, selection = self._view, genes_or_all(self._view, read.of(genes), aspects=self.aspects)
        columns = placement_columns(self._assignment, selection, self._names, view.ontology, view.dataset)
        return table(columns, {**self._attrs, **selection.settings})

    def sizes(self, assignments: pd.DataFrame) -> pd.DataFrame:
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
        return table(size_columns(assignments, self._names), self._attrs)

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
        given = (
            genes_or_all(self._view, None, aspects=self.aspects).names if genes is None else read.of(genes)
        )
        return only(
            read_studies(self._view, given, read_background.of(background), reading, None, self.aspects)
        )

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
        families = families_of(self._view, self._categories.terms, self._assignment, study.universe)
        tests = overrepresented(
            families, study.genes, correction=how.correction, depleted=how.depleted, every=True
        )
        is_shuffled, attrs = how.test == "shuffle", {**self._attrs, **study.attrs, **how.settings}
        shuffled = (
            shuffle_test(families, tests, how.depleted, how.correction, how.repeats, how.seed)
            if is_shuffled
            else {}
        )
        return tested_categories(study, self._names, tests, how.direction, shuffled, attrs)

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
        _, pairs = read_grouping(self._view.resolver, read.of(labels), grouping.group_column)
        known = self._categories.labelled(pairs)
        selection = select_genes(self._view, [gene for gene, _ in pairs], aspects=self.aspects)
        if not (genes := len(selection.counted)):
            raise InputError(f"no labelled gene has terms in {' or '.join(self.aspects)}")
        scores = self._assignment.beside_labels(
            selection, Sets.of_names(known, selection.places), **random.keywords
        )
        return table(
            {"predictor": [self.measure, "random"], **scores, "genes": genes}, self._attrs | random.keywords
        )
