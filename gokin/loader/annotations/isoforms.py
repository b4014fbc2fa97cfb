"""An isoform's annotations and ids belong to its gene, as they do in a GAF."""

import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.columns import whole

_UNIPROT_ISOFORM = r"^(?P<parent>[A-Z][0-9][A-Z0-9]{4}(?:[A-Z0-9]{4})?)(?:-\d+|[-:]PRO_\d+)$"


def uniprot_parents(genes: pa.Table) -> pa.Table:
    """The isoforms and chains that UniProt's ids show, such as Q4VCS5-1."""
    is_uniprot = pc.equal(genes["namespace"], "UniProtKB")
    genes = genes.filter(pc.and_(is_uniprot, pc.match_substring_regex(genes["id"], _UNIPROT_ISOFORM)))
    parents = pc.extract_regex(whole(genes["id"]), _UNIPROT_ISOFORM).field("parent")
    return pa.table([genes["id"], genes["namespace"], parents], ["id", "parent_namespace", "parent"])


def with_parent_ids(rows: pa.Table, column: str, parents: pa.Table) -> pa.Table:
    """Put each isoform's gene in its place."""
    places = pc.index_in(rows[column], whole(parents["id"]))
    for name, source in ((column, "parent"), ("namespace", "parent_namespace")):
        rows = _with(rows, name, pc.coalesce(parents[source].take(places), rows[name]))
    return rows


def as_their_genes(genes: pa.Table, parents: pa.Table) -> pa.Table:
    """An isoform's row gives its gene further ids, its own among them, but no symbol or name."""
    is_isoform = pc.is_in(genes["id"], whole(parents["id"]))
    prefixed = pc.binary_join_element_wise(genes["namespace"], genes["id"], ":")
    own = pc.if_else(pc.ascii_is_decimal(genes["id"]), prefixed, genes["id"])
    xrefs = pc.binary_join_element_wise(genes["xrefs"], own, "|")
    genes = _with(genes, "xrefs", pc.if_else(is_isoform, xrefs, genes["xrefs"]))
    for name in ("symbol", "name"):
        genes = _with(genes, name, pc.if_else(is_isoform, "", genes[name]))
    return with_parent_ids(genes, "id", parents)


def _with(table: pa.Table, name: str, column: pa.ChunkedArray) -> pa.Table:
    return table.set_column(table.schema.get_field_index(name), name, column)
