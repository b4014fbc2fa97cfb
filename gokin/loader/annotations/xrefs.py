"""The forms in which users type an id that a source gives with a prefix or a version."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.columns import Integers, as_mask, is_empty

_ENTREZ = r"(?i)^(ncbi_?gene|geneid|entrez(_?gene)?):"
_VERSIONED = r"^(ENS[A-Z]*\d{11}|[NXYW][MRP]_\d+)\.\d+$"


def with_bare_ids(rows: Integers, ids: pa.Array) -> tuple[Integers, pa.Array]:
    """Add ENSG00000121410 for Ensembl:ENSG00000121410.8, and HGNC:5 for HGNC:HGNC:5.

    A bare number is taken for an Entrez id, so MIM:138670 keeps its prefix.
    """
    bare = pc.replace_substring_regex(ids, r"^[A-Za-z][\w./-]*:", "", max_replacements=1)
    bare = pc.replace_substring_regex(bare, _VERSIONED, r"\1")
    is_other_number = as_mask(pc.ascii_is_decimal(bare)) & ~as_mask(pc.match_substring_regex(ids, _ENTREZ))
    added = as_mask(pc.not_equal(bare, ids)) & ~is_other_number & ~is_empty(bare)
    return np.concatenate([rows, rows[added]]), pa.concat_arrays([ids, bare.filter(added)])
