"""What a list or a study's table was taken for: its lists of genes, and their background."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.gene_sets import GeneSets, GivenSets
from gokin.api.selection import Aspects, select_genes, select_lists
from gokin.errors import InputError, blaming
from gokin.loader.lists.items import name_rows
from gokin.loader.studies.inputs import StudyInput, read_inputs
from gokin.loader.studies.study_notice import StudyAccount
from gokin.loader.tables.table import Table
from gokin.options.studies import RANKING, StudyOptions
from gokin.spelling import spelled
from gokin.store.views.tested_sets import gene_sets, go_terms
from gokin.store.views.view import DatasetView

_DEFAULTS = StudyOptions()


@dataclass(frozen=True, eq=False, repr=False)
class Study(GeneLists):
    """A list or a table as gokin understood it. `Dataset.study` makes one, and it serves as a list.

    Attributes
    ----------
    kind
        "study" for a whole study, "markers", "groups", "ranking" or "list".
    background
        The background's names, or None for the default one.
    summary
        What was done, in words.
    attrs
        The same as plain values: the sheet, the columns, the cut-offs, and the sizes of the lists.
    """

    kind: str = field(init=False)
    summary: str = field(init=False)
    attrs: dict[str, Any] = field(init=False)
    view: DatasetView
    source: StudyInput

    def __post_init__(self) -> None:
        account = StudyAccount(self.source, self)
        vars(self).update(kind=account.kind, summary=account.summary, attrs=account.settings)
        account.announce()

    def __repr__(self) -> str:
        return f"<gokin.Study: {self.summary}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.hits)

    @property
    def rule(self) -> str:
        """What made a row a hit, in words. It is empty if every row is one."""
        return "" if self.source.hits is None else self.source.hits.rule

    @property
    def table(self) -> Table | None:
        """The table without its flagged rows, or None for several plain lists."""
        return None if self.source.hits is None else self.source.hits.table

    def require_lists(self) -> None:
        """Stop unless this can be tested as lists. A study without hits can, and gives no row.

        Returns
        -------
        Nothing.

        Examples
        --------
        >>> data.study(genes).require_lists()
        """
        if self.kind == RANKING:
            raise InputError(
                f"{self.summary} `gokin gsea` tests a ranking; {spelled('table', 'list')} takes it as a list",
                option="table",
            )
        if not len(self.genes.members) and not self.rule:
            what = "no list has a gene that" if self.named else "no gene of the list both"
            raise InputError(f"{what} is in a {self.sets.noun} and is in the background")


def read_studies(
    view: DatasetView,
    genes: Any,
    background: Any,
    options: StudyOptions,
    sets: Any = None,
    aspects: Aspects = None,
) -> list[Study]:
    """Usually one study. Among several tables, each that has statistics is a study of its own.

    `aspects` are for categories, which have their own. A Study is never read again.
    """
    if isinstance(genes, Study):
        if options not in (_DEFAULTS, genes.source.options):
            raise InputError("this study has been read already; give its options to `study`")
        own = genes.sets if isinstance(genes.sets, GivenSets) else None
        is_same = genes.view is view and genes.sets.scope == (aspects or view.aspects)
        if is_same and background is None and sets is None and not (aspects and own):
            return [genes]
        sets, inputs = own if sets is None else sets, [genes.source]
    else:
        inputs = read_inputs(view.resolver, genes, options)
    tested = go_terms(view, aspects) if aspects else gene_sets(view, sets)
    with blaming("background"):
        given = (
            None if background is None else name_rows(view.resolver, background, "gene", tested.also_known)
        )
    return [_matched(view, tested, replace(one, background=given or one.background)) for one in inputs]


def only(studies: list[Study]) -> Study:
    if len(studies) > 1:
        raise InputError("these tables have statistics, and backgrounds of their own; give one at a time")
    return studies[0]


def _matched(view: DatasetView, sets: GeneSets, source: StudyInput) -> Study:
    match = partial(select_genes, view, aspects=sets.scope, also_known=sets.also_known)
    if (hits := source.hits) is None:
        names, tested, what = list(source.lists), None, f"Genes of {len(source.lists):,} lists"
        selection, places = select_lists(view, source.lists.values(), what, sets.also_known, sets.scope)
        selection.settings.update(getattr(source.lists, "settings", {}))
    else:
        named = name_rows(view.resolver, source.named.get("", hits.table), "gene", sets.also_known)
        source = replace(source, named={"": named})
        selection = match(named, f"Genes of {source.title}" if source.title else "Genes")
        names = [f"{source.title} {name}".strip() for name in hits.names]
        places, tested = hits.as_places(selection.places_of(named.names))
    with blaming("background"):
        given = match(source.background, "Background genes") if source.background else None
    return Study(sets, selection, names, places, tested, given, view, source)
