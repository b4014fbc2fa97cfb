"""Read and check a GO release in OBO format."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.columns import (
    Integers,
    Mask,
    as_mask,
    distinct,
    is_empty,
    per_value,
    repeated,
    sorted_lists,
)
from gokin.loader.opening import line_blocks, read_chunks, source_name
from gokin.loader.schema import EDGES, TERMS, OntologyTables
from gokin.loader.stanzas import Stanzas, Values, first_word
from gokin.notices import log
from gokin.sources import Source
from gokin.vocabulary import ASPECTS, DEFAULT_RELATIONS, RELATIONS

_GO_ID = r"^GO:\d{7}$"
_ASPECT_CODES = {name: code for code, name in ASPECTS.items()}
_RELATIONS = pa.array(sorted(RELATIONS))
_DEEPER_THAN_GO = 30


def read_ontology(source: Source) -> OntologyTables:
    """Read an OBO file, plain or gzipped. Refuse one that is incomplete or has a cycle."""
    name = source_name(source)
    stanzas = Stanzas(line_blocks(read_chunks(source, limits.ONTOLOGY_BYTES), name), name)
    terms = _read_terms(stanzas)
    is_go = as_mask(pc.starts_with(terms["id"], "GO:"))
    _check_terms(stanzas, terms, is_go)
    order = pc.sort_indices(terms["id"]).to_numpy()
    edges, left_out = _read_edges(stanzas, terms, is_go, order)
    if not is_go.all():
        log.info(f"{name}: left out {(~is_go).sum():,} terms of other ontologies")
    version = stanzas.header("data-version")
    date = re.search(r"\d{4}-\d\d-\d\d", version)
    return OntologyTables(date[0] if date else version, terms.take(order[is_go[order]]), edges, left_out)


def _read_terms(stanzas: Stanzas) -> pa.Table:
    """One row per stanza, in the file's order."""

    def lists(found: Values) -> pa.Array:
        found = found.where(~is_empty(found.text))
        return sorted_lists(found.stanza, found.text, stanzas.count)

    default = stanzas.header("default-namespace")
    ids = stanzas.one_each(stanzas.words("id"), "id")
    namespaces = stanzas.one_each(stanzas.words("namespace"), "namespace")
    flags = stanzas.one_each(stanzas.words("is_obsolete"), "is_obsolete")
    obsolete = pc.equal(pc.ascii_lower(flags), "true")
    comments = stanzas.phrases("comment")
    comments = comments.where(as_mask(obsolete)[comments.stanza])
    columns = {
        "id": ids,
        "name": stanzas.one_each(stanzas.phrases("name"), "name"),
        "aspect": per_value(namespaces, lambda name: _ASPECT_CODES.get(name or default, ""), pa.string()),
        "definition": stanzas.one_each(stanzas.quotations("def"), "def"),
        "synonyms": lists(stanzas.quotations("synonym")),
        "alt_ids": lists(stanzas.words("alt_id")),
        "obsolete": obsolete,
        "replaced_by": lists(stanzas.words("replaced_by")),
        "subsets": lists(stanzas.words("subset")),
        "comment": pc.binary_join(lists(comments), " "),
        "consider": lists(stanzas.words("consider")),
    }
    return pa.table(columns, schema=TERMS)


def _check_terms(stanzas: Stanzas, terms: pa.Table, is_go: Mask) -> None:
    ids = terms["id"].combine_chunks()
    live = is_go & ~as_mask(terms["obsolete"])
    first_use = pc.index_in(ids, ids).to_numpy()
    faults = {
        "a term has no id; the file may be truncated": is_empty(ids),
        "{!r} is not a GO id, which has seven digits": is_go
        & ~as_mask(pc.match_substring_regex(ids, _GO_ID)),
        "{} is defined twice": first_use != np.arange(len(ids)),
        "{} has no name; the file may be truncated": live & is_empty(terms["name"]),
        "{} lacks a namespace of " + ", ".join(_ASPECT_CODES): live & is_empty(terms["aspect"]),
    }
    for cause, faulty in faults.items():
        if faulty.any():
            first = int(faulty.argmax())
            shown = a_few([ids[first].as_py()])
            raise InputError(cause.format(shown), file=stanzas.file, line=int(stanzas.first_lines[first]))
    if not live.any():
        cause = f"there are no live GO terms, only {a_few(ids[:6].to_pylist())}"
        raise InputError(cause, file=stanzas.file)


def _read_links(stanzas: Stanzas) -> tuple[Values, pa.Array]:
    """Every is_a and relationship line: the parent that it names, and its relation."""
    is_a, others = stanzas.words("is_a"), stanzas.values("relationship")
    relations, rest = first_word(others.text)
    links = Values(
        np.concatenate([is_a.stanza, others.stanza]),
        np.concatenate([is_a.line, others.line]),
        pa.concat_arrays([is_a.text, first_word(rest)[0]]),
    )
    return links, pa.concat_arrays([repeated("is_a", len(is_a.text)), relations])


def _read_edges(
    stanzas: Stanzas, terms: pa.Table, is_go: Mask, order: Integers
) -> tuple[pa.Table, dict[str, int]]:
    ids = terms["id"].combine_chunks()
    links, relations = _read_links(stanzas)
    child, parent = links.stanza, pc.index_in(links.text, ids).fill_null(-1).to_numpy()
    relation = pc.index_in(relations, _RELATIONS).fill_null(-1).to_numpy()
    keep = relation >= 0
    left_out = Counter(relations.filter(~keep).to_pylist())

    def leave_out(reason: str, unwanted: Mask) -> None:
        left_out[reason] = int((keep & unwanted).sum())
        keep[unwanted] = False

    foreign = as_mask(pc.match_substring_regex(links.text, r"^\w+:\w")) & ~as_mask(
        pc.starts_with(links.text, "GO:", ignore_case=True)
    )
    leave_out("with a term of another ontology", foreign | ~is_go[child])
    _refuse_undefined(links.where(keep & (parent < 0)), stanzas.file)
    obsolete = as_mask(terms["obsolete"])
    leave_out("with an obsolete term", obsolete[child] | obsolete[parent])
    aspect = pc.dictionary_encode(terms["aspect"].combine_chunks()).indices.to_numpy()
    leave_out("across aspects", aspect[child] != aspect[parent])

    upward = keep & as_mask(pc.is_in(relations, pa.array(DEFAULT_RELATIONS)))
    _refuse_cycle(child[upward], parent[upward], ids, stanzas)
    is_root = is_go & ~obsolete
    is_root[child[upward]] = False
    _refuse_stray_roots(is_root, aspect, ids, stanzas)

    rank = np.argsort(order)
    shape = (len(ids), len(ids), len(_RELATIONS))
    keys = np.ravel_multi_index((rank[child[keep]], rank[parent[keep]], relation[keep]), shape)
    children, parents, kinds = np.unravel_index(distinct(keys), shape)
    edges = [ids.take(order[children]), ids.take(order[parents]), _RELATIONS.take(kinds)]
    return pa.table(edges, schema=EDGES), dict(sorted((+left_out).items()))


def _refuse_undefined(links: Values, file: str) -> None:
    if len(links.line):
        missing = pc.unique(links.text.take(np.argsort(links.line)))
        cause = (
            f"parent terms are not defined ({len(missing):,} in all: {a_few(missing[:6].to_pylist())}); "
            "the file is truncated, or is only a part of GO, such as a slim"
        )
        raise InputError(cause, file=file, line=int(links.line.min()))


def _refuse_cycle(child: Integers, parent: Integers, ids: pa.Array, stanzas: Stanzas) -> None:
    # An edge to a term that has no parent is on no cycle. Peeling those off leaves nothing of a sound GO.
    for _ in range(_DEEPER_THAN_GO):
        goes_on = np.bincount(child, minlength=len(ids))[parent] > 0
        child, parent = child[goes_on], parent[goes_on]
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for below, above in zip(child.tolist(), parent.tolist(), strict=True):
        sorter.add(above, below)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        cause = f"is_a and part_of form a cycle: {a_few(ids.take(cycle).to_pylist(), 30)}"
        raise InputError(cause, file=stanzas.file, line=int(stanzas.first_lines[cycle[0]])) from None


def _refuse_stray_roots(is_root: Mask, aspect: Integers, ids: pa.Array, stanzas: Stanzas) -> None:
    for code in np.flatnonzero(np.bincount(aspect[is_root]) > 1):
        roots = np.flatnonzero(is_root & (aspect == code))
        cause = (
            f"an aspect has one root, but {a_few(ids.take(roots).to_pylist())} all lack a parent; "
            "the file is truncated, or is only a part of GO, such as a slim"
        )
        raise InputError(cause, file=stanzas.file, line=int(stanzas.first_lines[roots[-1]]))
