"""Fetch the arrays that analysis needs from the graph, in a few bulk queries."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays
from gokin.store.aliases import current_ids
from gokin.store.reader import Reader
from gokin.vocabulary import ASPECTS, RELATIONS

_SEPARATOR = "\x1f"


def _texts(column: pa.ChunkedArray) -> pa.Array:
    return column.cast(pa.string()).combine_chunks().fill_null("")


def _numbers(values: pa.Array, among: pa.Array) -> Array:
    return pc.index_in(values, among).to_numpy()


def _entries(lists: pa.ChunkedArray) -> tuple[pa.Array, Array]:
    """Every list's entries, and the row of each."""
    lists = lists.cast(pa.list_(pa.string())).combine_chunks()
    return lists.flatten(), pc.list_parent_indices(lists).to_numpy()


def _sorted(table: pa.Table, key: str) -> pa.Table:
    return table.sort_by(key) if len(table) else table


def fetch_ontology(reader: Reader) -> OntologyArrays:
    terms = _sorted(reader.table("snapshot_terms"), "id")
    ids = _texts(terms["id"])
    edges = [reader.table("stored_edges", type=relation.upper()) for relation in RELATIONS]
    child, parent = (
        np.concatenate([_numbers(_texts(table[end]), ids) for table in edges]) for end in ("source", "target")
    )
    subsets: dict[str, list[int]] = {}
    names, rows = _entries(terms["subsets"])
    for name, row in zip(names.to_pylist(), rows.tolist(), strict=True):
        subsets.setdefault(name, []).append(row)
    numbers = {term: number for number, term in enumerate(ids.to_pylist())}
    aliases = current_ids(terms)
    return OntologyArrays(
        ids=list(numbers),
        names=_texts(terms["name"]).to_pylist(),
        aliases={alias: numbers[term] for alias, term in aliases.items()},
        subsets=subsets,
        aspect=pc.index_in(_texts(terms["aspect"]), pa.array(list(ASPECTS)))
        .fill_null(-1)
        .to_numpy()
        .astype(np.int8),
        obsolete=terms["obsolete"].fill_null(False).to_numpy(),
        child=child,
        parent=parent,
        relation=np.repeat(np.arange(len(edges), dtype=np.int8), [len(table) for table in edges]),
    )


def fetch_dataset(reader: Reader, name: str, ontology: OntologyArrays) -> DatasetArrays:
    genes = _sorted(reader.table("snapshot_genes", dataset=name), "id")
    rows = reader.table("snapshot_annotations", dataset=name, separator=_SEPARATOR)
    joined, owners = _entries(rows["annotations"])
    fields = pc.split_pattern(joined, _SEPARATOR, max_splits=2)
    terms, evidence, qualifiers = (pc.list_element(fields, place) for place in range(3))
    gene = _numbers(_texts(rows["gene"]), _texts(genes["gokin_key"]))[owners]
    term = _numbers(terms, pa.array(ontology.ids))
    order = np.argsort(gene.astype(np.int64) << 32 | term)
    codes, kinds = pc.unique(evidence).sort(), pc.unique(qualifiers).sort()
    (synonyms, synonym_gene), (xrefs, xref_gene) = _entries(genes["synonyms"]), _entries(genes["xrefs"])
    return DatasetArrays(
        ids=_texts(genes["id"]).to_pylist(),
        symbols=_texts(genes["symbol"]).to_pylist(),
        namespaces=_texts(genes["namespace"]).to_pylist(),
        synonyms=synonyms.to_pylist(),
        xrefs=xrefs.to_pylist(),
        evidence_codes=codes.to_pylist(),
        qualifiers=kinds.to_pylist(),
        synonym_gene=synonym_gene,
        xref_gene=xref_gene,
        gene=gene[order],
        term=term[order],
        evidence=_numbers(evidence, codes)[order],
        qualifier=_numbers(qualifiers, kinds)[order],
    )
