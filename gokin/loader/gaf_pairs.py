"""The gene–term pairs of a GAF of any size, in parts that share no gene and each fit in memory."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gokin.analytics.arrays import Array, OntologyArrays
from gokin.analytics.corpus import AnnotationFilter
from gokin.loader.annotations import stream_gaf
from gokin.loader.opening import source_name
from gokin.notices import log
from gokin.sources import Source
from gokin.vocabulary import are_genes

_PARTS = 256
_RECORD = np.dtype([("gene", np.uint64), ("term", np.int32), ("is_gene", bool)])


def pairs_in_parts(
    source: Source, ontology: OntologyArrays, accepted: AnnotationFilter, all_objects: bool
) -> Iterator[tuple[Array, Array]]:
    """Yield hashes of genes, and their terms. Rows may come in any order, so they pass through files."""
    has_genes = False
    with tempfile.TemporaryDirectory(prefix="gokin-") as folder:
        for records in _records(source, ontology, accepted):
            has_genes |= bool(records["is_gene"].any())
            parts = (records["gene"] % _PARTS).astype(np.uint8)
            ends = np.cumsum(np.bincount(parts))[:-1]
            for part, some in enumerate(np.split(records[np.argsort(parts, kind="stable")], ends)):
                with Path(folder, str(part)).open("ab") as file:
                    file.write(some.tobytes())
        for path in Path(folder).iterdir():
            records = np.fromfile(path, _RECORD)
            if has_genes and not all_objects:
                records = records[records["is_gene"]]
            yield records["gene"], records["term"]


def _records(source: Source, ontology: OntologyArrays, accepted: AnnotationFilter) -> Iterator[Array]:
    live = np.r_[~ontology.obsolete, False]
    rows = filtered = unmatched = 0
    for batch in stream_gaf(source):
        terms = _mapped(batch["term"], lambda ids: [ontology.numbers.get(one, -1) for one in ids])
        passed = ~batch["negated"].to_numpy()
        passed &= _mapped(batch["evidence"], lambda codes: list(map(accepted.accepts_evidence, codes)))
        passed &= _mapped(batch["qualifier"], lambda names: list(map(accepted.accepts_qualifier, names)))
        kept = passed & live[terms]
        rows += len(batch)
        filtered += int((~passed).sum())
        unmatched += int((passed & ~kept).sum())
        records = np.empty(kept.sum(), _RECORD)
        records["gene"], records["term"] = pd.util.hash_array(batch["gene"].to_numpy())[kept], terms[kept]
        records["is_gene"] = _mapped(batch["gene"], _are_genes)[kept]
        yield records
    log.info(
        "%s: of %d rows, %d are negated or filtered out, and %d name no live term.",
        *(Path(source_name(source)).name, rows, filtered, unmatched),
    )


def _are_genes(ids: list[str]) -> list[bool]:
    """The added gene keeps a batch of RNAs alone from counting as a dataset that holds nothing else."""
    return are_genes([""] * (len(ids) + 1), [*ids, "gene"])[:-1]


def _mapped(column: Any, convert: Callable[[list[str]], list[Any]]) -> Array:
    coded = column.combine_chunks().dictionary_encode()
    return np.array(convert(coded.dictionary.to_pylist()))[coded.indices.to_numpy()]
