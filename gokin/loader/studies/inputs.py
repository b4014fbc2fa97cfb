"""Read what was given as a study: a table, or several lists. No name is matched yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gokin.analytics.resolver import GeneResolver
from gokin.loader.lists.grouped import grouped, read_group_table
from gokin.loader.lists.items import Named, name_rows
from gokin.loader.studies.hits import Hits, choose_hits, read_study_table, statistics_of
from gokin.options.studies import StudyOptions


@dataclass(frozen=True, eq=False)
class StudyInput:
    """One table's `hits`, or else several plain `lists`."""

    options: StudyOptions
    hits: Hits | None = None
    lists: Mapping[str, list[Any]] = field(default_factory=dict)
    # The names of the tables that have been read for them: under "" for `hits`, or under each list's name.
    named: Mapping[str, Named] = field(default_factory=dict)
    background: Named | None = None
    title: str = ""  # starts each list's name, where several tables were given


def read_inputs(resolver: GeneResolver, genes: Any, options: StudyOptions) -> list[StudyInput]:
    """Several plain lists are one input. If any is a table with hits to choose, each stands alone."""
    if not isinstance(genes, Mapping):
        return [_of_table(resolver, genes, options)]
    if options.groups:
        genes, options = grouped(resolver, genes), replace(options, groups=False)
    if not genes:
        return [_of_table(resolver, [], options)]
    tables = {
        name: _of_table(resolver, items, options)
        for name, items in genes.items()
        if options.selecting or not isinstance(items, list)
    }
    plain = {name: one.hits for name, one in tables.items() if one.hits and one.hits.is_plain}
    if len(plain) < len(tables):
        return [
            replace(tables.get(name) or _of_table(resolver, items, options), title=str(name))
            for name, items in genes.items()
        ]
    if not tables and all(isinstance(name, str) for name in genes):
        return [StudyInput(options, lists=genes)]  # as it is, with any settings that `grouped` gave it
    named = {str(name): name_rows(resolver, hits.table, "gene") for name, hits in plain.items()}
    lists = {str(name): named[str(name)].filled if name in plain else items for name, items in genes.items()}
    return [StudyInput(options, lists=lists, named=named)]


def _of_table(resolver: GeneResolver, items: Any, options: StudyOptions) -> StudyInput:
    if not options.groups:
        found = statistics_of(read_study_table(resolver, items, options), options)
        return StudyInput(options, choose_hits(found, options))
    named, groups = read_group_table(resolver, items, options.group_column)
    found = statistics_of(named.table, options, groups=False)
    if found.table is not named.table:  # some rows were flagged
        named, groups = read_group_table(resolver, found.table, options.group_column)
    settings = {**found.settings, "group_column": named.table.facts["group_column"]}
    hits = choose_hits(replace(found, groups=groups, settings=settings), options)
    return StudyInput(options, hits, named={"": named})
