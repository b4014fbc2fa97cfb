"""What former GO ids now mean, from a table of terms."""

import pyarrow as pa
import pyarrow.compute as pc


def secondary_ids(terms: pa.Table) -> dict[str, str]:
    alt_ids = terms["alt_ids"].combine_chunks()
    owners = terms["id"].take(pc.list_parent_indices(alt_ids))
    return dict(zip(alt_ids.flatten().to_pylist(), owners.to_pylist(), strict=True))


def current_ids(terms: pa.Table) -> dict[str, str]:
    """Map secondary ids, and obsolete terms with one replacement, to the term that they now mean."""
    live = set(terms["id"].filter(pc.invert(terms["obsolete"])).to_pylist())
    obsolete = terms.select(["id", "replaced_by"]).filter(terms["obsolete"]).to_pydict()
    steps = {old: new for old, new in secondary_ids(terms).items() if old not in live}
    known = live.union(obsolete["id"], steps)
    for term, replacements in zip(obsolete["id"], obsolete["replaced_by"], strict=True):
        if len(replacements) == 1 and replacements[0] in known:
            steps[term] = replacements[0]

    def follow(term: str) -> str:
        seen = set()
        while term in steps and term not in seen:
            seen.add(term)
            term = steps[term]
        return term

    return {old: new for old in steps if (new := follow(old)) != old}
