"""Stores genes' nearest neighbours in the graph."""

import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import GokinError
from gokin.store.columns import with_constant
from gokin.store.engines import writing
from gokin.store.graph_tables import gene_keys
from gokin.store.reader import Store
from gokin.store.releases.operations import record_edits


def write_similar(store: Store, dataset: str, stamp: str, table: pa.Table, settings: str) -> None:
    """Replace gokin's SIMILAR_TO relationships from the genes of `table`.

    Its columns are gene, neighbour (both ids), score and rank. They were computed on the release `stamp`.
    """
    pairs = pa.table(
        {
            "source": gene_keys(dataset, table["gene"]),
            "target": gene_keys(dataset, table["neighbour"]),
            "score": table["score"].cast(pa.float64()),
            "rank": table["rank"].cast(pa.int64()),
        }
    )
    pairs = with_constant(with_constant(pairs, "settings", settings), "gokin", True)
    record_edits(store)
    with writing(store) as writer:
        if store.loaded(writer.state.release).stamp != stamp:
            raise GokinError(
                "neighbours are stored only for the current release, and these are of an earlier one; "
                "if the database has just changed, run this again"
            )
        writer.replace_similar(pa.table({"source": pc.unique(pairs["source"])}), pairs)
