"""Category files: a table of categories and GO ids, the Categorizer's own format, or an OBO slim."""

import re
from collections import Counter

from gokin.errors import InputError, a_few
from gokin.loader.opening import line_blocks, read_chunks, read_whole
from gokin.loader.tables.grid import SAMPLE_COLUMNS, SAMPLE_ROWS, Grid, read_grid
from gokin.loader.tables.headings import Headed, announce, is_row_numbers, shown, split_header
from gokin.sources import Source, Upload
from gokin.vocabulary import term_id

_GO_ID = re.compile(r"\bGO[:_] ?\d\w*", re.IGNORECASE | re.ASCII)
_NAME_HEADERS = ("category", "categories", "categoryname", "group", "class", "set", "label")


def read_categories(source: Source) -> dict[str, list[str]]:
    """Return each category's distinct GO ids. Both are in the file's order."""
    upload = read_whole(source)
    if is_slim(upload):
        categories = _from_slim(upload)
    else:
        grid = read_grid(upload)
        opens_category = (row[0].startswith("-") and not _GO_ID.search(" ".join(row)) for row in grid.rows)
        categories = _from_sections(read_grid(upload, "\t")) if any(opens_category) else _from_table(grid)
    if not categories:
        raise InputError("there are no GO ids", file=upload.name)
    return {name: list(dict.fromkeys(terms)) for name, terms in categories.items()}


def is_slim(upload: Upload) -> bool:
    return re.search(rb"(?im)^(\xef\xbb\xbf)?\[Term\]", upload.content) is not None


def _terms(text: str, file: str, line: int) -> list[str]:
    terms = []
    for found in _GO_ID.findall(text):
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
    from gokin.loader.stanzas import Stanzas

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
            announce(grid.file, f"took line {grid.lines[index]} as a title: {shown(row)}")
    for name, terms in categories.items():
        if not terms:
            raise grid.error(f"the category {a_few([name])!r} has no GO ids", opened_at[name])
    return categories


def _from_table(grid: Grid) -> dict[str, list[str]]:
    table = _below_headings(grid)
    grid = table.data
    name_column = _name_column(table)
    categories: dict[str, list[str]] = {}
    for index, (row, line) in enumerate(zip(grid.rows, grid.lines, strict=True)):
        terms = [_terms(cell, grid.file, line) for cell in row]
        if not any(terms):
            raise grid.error(f"there is no GO id in {shown(row)}", index)
        for position, some in enumerate(terms):
            if not some or position == name_column:
                continue
            if name_column is not None:
                name = row[name_column] if name_column < len(row) else ""
            elif len(table.header) > 1:  # a column for each category
                name = table.header[position] if position < len(table.header) else ""
            else:  # `Apoptosis GO:0006915`, or a plain list of terms
                name = _GO_ID.sub("", row[0]).strip(" ,;|:[]()!") or some[0]
            if not name:
                raise grid.error("the category's name is empty", index)
            categories.setdefault(name, []).extend(some)
    return categories


def _below_headings(grid: Grid) -> Headed:
    table = split_header(grid, lambda cell: _GO_ID.search(cell) is not None)
    first, data = table.data.rows[0], table.data
    is_full = len(data.rows) > 1 and sum(map(bool, first)) >= max(data.width(), 2)
    if not table.header and is_full and not any(map(_GO_ID.search, first)):
        announce(data.file, f"took line {data.lines[0]} as the header: {shown(first)}")
        return Headed(first, data.part(slice(1, None)))
    return table


def _name_column(table: Headed) -> int | None:
    """The column headed `category`, or else the first with text and no GO ids."""
    sample = table.data.part(slice(SAMPLE_ROWS))
    columns = [sample.column(index) for index in range(min(max(map(len, sample.rows)), SAMPLE_COLUMNS))]
    numbered = table.numbered_columns() or range(is_row_numbers(columns[0]))
    plain = [
        index
        for index, cells in enumerate(columns)
        if any(cells) and not any(map(_GO_ID.search, cells)) and index not in numbered
    ]
    named = table.find(*_NAME_HEADERS)
    if named is not None:
        return named
    if len(plain) > 1:
        announce(sample.file, f"took the categories' names from {table.describe(plain[0])}")
    return plain[0] if plain else 0 if numbered else None
