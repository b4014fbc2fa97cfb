"""The arrays that analysis needs, from a graph's tables. The order of their rows makes no difference."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays
from gokin.store.aliases import current_ids
from gokin.store.columns import filled, where
from gokin.store.graph_tables import ANNOTATIONS, EDGES, GENES, TERMS, Graph
from gokin.vocabulary import ASPECTS


def _texts(column: pa.ChunkedArray) -> pa.Array:
    return column.cast(pa.string()).combine_chunks().fill_null("")


def _numbers(values: pa.Array, among: pa.Array) -> Array:
    return pc.index_in(values, among).to_numpy()


def _entries(lists: pa.ChunkedArray) -> tuple[pa.Array, Array]:
    """Every list's entries, and the row of each."""
    lists = lists.cast(pa.list_(pa.string())).combine_chunks()
    return lists.flatten(), pc.list_parent_indices(lists).to_numpy()


def _distinct(*columns: Array) -> list[Array]:
    """Sort the rows, and leave out repeats."""
    rows = np.stack(columns)[:, np.lexsort(columns[::-1])]
    return list(rows[:, np.diff(rows, prepend=-1).any(axis=0)].astype(np.int32, order="C"))


def ontology_arrays(graph: Graph) -> OntologyArrays:
    terms = graph[TERMS].drop_columns("id").rename_columns({"gokin_key": "id"}).sort_by("id")
    terms = filled(terms, TERMS.schema.remove(0))
    ids, edges = _texts(terms["id"]), graph[EDGES]
    relation, child, parent = _distinct(
        _numbers(_texts(edges["type"]), pa.array(EDGES.types)),
        *(_numbers(_texts(edges[end]), ids) for end in ("source", "target")),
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
        obsolete=terms["obsolete"].to_numpy(),
        child=child,
        parent=parent,
        relation=relation.astype(np.int8),
    )


def dataset_arrays(graph: Graph, ontology: OntologyArrays) -> DatasetArrays:
    genes = graph[GENES].sort_by([("id", "ascending"), ("gokin_key", "ascending")])
    rows = graph[ANNOTATIONS].select(ANNOTATIONS.key)
    rows = where(rows, pc.equal(rows["type"], ANNOTATIONS.types[0]))
    codes, kinds = (pc.unique(_texts(rows[name])).sort() for name in ("evidence", "qualifier"))
    gene, term, evidence, qualifier = _distinct(
        _numbers(_texts(rows["source"]), _texts(genes["gokin_key"])),
        _numbers(_texts(rows["target"]), pa.array(ontology.ids, pa.string())),
        _numbers(_texts(rows["evidence"]), codes),
        _numbers(_texts(rows["qualifier"]), kinds),
    )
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
        gene=gene,
        term=term,
        evidence=evidence,
        qualifier=qualifier,
    )
