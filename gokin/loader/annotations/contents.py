"""What a source's contents show once all of it is read."""

import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.columns import as_mask
from gokin.spelling import spelled
from gokin.vocabulary import ROOTS, are_genes


def score_notes(account: Account, min_score: float | None) -> list[str]:
    if min_score is not None and not account.has_scores:
        cause = f"there is no column of scores for {spelled('min_score')}; give it the header `score`"
        raise InputError(cause, file=account.file, option="min_score")
    if min_score is None and account.has_scores:
        return [f"the scores were not used; {spelled('min_score')} keeps only the better predictions"]
    return []


def object_notes(genes: pa.Table) -> list[str]:
    others = len(genes) - sum(are_genes(genes["namespace"].to_pylist(), genes["id"].to_pylist()))
    if not others:
        return []
    return [
        f"{others:,} of the {len(genes):,} objects are RNAs or complexes (RNAcentral, ComplexPortal); they "
        "can be named, but are no part of the default background, the IC or all genes"
    ]


def lists_roots(annotations: pa.Table) -> bool:
    """Whether nine in ten genes have a root beside two other terms. Elsewhere a root means `unknown`."""
    stated = annotations.filter(pc.not_equal(annotations["evidence"], "ND"))
    roots = pc.is_in(stated["term"], pa.array(ROOTS))
    if not pc.any(roots).as_py():
        return False
    counts = pa.table({"gene": stated["gene"], "root": roots, "other": pc.invert(roots)})
    counts = counts.group_by("gene").aggregate([("root", "any"), ("other", "sum")])
    has_root = as_mask(counts["root_any"].filter(pc.greater(counts["other_sum"], 1)))
    return len(has_root) > 0 and bool(has_root.mean() >= 0.9)
