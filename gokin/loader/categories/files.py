"""Category files: a table of categories and GO ids, the Categorizer's own format, or an OBO slim."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gokin.errors import InputError, a_few
from gokin.loader.opening import is_workbook, line_blocks, read_chunks, read_whole
from gokin.loader.tables.aliases import CATEGORY, TERM
from gokin.loader.tables.column_kinds import GO_ID, ColumnKinds
from gokin.loader.tables.grid import SAMPLE_COLUMNS, Grid, Row, read_grid
from gokin.loader.tables.header import shown
from gokin.loader.tables.reading import choose_sheet, read_table, table_of_grid
from gokin.loader.tables.roles import find_column, headed, require_column
from gokin.loader.tables.table import Table, warn_of_lookalikes
from gokin.loader.tables.terms import term_columns, term_texts
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Upload
from gokin.vocabulary import term_id
lazy from gokin.loader.stanzas import Stanzas


def read_categories(items: Any) -> dict[str, list[str]]:
    """Return each category's distinct GO ids. Both are in the input's order.

    `items` is a source, a DataFrame or a Series, alone or in a `Column`, which chooses the column of names.
    """
    given = items if isinstance(items, Column) else Column(items)
    if hasattr(frame := given.source, "iloc"):
        table = read_table(replace(given, source=frame if hasattr(frame, "columns") else frame.to_frame()))
        file, categories = table.file, _from_table(table, given.column)
    else:
        upload = read_whole(given.source)
        file, categories = upload.name, _from_slim(upload) if is_slim(upload) else _from_file(upload, given)
    if not categories:
        raise InputError("there are no GO ids", file=file)
    warn_of_lookalikes(file, categories)
    return {name: list(dict.fromkeys(terms)) for name, terms in categories.items()}


def _from_file(upload: Upload, given: Column) -> dict[str, list[str]]:
    is_text = not is_workbook(upload.content)
    grid = (
        read_grid(upload)
        if is_text
        else choose_sheet(upload, given.sheet, GO_ID.search, "categories_sheet")[1]
    )
    if any(row[0].startswith("-") and not GO_ID.search(" ".join(row)) for row in grid.rows):
        return _from_sections(read_grid(upload, "\t") if is_text else grid)
    named = [] if given.column is None else [str(given.column)]
    return _from_table(table_of_grid(grid, GO_ID.search, named), given.column)


def is_slim(upload: Upload) -> bool:
    return re.search(rb"(?im)^(\xef\xbb\xbf)?\[Term\]", upload.content) is not None


def _terms(text: str, file: str, line: int) -> list[str]:
    terms = []
    for found in GO_ID.findall(text):
        try:
            term = term_id(found)
        except InputError as error:
            raise InputError(a_few([error.cause]), file=file, line=line) from None
        if term is None:
            raise InputError(f"{a_few([found])!r} is not a GO id", file=file, line=line)
        terms.append(term)
    return terms


def _from_slim(upload: Upload) -> dict[str, list[str]]:
    """A slim names parents that it does not define, so only its ids and names are read."""
    stanzas = Stanzas(line_blocks(read_chunks(upload, None), upload.name), upload.name)
    ids = stanzas.one_each(stanzas.words("id"), "id").to_pylist()
    names = stanzas.one_each(stanzas.phrases("name"), "name").to_pylist()
    uses = Counter(names)
    categories = {}
    for text, name, line in zip(ids, names, stanzas.first_lines.tolist(), strict=True):
        terms = _terms(text, upload.name, line)
        if not terms:
            raise InputError(f"the term's id, {a_few([text])!r}, is not a GO id", file=upload.name, line=line)
        categories[name if name and uses[name] == 1 else f"{name} {terms[0]}".strip()] = terms
    return categories


def _from_sections(grid: Grid) -> dict[str, list[str]]:
    """`-Name` opens a category, the lines below hold its GO ids, and `#` starts a comment."""
    categories: dict[str, list[str]] = {}
    opened_at = {}
    name = None
    for index, row in enumerate(grid.rows):
        text = " ".join(row).partition("#")[0].strip(' ,;"')
        terms = _terms(text, grid.file, grid.lines[index])
        if text.startswith("-"):
            name = text[1:].strip()
            if not name:
                raise grid.error("the category has no name", index)
            categories.setdefault(name, [])
            opened_at[name] = index
        elif name is not None and terms:
            categories[name] += terms
        elif terms:
            raise grid.error("a GO id stands before the first -Name line", index)
        elif text and name is not None:
            raise grid.error(f"expected a GO id or -Name but found {shown(row)}", index)
        elif text:
            log.warning("%s: took line %d as a title: %s", grid.file, grid.lines[index], shown(row))
    for name, terms in categories.items():
        if not terms:
            raise grid.error(f"the category {a_few([name])!r} has no GO ids", opened_at[name])
    return categories


def _from_table(table: Table, named: str | int | None) -> dict[str, list[str]]:
    name_column = _name_column(table, named)
    categories: dict[str, list[str]] = {}
    for index, (row, line) in enumerate(zip(_rows(table), table.lines, strict=True)):
        terms = [_terms(cell, table.file, line) for cell in row]
        if not any(terms):
            raise table.error(f"there is no GO id in {shown(row)}", index)
        for position, some in enumerate(terms):
            if not some or position == name_column:
                continue
            if name_column is not None:
                name = row[name_column] if name_column < len(row) else ""
            elif len(table.header) > 1 and not headed(table.header, TERM):  # a column for each category
                name = table.name(position)
            else:  # `Apoptosis GO:0006915`, or a plain list of terms
                name = GO_ID.sub("", next(filter(GO_ID.search, row))).strip(" ,;|:[]()!") or some[0]
            if not name:
                raise table.error("the category's name is empty", index)
            categories.setdefault(name, []).extend(some)
    return categories


def _rows(table: Table) -> Sequence[Row]:
    """With GO ids in place of bare numbers."""
    numbered = [index for index in term_columns(table) if table.is_numeric(index)]
    if table.rows and not numbered:
        return table.rows
    indexes = range(min(table.width, SAMPLE_COLUMNS) if table.rows else table.width)
    return list(
        zip(*(term_texts(table, n) if n in numbered else table.texts(n) for n in indexes), strict=True)
    )


def _name_column(table: Table, named: str | int | None) -> int | None:
    """None if the names are in the header, or in the cells of the terms."""
    terms = term_columns(table)
    held = ColumnKinds(table, terms)
    text = held.words | held.prose or held.integers & {0} - held.row_numbers
    text -= held.having(text, GO_ID.search)
    # Unlike a term's own name, a category's stands before the GO ids, or is repeated.
    text = text & set(range(min(terms, default=0))) or text
    return (
        require_column(table, CATEGORY, named, text & held.labels or text)
        if text
        else find_column(table, CATEGORY, named)
    )
