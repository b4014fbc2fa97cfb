"""From a file, a table or a mapping to each name's group."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

lazy import pandas as pd

from gokin.analytics.resolver import GeneResolver
from gokin.errors import a_few
from gokin.loader.lists import group_columns
from gokin.loader.lists.items import IN_MEMORY, Named, as_text, is_file, name_rows, recogniser, table_of
from gokin.loader.tables.names import name_columns
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.tables import Column


class _Groups(dict[str, list[str]]):
    settings: dict[str, Any]


def read_group_table(
    resolver: GeneResolver, groups: Any, group_column: str | int | None = None
) -> tuple[Named, list[str]]:
    """The names of a long or a wide table, and each row's group, which is "" where it has none."""
    given = groups if isinstance(groups, Column) else Column(groups)
    known = recogniser(resolver, None)
    table = read_table(
        replace(given, source=table_of(given.source)), known=known, named=[group_column], two_columns=True
    )
    table.require_rows()
    if table.width < 2:
        raise table.error("a table of groups needs two columns: the gene and its group", 0)
    if group_column is None:
        table = group_columns.as_long(table, known) or table
    index = group_columns.group_column(table, group_column)
    named = name_rows(resolver, table, None, but=() if index is None else (index,))
    if index is None:
        taken = name_columns(table, known) if named.kind == "gene" else named.columns
        index = group_columns.require_group_column(table, taken)
    if table.width > 2:
        log.info("%s: took the groups from %s", table.file, table.describe(index))
    if "groups" not in table.facts:
        named = replace(named, table=named.table.noting(group_column=table.label(index)))
    return named, group_columns.group_texts(table, index)


def grouped(
    resolver: GeneResolver, groups: Any, group_column: str | int | None = None
) -> dict[str, list[str]]:
    """Each group's names. Those with no group are left out, with a warning."""
    lists = _Groups()
    named, pairs = read_grouping(resolver, groups, group_column)
    lists.settings = named.table.settings
    for name, group in pairs:
        lists.setdefault(group, []).append(name)
    if ungrouped := lists.pop("", None):
        log.warning("%d genes have no group, and are left out: %s", len(ungrouped), a_few(ungrouped))
        lists.settings["without_a_group"] = len(ungrouped)
    return lists


def read_grouping(
    resolver: GeneResolver, groups: Any, group_column: str | int | None = None
) -> tuple[Named, list[tuple[str, str]]]:
    """The items, and each with its group, from a file, a table, {group: items} or {item: group}."""
    source = table_of(groups.source if isinstance(groups, Column) else groups)
    if is_file(source) or isinstance(source, Table) or hasattr(source, "columns"):
        named, labels = read_group_table(resolver, groups, group_column)
        return named, [pair for pair in zip(named.names, labels, strict=True) if pair[0]]
    settings = dict(source.settings) if isinstance(source, _Groups) else {}
    if isinstance(source, Mapping) or hasattr(source, "items"):
        source = [
            pair
            for key, value in source.items()
            for pair in ([(key, value)] if pd.api.types.is_scalar(value) else [(item, key) for item in value])
        ]
    pairs = [(as_text(item), "" if pd.isna(group) else str(group)) for item, group in source]
    table = Table.of_names(IN_MEMORY, [item for item, _ in pairs], separator="", facts=settings)
    return name_rows(resolver, table, None), pairs
