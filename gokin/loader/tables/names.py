"""The columns of a table that hold genes."""

import re
from collections.abc import Collection

from gokin.loader.tables.aliases import GENE, NAME, ROLES
from gokin.loader.tables.column_kinds import ColumnKinds, Known, kind_of_cells
from gokin.loader.tables.roles import agree, agreed, folded, given_column, headed
from gokin.loader.tables.table import Table, is_unnamed
from gokin.loader.tables.terms import term_columns

_QUANTITY = re.compile(r"count|^n$|^num|rank|size|length|start|^end$|position|mean|total|peptides|^chr")
_FEW = 3  # values, such as up, down and unchanged. More may be the genes of a short table


def name_columns(table: Table, known: Known | None = None, but: Collection[int] = ()) -> list[int]:
    """The columns of genes, best first. Later ones may name the same genes. At load nothing is `known`."""
    option = f"{table.prefix}column"
    if table.column is not None or table.width == 1 or not len(table):
        return [0 if table.column is None else given_column(table, table.column, option)]
    found, vague = (
        [one for one in headed(table.header, role) if one not in but and table.sample(one)]
        for role in (GENE, NAME)
    )
    rivals = [one for one in found if folded(table.name(one)) == folded(table.name(found[0]))]
    found = found or (rivals := _plausible(table, known, but, vague))
    agreed(table, rivals, known, GENE.what, option)
    row_names = [one for one, name in enumerate(table.header[:3]) if is_unnamed(name)]
    others = [one for one in vague + row_names if one not in found and known]
    return found + [
        one
        for one in others
        if kind_of_cells(table.sample(one)) == "words" or agree(table, found[0], one, known)
    ]


def _plausible(table: Table, known: Known | None, but: Collection[int], vague: list[int]) -> list[int]:
    """Among them, a `vague` header such as `id` decides. Another role's column is a last resort."""
    held = ColumnKinds(table, but)
    taken = {one for role in ROLES if role not in (GENE, NAME) for one in headed(table.header, role)}
    text = held.words | held.prose if known else held.words
    text = text - taken or text - held.labels
    counts = {
        one for one in held.integers if _QUANTITY.search(folded(table.name(one))) or "0" in table.sample(one)
    }
    numbers = held.integers - taken - counts
    if known is None:
        return [one for one in vague if one in text | numbers][:1] or sorted(
            _first_ids(table, held, text, numbers)
        )
    found = _known_names(held, text, numbers, known)
    return [one for one in vague if one in found][:1] or sorted(
        found, key=lambda one: (-held.share(one, known), -len("".join(table.sample(one))), one)
    )


def _known_names(held: ColumnKinds, text: set[int], numbers: set[int], known: Known) -> set[int]:
    """Columns of many different known names. Failing those, all that cannot be ruled out."""
    unknown = text & held.words - held.labels
    repeated = held.mostly(text & held.labels & held.with_over(_FEW - 1), known, 0.5)
    ids = held.mostly(numbers, known, 0.95)  # many counts are Entrez ids by chance, but not nearly all
    sure = ids & held.with_over(19) & (held.row_numbers | {0} if unknown else ids)
    if held.words:
        numbers = held.mostly(numbers, known, 0.5)
    if unknown or repeated:
        numbers = (ids if unknown else numbers) - held.labels - held.row_numbers
    names, partly = (held.mostly(text - held.labels, known, share) for share in (0.5, 0.2))
    if partly:
        return partly if names else partly | ids - held.labels - held.row_numbers
    return sure or unknown | repeated | numbers


def _first_ids(table: Table, held: ColumnKinds, text: set[int], numbers: set[int]) -> set[int]:
    """The first column of identifiers, and any that put it in doubt. Ids may repeat, but then have digits."""
    varied = held.with_over(1) & (text | numbers) or text | numbers
    before = set(range(min(term_columns(table), default=0) or table.width))  # the GO ids
    if not (ids := varied & (text - held.labels | held.mostly(text, re.compile(r"\d").search, 0.5))):
        numbers = numbers - held.row_numbers or set(sorted(numbers)[-1:])
        return varied & (numbers | text & (before | held.with_over(_FEW) if numbers else text))
    first = min(ids)
    finer = (
        held.with_over(held.size[first])
        if first in held.labels
        else held.with_over(2 * held.size[first]) & before
    )
    return {first} | ids & finer | (set() if table.header else numbers & varied & set(range(first)))
