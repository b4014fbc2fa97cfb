"""Stores genes' nearest neighbours in the graph."""

import json

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import GokinError
from gokin.store.columns import with_constant
from gokin.store.engines import writing
from gokin.store.graph_tables import gene_keys
from gokin.store.reader import Store
from gokin.store.releases.operations import record_edits


def write_similar(store: Store, dataset: str, stamp: str, neighbours: pd.DataFrame) -> None:
    """Replace gokin's SIMILAR_TO relationships from the genes of a result of the release `stamp`."""
    rows = neighbours.dropna(subset="score").drop_duplicates(["id", "neighbour"])
    table = pa.table({name: rows[name] for name in ("id", "neighbour", "score", "rank")})
    pairs = pa.table(
        {
            "source": gene_keys(dataset, table["id"]),
            "target": gene_keys(dataset, table["neighbour"]),
            "score": table["score"].cast(pa.float64()),
            "rank": table["rank"].cast(pa.int64()),
        }
    )
    pairs = with_constant(with_constant(pairs, "settings", json.dumps(neighbours.attrs)), "gokin", True)
    record_edits(store)
    with writing(store) as writer:
        if store.loaded(writer.state.release).stamp != stamp:
            raise GokinError(
                "neighbours are stored only for the current release, and these are of an earlier one; "
                "if the database has just changed, run this again"
            )
        writer.replace_similar(pa.table({"source": pc.unique(pairs["source"])}), pairs)
