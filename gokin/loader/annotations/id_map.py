"""Give genes the symbols and further ids of a table in which each row is one gene's names."""

import re
from collections import defaultdict

import pyarrow as pa

from gokin.errors import a_few
from gokin.loader.annotations.maps import NAME_HEADERS, SYMBOL_HEADERS, SYNONYM_HEADERS, TAXON_HEADERS
from gokin.loader.schema import GENES
from gokin.loader.tables.grid import read_grid
from gokin.loader.tables.headings import NO_VALUE, Headed, folded, is_row_numbers, split_header
from gokin.sources import Source

_BETWEEN_IDS = re.compile(r"[|;,]|///")
_NO_ID = {"", *NO_VALUE}
_NOT_ID_HEADERS = re.compile(
    r"chrom|start|(?<!leg)end(bp)?$|strand|length|type|date|location|status|organism"
)
_MOST_COLUMNS = 60


def add_ids(genes: pa.Table, source: Source) -> tuple[pa.Table, str]:
    """Return the genes with what the table adds, and a note on how much of it matched."""
    records = genes.to_pylist()
    by_id: dict[str, list[int]] = {}
    by_symbol = defaultdict(list)
    for position, gene in enumerate(records):
        by_id[gene["id"]] = by_id[f"{gene['namespace']}:{gene['id']}"] = [position]
        by_symbol[gene["symbol"]].append(position)

    grid = read_grid(source)
    table = split_header(grid if grid.separator else grid.split_on_spaces(), by_id.__contains__)
    columns = _id_columns(table)
    if len(columns) < 2 and table.find(*NAME_HEADERS) is None:
        raise grid.error("an id table needs two columns or more, such as the dataset's ids and symbols")
    numbered = table.numbered_columns()
    named = {index: cells for index, cells in columns.items() if index not in numbered}
    key, lookup = _key_column(named, by_id, by_symbol)
    if key is None and numbered and _are_ids(table.data.column(numbered[-1]), by_id):
        key, lookup = _key_column(columns, by_id)
    passed = "; took column 1 as row names, so give it a header if it holds ids"
    passed = passed if numbered and key not in numbered else ""
    if key is None:
        theirs = a_few(name for cells in (named or columns).values() for name in cells[0][:1])
        raise grid.error(
            f"no column holds the dataset's ids, such as {a_few(genes['id'][:3].to_pylist())}; "
            f"the first row has {theirs}{passed}"
        )

    symbol, name = table.find(*SYMBOL_HEADERS), table.find(*NAME_HEADERS)
    synonyms = table.find(*SYNONYM_HEADERS)
    columns = {
        index: cells
        for index, cells in columns.items()
        if index in (key, symbol) or (index in named and _varies(cells, columns[key]))
    }
    descriptions = table.data.column(name) if name is not None else None
    added: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    matched_rows = 0
    for row, keys in enumerate(columns[key]):
        positions = [position for one in keys for position in lookup.get(one, ())]
        matched_rows += bool(positions)
        for position in positions:
            for index, cells in columns.items():
                if index != key or index == symbol:
                    kind = "symbol" if index == symbol else "synonyms" if index == synonyms else "xrefs"
                    added[position][kind].update(cells[row])
            if descriptions and descriptions[row] not in _NO_ID:
                added[position]["name"].add(descriptions[row])

    for position, more in added.items():
        gene = records[position]
        gene["symbol"] = gene["symbol"] or min(more["symbol"], default="")
        gene["name"] = gene["name"] or min(more["name"], default="")
        gene["synonyms"] = sorted({*gene["synonyms"], *more["synonyms"], *more["symbol"]} - {gene["symbol"]})
        gene["xrefs"] = sorted({*gene["xrefs"], *more["xrefs"]} - {gene["id"]})
    note = (
        f"{grid.file}: {matched_rows:,} of {len(table.data.rows):,} rows matched by {table.describe(key)}, "
        f"and name {len(added):,} of {len(records):,} genes{passed}"
    )
    return pa.Table.from_pylist(records, schema=GENES), note


def _id_columns(table: Headed) -> dict[int, list[list[str]]]:
    """The ids in each cell, for the columns that are not descriptions, positions or row numbers."""
    columns = {}
    for index in range(min(max(map(len, table.data.rows)), _MOST_COLUMNS)):
        key, cells = folded(table.name(index)), table.data.column(index)
        is_index = index == 0 and not key and table.data.width() > 2 and is_row_numbers(cells)
        if is_index or key in (*NAME_HEADERS, *TAXON_HEADERS) or _NOT_ID_HEADERS.search(key):
            continue
        between = re.compile(r";? +") if key == "genenames" else _BETWEEN_IDS
        ids = [[name for name in map(str.strip, between.split(cell)) if name not in _NO_ID] for cell in cells]
        sample = [name for names in ids[:1000] for name in names]
        if any(ids) and 2 * sum(" " in name for name in sample) <= len(sample):
            columns[index] = ids
    return columns


def _are_ids(numbers: list[str], by_id: dict[str, list[int]]) -> bool:
    """Many row numbers are Entrez ids by chance, but not nearly all, and none has seven digits."""
    return 10 * sum(number in by_id for number in numbers) >= 9 * len(numbers) or max(map(len, numbers)) > 6


def _varies(cells: list[list[str]], keys: list[list[str]]) -> bool:
    """A column in which many genes share each value holds a kind or a remark, not ids."""
    pairs = [(names[0], key[0]) for names, key in zip(cells, keys, strict=True) if names and key]
    values, genes = {value for value, _ in pairs}, {gene for _, gene in pairs}
    return len(genes) <= 2 or (len(values) > 1 and 20 * len(values) > len(genes))


def _key_column(
    columns: dict[int, list[list[str]]], *lookups: dict[str, list[int]]
) -> tuple[int | None, dict[str, list[int]]]:
    """The column that names the most genes by id or, failing that, by symbol."""
    for lookup in lookups:
        hits = {
            index: len({name for names in cells for name in names if name in lookup})
            for index, cells in columns.items()
        }
        if any(hits.values()):
            return max(hits, key=hits.__getitem__), lookup
    return None, {}
