"""What a list or a study's table was taken for: its lists of genes, and their background."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.api.enrichment.gene_sets import GeneSets, GivenSets, gene_sets
from gokin.api.enrichment.hits import (
    GROUPS,
    LIST,
    MARKERS,
    RANKING,
    STUDY,
    Hits,
    choose_hits,
    read_study_table,
    statistics_of,
)
from gokin.api.list_reading import Named, name_rows, read_group_table, read_groups
from gokin.api.selection import Rows, Selection, select_genes, select_lists
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.studies import StudyOptions
from gokin.spelling import spelled

_NEARLY_ALL = 0.9
_LARGE_BACKGROUND = 1000
_DEFAULTS = StudyOptions()
_KINDS = {
    STUDY: "a whole study",
    MARKERS: "a table of markers",
    GROUPS: "a table of groups",
    LIST: "one list",
}


@dataclass(frozen=True, eq=False)
class _Input:
    """What was read, before any name is matched: a table's hits, or else several plain lists."""

    options: StudyOptions
    hits: Hits | None = None
    named: Named | None = None
    lists: Mapping[str, list[str]] = field(default_factory=dict)
    background: Named | None = None
    title: str = ""  # starts each list's name, where several tables were given


@dataclass(frozen=True, eq=False, repr=False)
class Study:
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

    kind: str
    summary: str
    attrs: dict[str, Any]
    sets: GeneSets
    selection: Selection  # of every name in the table
    names: list[str]  # of the lists
    places: Sets  # in the selection: each list's names
    usable: Sets  # those that name a gene of the background, each gene once
    genes: Sets  # the genes that they name
    universe: Array  # the background's genes, sorted
    background: list[str] | None  # its names, unless it is the default one
    given_background: Selection | None
    source: _Input

    def __repr__(self) -> str:
        return f"<gokin.Study: {self.summary}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.hits)

    @cached_property
    def lists(self) -> dict[str, list[str]]:
        """Each list's names, as typed. A lone plain list is called "list"."""
        typed = np.array(self.selection.names, object)
        return {name or LIST: typed[self.places[at]].tolist() for at, name in enumerate(self.names)}

    @property
    def hits(self) -> list[str]:
        """The names that are in any list."""
        return [self.selection.names[place] for place in dict.fromkeys(self.places.members.tolist())]

    @property
    def rule(self) -> str:
        """What made a row a hit, in words. It is empty if every row is one."""
        return "" if self.source.hits is None else self.source.hits.rule

    @property
    def named(self) -> bool:
        """Whether results have a column `list`."""
        return self.names != [""]

    @property
    def table(self) -> Table | None:
        """The table without its flagged rows, or None for several plain lists."""
        return None if self.source.hits is None else self.source.hits.table

    def require_lists(self) -> None:
        """Stop unless this can be tested as lists. A study without hits can, and gives no row.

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
            has = "is in a set" if isinstance(self.sets, GivenSets) else "has terms"
            raise InputError(f"{what} {has} and is in the background")


def read_studies(
    view: DatasetView,
    genes: Any,
    background: Any = None,
    options: StudyOptions = _DEFAULTS,
    *,
    sets: Any = None,
    aspects: tuple[str, ...] | None = None,
) -> list[Study]:
    """Usually one study. Among several tables, each that has statistics is a study of its own."""
    given = None if background is None else name_rows(view, background, "gene")
    if isinstance(genes, Study):
        if options != _DEFAULTS and options != genes.source.options:
            raise InputError("this study has been read already; give its options to `study`")
        own = genes.sets if isinstance(genes.sets, GivenSets) else None
        is_same = genes.sets.view is view and genes.sets.scope == (aspects or view.aspects)
        if is_same and given is None and sets is None and not (aspects and own):
            return [genes]
        sets, inputs = own if sets is None else sets, [genes.source]
    else:
        inputs = _read(view, genes, options)
    source = GeneSets(view, aspects) if sets is None or aspects else gene_sets(view, sets)
    return [_study(source, replace(one, background=given or one.background)) for one in inputs]


def read_study(
    view: DatasetView,
    genes: Any,
    background: Any = None,
    options: StudyOptions = _DEFAULTS,
    *,
    sets: Any = None,
    aspects: tuple[str, ...] | None = None,
) -> Study:
    """`aspects` are for categories, which have their own. A Study is never read again."""
    first, *others = read_studies(view, genes, background, options, sets=sets, aspects=aspects)
    if others:
        raise InputError("these tables have statistics, and backgrounds of their own; give one at a time")
    return first


def _read(view: DatasetView, genes: Any, options: StudyOptions) -> list[_Input]:
    if not isinstance(genes, Mapping):
        return [_read_table(view, genes, options)]
    if options.groups:
        genes, pairs = {}, read_groups(view, genes)
        for gene, group in pairs:
            genes.setdefault(group, []).append(gene)
        options = replace(options, groups=False)
    tables = {
        str(name): replace(_read_table(view, items, options), title=str(name))
        for name, items in genes.items()
        if options.selecting or not isinstance(items, list)
    }
    if any(one.hits is None or one.hits.kind != LIST or one.hits.rule for one in tables.values()):
        return [
            tables.get(str(name)) or replace(_read_table(view, items, options), title=str(name))
            for name, items in genes.items()
        ]
    named = {name: name_rows(view, one.hits.table, "gene").filled for name, one in tables.items() if one.hits}
    return [_Input(options, lists={str(name): named.get(str(name), items) for name, items in genes.items()})]


def _read_table(view: DatasetView, items: Any, options: StudyOptions) -> _Input:
    if isinstance(items, Study):
        return items.source
    if not options.groups:
        return _Input(
            options, choose_hits(statistics_of(read_study_table(view, items, options), options), options)
        )
    named, groups = read_group_table(view, items, options.group_column)
    found = statistics_of(named.table, options)
    if found.table is not named.table:  # some rows were flagged
        named, groups = read_group_table(view, found.table, options.group_column)
    settings = {**found.settings, "group_column": named.table.facts["group_column"]}
    return _Input(options, choose_hits(replace(found, groups=groups, settings=settings), options), named)


def _study(sets: GeneSets, source: _Input) -> Study:
    view, hits, tested, columns = sets.view, source.hits, None, []
    if hits is None:
        what = f"Genes of {len(source.lists):,} lists"
        selection, each = select_lists(view, source.lists, what, sets.scope, also_known=sets.also_known)
        sizes = np.array([len(one) for one in each.values()], np.int64)
        names, places = list(each), Sets.of_sizes(sizes, np.concatenate(list(each.values())))
    else:
        named = source.named or name_rows(view, hits.table, "gene", sets.also_known)
        what = f"Genes of {source.title}" if source.title else "Genes"
        selection = select_genes(view, named, what, sets.scope, also_known=sets.also_known)
        place_of, columns = Rows(named, selection).places, named.columns
        names = [f"{source.title} {name}".strip() for name in hits.names]
        places = _distinct(Sets(hits.rows.starts, place_of[hits.rows.members]))
        tested = None if hits.background is None else np.setdiff1d(place_of[hits.background], [-1])
    numbers = sets.numbers(selection.numbers, selection.names)
    given = source.background and select_genes(
        view, source.background, "Background genes", sets.scope, also_known=sets.also_known
    )
    universe, background, about = _background(sets, given, selection, numbers, tested)
    usable = _usable(sets, selection, numbers, places, universe)
    genes = Sets(usable.starts, numbers[usable.members])
    kind = GROUPS if hits is None else hits.kind
    attrs = {"table": kind, **selection.settings, **(hits.settings if hits else {}), **sets.settings, **about}
    attrs["background_genes"] = len(universe)
    if names != [""]:
        attrs["list_sizes"] = dict(zip(names, places.sizes.tolist(), strict=True))
    found = Study(
        kind, "", attrs, sets, selection, names, places, usable, genes, universe, background, given, source
    )
    return _announced(found, columns)


def _distinct(lists: Sets, keys: Array | None = None) -> Sets:
    """Keep each list's first entry of each key, by default the member itself. A key of -1 is dropped."""
    keys = lists.members if keys is None else keys
    first = np.zeros(len(keys), bool)
    first[np.unique(lists.owners << 32 | (keys + 1), return_index=True)[1]] = True
    return lists.where(first & (keys >= 0))


def _background(
    sets: GeneSets, given: Selection | None, selection: Selection, numbers: Array, tested: Array | None
) -> tuple[Array, list[str] | None, dict[str, Any]]:
    """The background's genes, its names and its settings: the given one, the study's own, or the default."""
    if given is not None:
        genes, names = sets.numbers(given.numbers, given.names), given.names
        about = {"background": "given", **given.settings}
    elif tested is not None:
        genes, names = numbers[tested], [selection.names[place] for place in tested.tolist()]
        about = {"background": "table"}
    else:
        return sets.population, None, {"background": "default"}
    return np.flatnonzero(_marked(sets, genes) & sets.covered), names, about


def _marked(sets: GeneSets, genes: Array) -> Array:
    return np.bincount(genes[genes >= 0], minlength=len(sets.covered)) > 0


def _usable(sets: GeneSets, selection: Selection, numbers: Array, places: Sets, universe: Array) -> Sets:
    listed = np.bincount(places.members, minlength=len(numbers)) > 0
    covered, inside = (np.r_[one, False][numbers] for one in (sets.covered, _marked(sets, universe)))
    left_out = {"are not in the background": covered & ~inside}
    if isinstance(sets, GivenSets):
        left_out["are in no set"] = (numbers >= 0) & ~covered
    for why, marked in left_out.items():
        if len(some := np.flatnonzero(marked & listed)):
            names = a_few(selection.names[place] for place in some.tolist())
            log.warning(f"{len(some):,} genes {why}, and are left out: {names}")
    return _distinct(places, np.where(inside, numbers, -1)[places.members])


def _announced(study: Study, name_columns: list[int]) -> Study:
    """Tell a ranking from a list, and give the one notice of what was done."""
    hits, source, count = study.source.hits, study.source, len(study.universe)
    has = (
        "are in a set"
        if isinstance(study.sets, GivenSets)
        else f"have a term in {' or '.join(study.sets.scope)}"
    )
    whose = {
        "default": "the genes" if isinstance(study.sets, GivenSets) else "all genes",
        "given": "the given genes",
        "table": "the tested genes",
    }[study.attrs["background"]]
    background = f"Background: {whose} that {has} ({count:,})."
    sizes = a_few(
        (f"{name} {size:,}".strip() for name, size in zip(study.names, study.places.sizes, strict=True)), 30
    )
    if hits is None or (hits.kind == LIST and not hits.rule):
        summary = f"{'Lists' if study.named else 'Names in the one list'}: {sizes}. {background}"
    else:
        rule = f" Hits have {hits.rule}." if hits.rule else ""
        lists = f"Lists by {' and '.join(hits.divided_by)}" if hits.divided_by else "Hits"
        summary = f"{hits.table.file} is {_KINDS[hits.kind]}.{rule} {lists}: {sizes}. {background}"
        log.info(summary)
    share = study.genes.sizes.max(initial=0) / max(count, 1)
    is_plain = hits is not None and hits.kind == LIST and not hits.rule and source.options.table is None
    if study.attrs["background"] == "default" and share > 0.5:
        if is_plain and hits and _is_ranking(hits.table, name_columns, share, count):
            summary = f"{hits.table.file} looks like a ranking: it scores {share:.0%} of all genes."
            return replace(study, kind=RANKING, summary=summary, attrs={**study.attrs, "table": RANKING})
        if source.options.table != "list":
            log.warning(
                f"A list holds {share:.0%} of the background, so it hardly is a selection. If the table has "
                f"p-values, name them with {spelled('p_column')}; `gokin gsea` tests a ranking."
            )
    if hits is not None and hits.rule and not len(study.places.members):
        log.warning("The study has no hits, so there is nothing to test. `gokin gsea` needs no cut-off.")
    elif study.named and len(study.genes.members) and len(empty := np.flatnonzero(study.genes.sizes == 0)):
        log.warning(f"{len(empty):,} lists have no gene to test: {a_few(study.names[one] for one in empty)}")
    return replace(study, summary=summary)


def _is_ranking(table: Table, name_columns: list[int], share: float, background_size: int) -> bool:
    others = [index for index in range(table.width) if index not in name_columns]
    scores = [index for index in others if table.is_numeric(index) and not table.is_counter(index)]
    return len(scores) == 1 and (share >= _NEARLY_ALL or background_size >= _LARGE_BACKGROUND)
