"""From what a user gave to the names in it. The dataset tells the reader which cells are names."""

import re
from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from gokin import limits
from gokin.analytics.arrays import Array
from gokin.analytics.resolver import GeneResolver
from gokin.errors import InputError
from gokin.loader.lists.pasted import read_list_table, too_many_names
from gokin.loader.opening import read_whole
from gokin.loader.tables.aliases import GENE, P_ADJUSTED, P
from gokin.loader.tables.column_kinds import GO_ID, ColumnKinds, Known
from gokin.loader.tables.names import name_columns
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import AGREEMENT, headed
from gokin.loader.tables.table import Table, is_unnamed
from gokin.loader.tables.terms import term_column, term_columns, term_texts
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Source, Upload
from gokin.spelling import spelled

IN_MEMORY = "the list"
_SEVERAL = re.compile(r"[,;/] ?\w")
_COPY = re.compile(r"(.+)\.[1-9]\d?")


class _Names(list[str]):
    """Names that remember how they were read, so that a result made from them can say so."""

    facts: Mapping[str, Any]
    prefix: str


def is_file(items: Any) -> bool:
    return isinstance(items, str | PathLike | Upload)


def table_of(items: Any) -> Any:
    """A clustering stands for its table of members."""
    return items.members if hasattr(items, "linkage") else items


def looks_like_term(name: str) -> str:
    """The GO id in a name, as typed, or ""."""
    found = GO_ID.search(name)
    return found[0].upper() if found else ""


def kind_of(names: list[str]) -> str:
    return "term" if 2 * sum(GO_ID.search(name) is not None for name in names) > len(names) else "gene"


def recogniser(resolver: GeneResolver, kind: str | None) -> Callable[[str], str]:
    """Tells a file's reader which gene, which term or, with no `kind`, which of either a cell names."""
    if kind is None:
        return cache(lambda name: looks_like_term(name) or resolver.knows(name))
    return looks_like_term if kind == "term" else cache(resolver.knows)


def as_text(value: Any) -> str:
    """Ids are text, but a table in memory may hold Entrez ids as numbers."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    raise InputError(
        f"{value!r} is not a name; if pandas read the list, pass keep_default_na=False, as nan is a fly gene"
    )


def read_file(resolver: GeneResolver, source: Source, kind: str | None) -> Upload:
    """Read a list's file, and notice a name that was given in place of one."""
    if (
        isinstance(source, str)
        and source != "-"
        and not Path(source).exists()
        and recogniser(resolver, kind)(source)
    ):
        raise InputError(
            f"no such file; a list of {kind or 'name'}s is needed here, not one name", file=source
        )
    return read_whole(source)


def read_items(
    resolver: GeneResolver, items: Any, kind: str | None = "gene", named: Collection[Any] = ()
) -> Table:
    """Any list as a Table, which can be passed on as `items`. `named` are headers that the user gave."""
    given = items if isinstance(items, Column) else Column(items)
    source = table_of(given.source)
    if is_file(source):
        upload = read_file(resolver, source, kind)
        return read_list_table(replace(given, source=upload), recogniser(resolver, kind), named)
    if isinstance(source, Table) or hasattr(source, "iloc"):
        return read_table(replace(given, source=source))
    names = list(source.tolist() if hasattr(source, "tolist") else source)
    if not set(map(type, names)) <= {str}:
        names = list(map(as_text, names))
    table = Table.of_names(IN_MEMORY, names, separator="", prefix=given.prefix)
    if isinstance(source, _Names):  # the choices have been made
        return replace(table, facts=source.facts, prefix=given.prefix or source.prefix)
    return table if given.column is given.sheet is None else read_table(replace(given, source=table))


@dataclass(frozen=True, eq=False)
class Named:
    """The name in each row of a table, or "" if it has none."""

    table: Table
    kind: str
    columns: list[int]
    names: list[str]

    @cached_property
    def filled(self) -> list[str]:
        return self.names if self.table.file == IN_MEMORY else list(filter(None, self.names))

    def different(self, what: str) -> list[str]:
        """In order. It is an error if there are none."""
        if self.table.file != IN_MEMORY:
            self.table.require_rows()
        if not any(self.names):
            raise InputError(f"{what}: the list is empty")
        return list(dict.fromkeys(self.filled))


def name_rows(
    resolver: GeneResolver,
    items: Any,
    kind: str | None,
    also_known: Set[str] = frozenset(),
    *,
    but: Collection[int] = (),
) -> Named:
    """Find the names, and say where they came from. With no `kind`, they are genes or terms.

    `also_known` are names that count as matched, and `but` are columns that hold something else.
    """
    if isinstance(items, Named):
        return items
    table = read_items(resolver, items, kind)
    if len(table) > limits.LIST_ITEMS:
        raise too_many_names(table.file)
    kind = kind or _kind_of_table(resolver, table)
    if kind == "term":
        columns = [term_column(table, table.column, f"{table.prefix}column")]
        names = term_texts(table, columns[0])
    else:
        columns, names = _gene_names(resolver, table, also_known, but)
        _refuse_table_of_terms(resolver, table, columns[0])
    facts = {}
    if table.width > 1 and len(table) and "groups" not in table.facts:  # a wide table has no one column
        facts["column"] = ", ".join(map(table.label, columns))
        where, option = ", or else ".join(map(table.describe, columns)), spelled(f"{table.prefix}column")
        if table.column is None:
            log.info("%s: took the names from %s; %s chooses another", table.file, where, option)
    if table.file != IN_MEMORY and "" in names:
        empty = [row for row, name in enumerate(names) if not name]
        facts["rows_left_out"] = f"{len(empty):,} with no name, on line {table.lines_of(empty)}"
        log.warning("%s: rows are left out: %s", table.file, facts["rows_left_out"])
    return Named(table.noting(**facts) if facts else table, kind, columns, names)


def _refuse_table_of_terms(resolver: GeneResolver, table: Table, index: int) -> None:
    """The lists of genes in another tool's enrichment are no protein groups."""
    if table.column is None and table.width > 1:
        cells = table.sample(index)
        if (
            5 * sum(_SEVERAL.search(cell) is not None for cell in cells) > len(cells)
            and _kind_of_table(resolver, table) == "term"
        ):
            raise table.error("this is a table of terms, and not a list of genes; `gokin summarize` takes it")


def _kind_of_table(resolver: GeneResolver, table: Table) -> str:
    """A table of terms may list each term's genes, and a table of genes each gene's terms."""
    found = term_columns(table)
    if table.column is not None or table.width == 1:
        [place] = name_columns(table)
        return "term" if place in found else kind_of(table.sample(place))
    terms = table.sample(found[0]) if found else []
    if not terms or any(len(re.findall(r"\d{7}", cell)) > 1 for cell in terms):
        return "gene"
    if len(set(terms)) == len(terms) and (headed(table.header, P) or headed(table.header, P_ADJUSTED)):
        return "term"
    held = ColumnKinds(table, range(found[0], table.width))  # before the GO ids
    known = held.mostly(held.words - held.labels, resolver.knows, 0.5) | held.mostly(
        held.words, resolver.knows, 0.9
    )
    genes = headed(table.header, GENE) or sorted(known)
    return "gene" if genes and not any(map(_SEVERAL.search, table.sample(genes[0]))) else "term"


def _gene_names(
    resolver: GeneResolver, table: Table, also_known: Set[str], but: Collection[int]
) -> tuple[list[int], list[str]]:
    """A later column fills the rows that the earlier ones could not match, if they agree elsewhere."""
    knows = recogniser(resolver, "gene")
    known: Known = (lambda name: knows(name) or (name in also_known and name)) if also_known else knows
    first, *later = name_columns(table, known, but)
    used, names = [first], _names_of(table, first)
    genes = resolver.resolve(names).genes if later else np.empty(0)
    for index in later:
        if not (gaps := [row for row in np.flatnonzero(genes < 0).tolist() if names[row] not in also_known]):
            break
        cells = _names_of(table, index)
        others = resolver.resolve(cells).genes
        if not _agree(resolver, genes, others):
            continue
        matched = (others >= 0).tolist()
        filled = [
            row
            for row in gaps
            if (matched[row] or cells[row] in also_known or (cells[row] and not names[row]))
            # Seurat's row name CAV1.1 is a second CAV1, and also a synonym of another gene.
            and not (names[row] and is_unnamed(table.name(index)) and cells[row].startswith(names[row]))
        ]
        for row in filled:
            names[row] = cells[row]
        genes[filled] = others[filled]
        used += [index] if filled else []
    return used, names


def _agree(resolver: GeneResolver, genes: Array, others: Array) -> bool:
    both, identity = (genes >= 0) & (others >= 0), resolver.identity
    differing = sum(
        identity(genes[row]) != identity(others[row]) for row in np.flatnonzero(both & (genes != others))
    )
    return bool(both.sum() - differing >= AGREEMENT * both.sum())


def _names_of(table: Table, index: int) -> list[str]:
    """R makes row names unique, so there CAV1.1 beside CAV1 is a second CAV1."""
    names = table.texts(index)
    if not table.header or table.width == 1 or not is_unnamed(table.name(index)) or "." not in "".join(names):
        return names
    different = set(names)
    copies = {
        name: stem
        for name in different
        if (stem := name.rpartition(".")[0]) in different and _COPY.fullmatch(name)
    }
    return [copies.get(name, name) for name in names] if copies else names


def read_names(resolver: GeneResolver, items: Any, kind: str | None) -> list[str]:
    named = name_rows(resolver, items, kind)
    if named.table.file != IN_MEMORY:
        named.table.require_rows()
    names = _Names(named.filled)
    names.facts, names.prefix = named.table.facts, named.table.prefix
    return names
