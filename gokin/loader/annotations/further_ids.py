"""Give genes the symbols and further ids of a GPI file, NCBI's gene_info, or any table of names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.annotations.blocks import peek
from gokin.loader.annotations.gene_files import gene_file_layout, read_gene_file
from gokin.loader.annotations.xrefs import with_bare_ids
from gokin.loader.columns import Integers, as_mask, is_empty, least_filled, sorted_lists, split_items, whole
from gokin.loader.opening import read_chunks, source_name
from gokin.loader.schema import GENES
from gokin.loader.tables.aliases import ANY_DESCRIPTION, ENTREZ, GENE, NAME, SYMBOL, SYNONYMS, TAXON
from gokin.loader.tables.column_kinds import ColumnKinds
from gokin.loader.tables.grid import SAMPLE_ROWS, joined_chunks
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import find_column, folded, given_column, headed
from gokin.loader.tables.table import NO_VALUE, Table
from gokin.options.tables import Column
from gokin.sources import Upload

_NOT_IDS = re.compile(r"chrom|start|(?<!leg)end(bp)?$|strand|length|type|date|location|status|organism")
_IDS = re.compile(r"^$|ids?$|^v?\d+$")
_MOST_COLUMNS = 60


class AddedIds(NamedTuple):
    genes: pa.Table
    rows_read: int
    rows_used: int
    notes: list[str]


@dataclass(frozen=True)
class _Names:
    """The names in one column, each with its row."""

    label: str
    kind: str  # the column of genes that they go to
    rows: Integers
    names: pa.Array
    may_link: bool = True


class _IdTable(NamedTuple):
    file: str
    size: int
    columns: list[_Names]
    notes: list[str]
    hint: str = ""  # for when no column links


def add_ids(
    genes: pa.Table, source: Any, *, column: str | int | None = None, sheet: str | int | None = None
) -> AddedIds:
    """Each row of the source holds one gene's names. `column` is the one that links rows to the genes."""
    table = _read(genes, source, column, sheet)
    key, links = _link(genes, table)
    additions = []
    for one in table.columns:
        # The linking column adds nothing, unless it mixes several databases' ids, as dbXrefs does.
        if one is not key or one.kind != "xrefs" or pc.any(pc.match_substring(one.names, ":")).as_py():
            named = pa.table({"row": one.rows.astype(np.int64), "name": one.names})
            found = named.join(links, "row", join_type="inner", use_threads=False)
            additions.append((one.kind, found["gene"].to_numpy(), whole(found["name"])))
    used, named_genes = (len(pc.unique(links[name])) for name in ("row", "gene"))
    note = (
        f"{table.file}: {used:,} of {table.size:,} rows matched by {key.label}, "
        f"and name {named_genes:,} of {len(genes):,} genes"
    )
    return AddedIds(_extended(genes, additions), table.size, used, [note, *table.notes])


def keep_ids(genes: pa.Table, earlier: pa.Table) -> pa.Table:
    """Give genes the names that they had in an earlier version of the dataset."""
    places = pc.index_in(earlier["id"], whole(genes["id"]))
    earlier, owners = earlier.filter(places.is_valid()), places.drop_null().to_numpy()
    additions = [(kind, owners, whole(earlier[kind])) for kind in ("symbol", "name")]
    for kind in ("synonyms", "xrefs"):
        rows, names = _items(earlier[kind])
        additions.append((kind, owners[rows], names))
    return _extended(genes, additions)


def _items(lists: pa.ChunkedArray) -> tuple[Integers, pa.Array]:
    return pc.list_parent_indices(whole(lists)).to_numpy(), whole(lists).flatten()


def _extended(genes: pa.Table, additions: list[tuple[str, Integers, pa.Array]]) -> pa.Table:
    """A gene keeps its own symbol and name. Another symbol becomes a synonym."""

    def gathered(*kinds: str, start: tuple[Integers, pa.Array] | None = None) -> tuple[Integers, pa.Array]:
        parts = [start or (np.zeros(0, np.int64), pa.array([], pa.string()))]
        parts += [(owners, names) for kind, owners, names in additions if kind in kinds]
        return np.concatenate([part[0] for part in parts]), pa.concat_arrays([part[1] for part in parts])

    columns = {name: whole(genes[name]) for name in GENES.names}
    for kind in ("symbol", "name"):
        added = least_filled(*gathered(kind), len(genes))
        columns[kind] = pc.if_else(is_empty(columns[kind]), added, columns[kind])
    for kinds, besides in ((("synonyms", "symbol"), "symbol"), (("xrefs",), "id")):
        owners, names = gathered(*kinds, start=_items(genes[kinds[0]]))
        new = as_mask(pc.not_equal(names, columns[besides].take(owners))) & ~is_empty(names)
        columns[kinds[0]] = sorted_lists(owners[new], names.filter(new), len(genes))
    return pa.table(columns, schema=GENES)


def _own_names(genes: pa.Table) -> list[pa.Table]:
    """The genes by their ids, by their symbols and by their further ids."""
    every, ids = np.arange(len(genes)), whole(genes["id"])
    prefixed = pc.binary_join_element_wise(whole(genes["namespace"]), ids, ":")
    kinds = [
        (np.tile(every, 2), pa.concat_arrays([ids, prefixed])),
        (every, whole(genes["symbol"])),
        _items(genes["xrefs"]),
    ]
    return [pa.table({"gene": owners.astype(np.int64), "name": names}) for owners, names in kinds]


def _link(genes: pa.Table, table: _IdTable) -> tuple[_Names, pa.Table]:
    """The column that names the most genes, and its pairs of row and gene.

    Ids come before symbols, and those before further ids, unless they name under half as many genes.
    """
    candidates = [one for one in table.columns if one.may_link]
    best = []
    for own in _own_names(genes):
        counts = [len(pc.unique(own["gene"].filter(pc.is_in(own["name"], one.names)))) for one in candidates]
        if any(counts):
            best.append((max(counts), candidates[counts.index(max(counts))], own))
    if not best:
        theirs = a_few(one.names[0].as_py() for one in candidates if len(one.names))
        raise InputError(
            f"no column holds the dataset's ids, such as {a_few(genes['id'][:3].to_pylist())}; "
            f"the first row has {theirs}{table.hint}",
            file=table.file,
        )
    _, key, own = next(one for one in best if 2 * one[0] >= max(other[0] for other in best))
    named = pa.table({"row": key.rows.astype(np.int64), "name": key.names})
    links = named.join(own, "name", join_type="inner", use_threads=False)
    return key, links.group_by(["row", "gene"], use_threads=False).aggregate([])


def _read(genes: pa.Table, source: Any, column: str | int | None, sheet: str | int | None) -> _IdTable:
    if isinstance(source, str | PathLike | Upload):
        file = source_name(source)
        head, chunks = peek(read_chunks(source, limits.ANNOTATION_BYTES), file)
        if head and column is None and (head.stated("gpi-version") or gene_file_layout(head)):
            taxa = set(pc.unique(genes["taxon"]).to_pylist()) - {0}
            described = read_gene_file(chunks, file, taxa)
            return _of_gene_rows(file, described.genes, described.rows_read, described.notes)
        source = Upload(file, joined_chunks(chunks, file))
    known = {*genes["id"].to_pylist(), *genes["symbol"].to_pylist()} - {""}
    table = read_table(Column(source, column, sheet), known=known.__contains__, two_columns=True)
    return _of_table(table, set(genes["id"].to_pylist()).__contains__)


def _of_gene_rows(file: str, genes: pa.Table, size: int, notes: list[str]) -> _IdTable:
    """An isoform's row names its gene."""
    every = np.arange(len(genes))
    columns = [
        _Names("their ids", "xrefs", every, whole(genes["id"])),
        _Names("their cross-references", "xrefs", *split_items(genes["xrefs"])),
        _Names("their symbols", "symbol", *split_items(genes["symbol"], "\t")),
        _Names("", "synonyms", *split_items(genes["synonyms"]), may_link=False),
        _Names("", "name", every, whole(genes["name"]), may_link=False),
    ]
    return _IdTable(file, size, columns, notes)


def _of_table(table: Table, is_own_id: Callable[[str], bool]) -> _IdTable:
    if table.width < 2:
        raise table.error("an id table needs two columns or more, such as the dataset's ids and symbols")
    if not len(table):
        raise table.error("there is nothing below the header")
    width = min(table.width, _MOST_COLUMNS)
    chosen = None if table.column is None else given_column(table, table.column, "column")
    kinds = {find_column(table, ANY_DESCRIPTION): "name", find_column(table, SYMBOL): "symbol"}
    kinds.update(dict.fromkeys(headed(table.header, SYNONYMS), "synonyms"))
    ids, columns, left_out = _id_columns(table, is_own_id), [], []
    for index in range(width):
        kind = kinds.get(index, "xrefs")
        if index != chosen and kind == "xrefs" and index not in ids:
            left_out.append(index)
            continue
        texts = pa.array(table.texts(index), pa.string())
        between = r";? +" if folded(table.name(index)) == "genenames" else "[;,]|///"
        rows, names = (
            (np.arange(len(texts)), texts)
            if kind == "name"
            else split_items(pc.replace_substring_regex(texts, between, "|"))
        )
        filled = ~as_mask(pc.is_in(names, pa.array(NO_VALUE)))
        rows, names = rows[filled], names.filter(filled)
        if kind == "xrefs":
            rows, names = with_bare_ids(rows, names)
        may_link = kind != "name" if chosen is None else index == chosen
        columns.append(_Names(table.describe(index), kind, rows, names, may_link))
    notes = [f"{table.file}: took no ids from {a_few(map(table.describe, left_out))}"] if left_out else []
    hint = (
        "; took column 1 as row names, so give it a header if it holds ids"
        if table.holds_row_numbers(0) and 0 not in ids
        else ""
    )
    return _IdTable(table.file, len(table), columns, notes, hint)


def _id_columns(table: Table, is_own_id: Callable[[str], bool]) -> set[int]:
    """Descriptions, positions and labels are no ids. Nor are numbers that would pass for Entrez ids."""
    keys = list(map(folded, table.header))
    held = ColumnKinds(
        table, [one for one, key in enumerate(keys) if _NOT_IDS.search(key) or key in TAXON.aliases]
    )
    named = {one for one in held.integers if _IDS.search(folded(table.name(one)))}
    named |= held.integers & {*headed(table.header, GENE), *headed(table.header, NAME)}
    # Many row numbers are Entrez ids by chance, but not nearly all, and none has seven digits.
    rows = held.mostly(held.row_numbers, is_own_id, 0.9) | held.having(
        held.row_numbers, lambda one: len(one) > 6
    )
    varied = held.with_over(max(1, min(len(table), SAMPLE_ROWS) // 20)) if len(table) > 2 else set(held.size)
    numbers = set(headed(table.header, ENTREZ)) or named - held.row_numbers | rows
    return numbers | held.words & varied
