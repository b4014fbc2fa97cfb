"""What a list or a study's table was taken for: its lists of genes, and their background."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.api.enrichment import study_notice
from gokin.api.enrichment.gene_sets import GeneSets, GivenSets, gene_sets
from gokin.api.selection import Rows, Selection, select_genes, select_lists
from gokin.errors import InputError, a_few, blaming
from gokin.loader.lists.items import name_rows
from gokin.loader.studies.inputs import StudyInput, read_inputs
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.studies import GROUPS, LIST, RANKING, StudyOptions
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView

_DEFAULTS = StudyOptions()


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
    source: StudyInput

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
    background: Any = None,
    options: StudyOptions = _DEFAULTS,
    *,
    sets: Any = None,
    aspects: tuple[str, ...] | None = None,
) -> list[Study]:
    """Usually one study. Among several tables, each that has statistics is a study of its own."""
    if isinstance(genes, Study):
        if options != _DEFAULTS and options != genes.source.options:
            raise InputError("this study has been read already; give its options to `study`")
        own = genes.sets if isinstance(genes.sets, GivenSets) else None
        is_same = genes.sets.view is view and genes.sets.scope == (aspects or view.aspects)
        if is_same and background is None and sets is None and not (aspects and own):
            return [genes]
        sets, inputs = own if sets is None else sets, [genes.source]
    else:
        inputs = read_inputs(view.resolver, genes, options)
    source = GeneSets(view, aspects) if sets is None or aspects else gene_sets(view, sets)
    with blaming("background"):
        given = (
            None if background is None else name_rows(view.resolver, background, "gene", source.also_known)
        )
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


def _study(sets: GeneSets, source: StudyInput) -> Study:
    hits = source.hits
    if hits is not None and not source.named:
        source = replace(
            source, named={"": name_rows(sets.view.resolver, hits.table, "gene", sets.also_known)}
        )
    selection, names, places, tested = _matched(sets, source)
    numbers = sets.numbers(selection.numbers, selection.names)
    given = None
    if source.background is not None:
        what = "Background genes"
        with blaming("background"):
            given = select_genes(sets.view, source.background, what, sets.scope, also_known=sets.also_known)
    universe, background, whose = _background(sets, given, selection, numbers, tested)
    usable = _usable(sets, selection, numbers, places, universe)
    sizes = dict(zip(names, places.sizes.tolist(), strict=True))
    kind, summary = (
        hits.kind if hits else GROUPS,
        study_notice.summary(hits, sizes, sets, whose, len(universe)),
    )
    shares = usable.sizes / max(len(universe), 1)
    is_guessed = whose == "default" and source.options.table is None
    if is_guessed and (ranking := _ranking(source, shares, len(universe))):
        kind, summary = RANKING, ranking
    else:
        if hits is not None and (hits.is_filtered or not hits.is_plain):
            log.info(summary)
        if is_guessed:
            study_notice.warn_of_wide_lists(names, shares)
        if len(usable.members) or (hits and hits.rule):
            study_notice.warn_of_empty_lists(names, places.sizes, usable.sizes)
    tables = {name: one.table.settings for name, one in source.named.items() if name and one.table.settings}
    attrs = {
        "table": kind,
        **selection.settings,
        **(hits.settings if hits else {}),
        **({"tables": tables} if tables else {}),
        **({"list_sizes": sizes} if names != [""] else {}),
        **sets.settings,
        "background": whose,
        **(given.settings if given else {}),
        "background_genes": len(universe),
    }
    genes = Sets(usable.starts, numbers[usable.members])
    lists = names, places, usable, genes
    return Study(kind, summary, attrs, sets, selection, *lists, universe, background, given, source)


def _matched(sets: GeneSets, source: StudyInput) -> tuple[Selection, list[str], Sets, Array | None]:
    """All the names, the lists' own names, each list's places among all, and those of the tested rows."""
    view, hits = sets.view, source.hits
    if hits is None:
        what = f"Genes of {len(source.lists):,} lists"
        selection, each = select_lists(view, source.lists, what, sets.scope, also_known=sets.also_known)
        sizes = np.array([len(one) for one in each.values()], np.int64)
        return selection, list(each), Sets.of_sizes(sizes, np.concatenate(list(each.values()))), None
    what, named = f"Genes of {source.title}" if source.title else "Genes", source.named[""]
    selection = select_genes(view, named, what, sets.scope, also_known=sets.also_known)
    place_of, names = Rows(named, selection).places, [f"{source.title} {name}".strip() for name in hits.names]
    tested = None if hits.background is None else np.setdiff1d(place_of[hits.background], [-1])
    return selection, names, _distinct(Sets(hits.rows.starts, place_of[hits.rows.members])), tested


def _ranking(source: StudyInput, shares: Array, background_size: int) -> str | None:
    """What to say of a plain list that is really a ranking."""
    if source.hits is not None and not source.hits.is_plain:
        return None
    for name, share in zip(source.lists or [""], shares.tolist(), strict=True):
        if (named := source.named.get(name)) and study_notice.is_ranking(named, share, background_size):
            return f"{named.table.file} looks like a ranking, as it scores {share:.0%} of all genes."
    return None


def _distinct(lists: Sets, keys: Array | None = None) -> Sets:
    """Keep each list's first entry of each key, by default the member itself. A key of -1 is dropped."""
    keys = lists.members if keys is None else keys
    first = np.zeros(len(keys), bool)
    first[np.unique(lists.owners << 32 | (keys + 1), return_index=True)[1]] = True
    return lists.where(first & (keys >= 0))


def _background(
    sets: GeneSets, given: Selection | None, selection: Selection, numbers: Array, tested: Array | None
) -> tuple[Array, list[str] | None, str]:
    """The background's genes, its names, and where it is from."""
    if given is not None:
        genes, names, whose = sets.numbers(given.numbers, given.names), given.names, "given"
    elif tested is not None:
        genes, names, whose = numbers[tested], [selection.names[place] for place in tested.tolist()], "table"
    else:
        return sets.population, None, "default"
    return np.flatnonzero(_marked(sets, genes) & sets.covered), names, whose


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
