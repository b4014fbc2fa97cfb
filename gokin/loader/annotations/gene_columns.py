"""Which columns of a map name its genes.

The rule is the table reader's. But a map repeats its genes, and at load no name is known, so what is
plausible differs from a list.
"""

import re

from gokin.loader.annotations import headers
from gokin.loader.annotations.samples import Sample
from gokin.loader.tables.header import is_default_header, numbered_columns
from gokin.loader.tables.names import AGREEMENT, is_label
from gokin.loader.tables.roles import GENE, NAME, given_column, headed, question
from gokin.loader.tables.table import is_number


def gene_columns(
    sample: Sample, candidates: list[int], terms: list[int], named: str | int | None
) -> tuple[int, list[int]]:
    """The column of the genes' ids, and the columns of their further ids."""
    table, cells = sample.table, sample.columns
    candidates = [index for index in candidates if any(cells[index])]
    symbols = [one for role in (headers.SYMBOL, headers.SYNONYMS) for one in headed(table.header, role)]
    certain = [one for one in headed(table.header, GENE) if one not in terms and any(cells[one])]
    certain += [one for one in headed(table.header, headers.SYMBOL) if one in candidates]
    vague = [
        one
        for role in (NAME, headers.PRODUCT)
        for one in headed(table.header, role)
        if one in candidates
        and not _is_prose(cells[one])
        and not (table.is_counter(one) and len(candidates) > 1)
    ]
    if named is not None:
        gene = given_column(table, named, "column")
    elif certain:
        # An id that every row has is a better key than a symbol, which many genes lack.
        ids = [one for one in certain if one not in symbols and _has_one_id_a_row(cells[one])]
        ids += [one for one in vague if _may_replace(cells[one], cells[certain[0]])]
        gene = (ids or certain)[0] if certain[0] in symbols else certain[0]
    else:
        gene = vague[0] if vague else _first_plausible(sample, candidates, terms[0])
    if table.header and not is_default_header(table.header):
        # An `id` may number the annotations, and a `name` may be the term's.
        products = headed(table.header, headers.PRODUCT)
        further = certain + [one for one in vague if one in products or _agree(cells[one], cells[gene])]
    else:
        beside = [one for one in candidates if one < terms[0] and not _is_prose(cells[one])]
        further = [one for one in beside if not table.is_numeric(one) and _agree(cells[one], cells[gene])]
    return gene, sorted(set(further) - {gene})


def _first_plausible(sample: Sample, candidates: list[int], first_terms: int) -> int:
    """The first column of varied identifiers. Numbers and descriptions count only if nothing else does."""
    table, cells = sample.table, sample.columns
    row_names = numbered_columns(table.header, list(zip(*cells[:3], strict=True)))
    if row_names:
        candidates = [one for one in candidates if _is_steady(cells[one], cells[row_names[-1]])]
    candidates = [one for one in candidates if one not in row_names and not table.is_counter(one)]
    varied = [one for one in candidates if len(set(cells[one]) - {""}) > 1]
    words = [one for one in varied or candidates if not table.is_numeric(one) and not _is_prose(cells[one])]
    numbers = [one for one in varied or candidates if all(cell.isdecimal() for cell in cells[one] if cell)]
    sizes = [len(set(column)) for column in cells]
    left, right = ([one for one in words if (one < first_terms) == side] for side in (True, False))
    for side in (left, right):
        most = max((sizes[one] for one in side), default=0)
        side[:] = [one for one in side if not is_label(cells[one]) or 2 * sizes[one] >= most]
    if left:
        # Far more varied names may be the genes, beside their scaffolds or labels.
        may_be_label = is_label(cells[left[0]]) and (bool(table.header) or sizes[left[0]] <= 3)
        if rivals := [one for one in left + right * may_be_label if sizes[one] > 2 * sizes[left[0]]]:
            raise question(table, GENE.what, [left[0], *rivals], "column")
        first = candidates[0]
        is_key = not table.header and first in numbers and _may_replace(cells[first], cells[left[0]])
        return first if is_key else left[0]
    constant = [one for one in candidates if one < first_terms and varied and one not in varied]
    if right and constant and not numbers and not table.header:
        raise question(table, GENE.what, [*constant, *right], "column")
    prose = [one for one in candidates if one < first_terms and not table.is_numeric(one)]
    # Without a header, the genes come first by custom, even if they are numbers.
    leading = [one for one in numbers if one < first_terms and not table.header]
    tiers = (leading, right, numbers, row_names[-1:], prose)
    counters = [one for one in range(table.width) if table.is_counter(one) and table.width == 2]
    if (found := next((tier[0] for tier in (*tiers, counters) if tier), None)) is None:
        raise question(table, GENE.what, [], "column")
    return found


def _is_steady(cells: list[str], row_names: list[str]) -> bool:
    """A row name that repeats has one gene, unless pandas has joined tables that each count from 0."""
    return "0" in row_names or len(set(zip(row_names, cells, strict=True))) == len(set(row_names))


def _is_prose(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(re.search(r"[^,;] ", cell) is not None for cell in filled) > len(filled)


def _has_one_id_a_row(cells: list[str]) -> bool:
    return all(
        re.fullmatch(r"[^\s,;]+", cell) and (cell.isdecimal() or not is_number(cell)) for cell in cells
    )


def _agree(first: list[str], second: list[str]) -> bool:
    """Whether two columns tell the same genes apart."""
    pairs = {pair for pair in zip(first, second, strict=True) if all(pair)}
    return bool(pairs) and all(len(set(side)) >= AGREEMENT * len(pairs) for side in zip(*pairs, strict=True))


def _may_replace(ids: list[str], names: list[str]) -> bool:
    return _has_one_id_a_row(ids) and _agree(ids, names)
