"""Merge checked rows into the canonical tables, which do not depend on the order of rows."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.columns import Integers, least_filled, ranked, sorted_lists, split_items, whole
from gokin.loader.schema import ANNOTATIONS, GENES


def merge_genes(rows: pa.Table) -> pa.Table:
    """One gene per id, from rows as `gene_rows` gives them."""
    owners, ids = ranked(rows["id"])
    symbols = least_filled(owners, rows["symbol"], len(ids))
    taxa = np.zeros(len(ids), np.int64)
    np.maximum.at(taxa, owners, rows["taxon"].to_numpy())

    def gather(texts: list[pa.Array], besides: pa.Array) -> pa.Array:
        row, items = split_items(pa.concat_arrays(texts))
        owner = np.tile(owners, len(texts))[row]
        differs = pc.not_equal(items, besides.take(owner)).to_numpy(zero_copy_only=False)
        return sorted_lists(owner[differs], items.filter(differs), len(ids))

    # Where rows disagree on the symbol, the others become synonyms.
    other_symbols = pc.if_else(
        pc.equal(whole(rows["symbol"]), symbols.take(owners)), "", whole(rows["symbol"])
    )
    columns = {
        "id": ids,
        "namespace": least_filled(owners, rows["namespace"], len(ids)),
        "symbol": symbols,
        "name": least_filled(owners, rows["name"], len(ids)),
        "synonyms": gather([whole(rows["synonyms"]), other_symbols], symbols),
        "xrefs": gather([whole(rows["xrefs"])], ids),
        "taxon": taxa,
    }
    return pa.table(columns, schema=GENES)


def merge_annotations(rows: pa.Table) -> pa.Table:
    """One annotation per gene, term, negation, evidence code and qualifier, with all its references."""
    coded = {name: ranked(rows[name]) for name in ("gene", "term", "evidence", "qualifier")}
    coded["negated"] = (rows["negated"].to_numpy().astype(np.int8), pa.array([False, True]))
    names = ANNOTATIONS.names[:-1]
    owners, firsts = _group([(coded[name][0], len(coded[name][1])) for name in names])
    columns = [coded[name][1].take(coded[name][0][firsts]) for name in names]
    row, references = split_items(rows["references"])
    return pa.table([*columns, sorted_lists(owners[row], references, len(firsts))], schema=ANNOTATIONS)


def ids_in_several_namespaces(genes: pa.Table) -> pa.Array:
    """Ids such as 1234 in both RGD and NCBIGene, which stand for different genes."""
    folded = pa.table({"id": genes["id"], "namespace": pc.ascii_lower(genes["namespace"])})
    folded = folded.filter(pc.not_equal(folded["namespace"], ""))
    if len(pc.unique(folded["namespace"])) < 2:
        return pa.array([], pa.string())
    owners, ids = ranked(folded["id"])
    spaces = pc.list_value_length(sorted_lists(owners, whole(folded["namespace"]), len(ids)))
    return ids.filter(pc.greater(spaces, 1))


def with_prefixes(rows: pa.Table, column: str, ids: pa.Array) -> pa.Table:
    """Write the given ids as namespace:id."""
    prefixed = pc.binary_join_element_wise(rows["namespace"], rows[column], ":")
    mended = pc.if_else(pc.is_in(rows[column], ids), prefixed, rows[column])
    return rows.set_column(rows.schema.get_field_index(column), column, mended)


def _group(columns: list[tuple[Integers, int]]) -> tuple[Integers, Integers]:
    """Number the distinct rows of coded columns in sorted order. Also return one row of each."""
    keys, size = np.zeros(len(columns[0][0]), np.int64), 1
    for codes, count in columns:
        if size * count >= 2**63:
            keys, size = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, size = keys * count + codes, size * count
    _, firsts, owners = np.unique(keys, return_index=True, return_inverse=True)
    return owners, firsts
