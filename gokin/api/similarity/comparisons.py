"""Similarity of terms, genes, pairs of genes and sets of genes, and the prototype features."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import as_text, genes_or_all, is_file, select_genes, select_terms
from gokin.api.similarity import items as scorers
from gokin.api.similarity.items import Prepared, sets_of
from gokin.api.similarity.matrix import Matrix
from gokin.api.view import DatasetView, looked_up
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.similarity import GeneScoring, TermScoring
from gokin.options.tables import Items
from gokin.output.result import stamped, table

if TYPE_CHECKING:
    import pandas as pd


def _matrix(
    view: DatasetView, kind: str, rows: list[str], columns: list[str] | None, prepared: Prepared
) -> Matrix:
    """The scorer's items are the rows, followed by the columns if there are separate ones."""
    down = np.arange(len(rows))
    comparison = Comparison(
        prepared.scorer, down, down if columns is None else len(rows) + np.arange(len(columns))
    )
    attrs = view.provenance(**prepared.settings)
    return Matrix(kind, rows, columns or rows, attrs, comparison, view.threads, view.snapshot.release.stamp)


def term_matrix(view: DatasetView, terms: Items, others: "Items | None", scoring: TermScoring) -> Matrix:
    rows = select_terms(view, terms)
    columns = None if others is None else select_terms(view, others, "Second list")
    numbers = np.r_[rows.numbers, columns.numbers] if columns else rows.numbers
    prepared = scorers.for_terms(view, numbers, scoring)
    if len(prepared.settings["aspect"]) > 1:
        log.info("Terms of different aspects have no similarity, so those cells are empty.")
    return _matrix(view, "term", rows.names, columns.names if columns else None, prepared)


def gene_matrix(
    view: DatasetView,
    genes: "Items | None",
    others: "Items | None",
    against: DatasetView | None,
    scoring: GeneScoring,
) -> Matrix:
    rows = genes_or_all(view, genes)
    if others is None and against is None:
        return _matrix(view, "gene", rows.names, None, scorers.for_genes(view, rows.numbers, scoring))
    other = against or view
    columns = genes_or_all(other, others, "Second list")
    prepared = across(view, rows.numbers, other, columns.numbers, scoring)
    return _matrix(view, "gene", rows.names, columns.names, prepared)


def across(
    view: DatasetView, genes: Array, other: DatasetView, others: Array, scoring: GeneScoring
) -> Prepared:
    """A scorer of some genes, followed by some of the same dataset or another."""
    identities = np.r_[genes, others + (0 if other is view else len(view.dataset.ids))]
    prepared = scorers.for_sets(
        view, lambda one: sets_of(view, one, genes) + sets_of(other, one, others), identities, scoring
    )
    if other is view:
        return prepared
    name = other.snapshot.name
    second = {"against": name, "against_hash": other.snapshot.release.datasets[name].hash}
    return replace(prepared, settings={**second, **prepared.settings})


def pair_table(
    view: DatasetView, pairs: Any, against: DatasetView | None, scoring: GeneScoring
) -> "pd.DataFrame":
    import pandas as pd

    other = against or view
    left, right = _read_pairs(view, other, pairs)
    codes, names = pd.factorize(np.array(left + right, object))
    sides, count = [], len(left)
    if against is None:
        selection = select_genes(view, names)
        prepared = scorers.for_genes(view, selection.numbers, scoring)
        sides, items = [(view, selection, codes[:count]), (view, selection, codes[count:])], codes
    else:
        for owner, what, part in (
            (view, "First genes", codes[:count]),
            (other, "Second genes", codes[count:]),
        ):
            places, distinct = pd.factorize(part)
            sides.append((owner, select_genes(owner, names[distinct], what), places))
        prepared = across(view, sides[0][1].numbers, other, sides[1][1].numbers, scoring)
        items = np.r_[sides[0][2], sides[1][2] + len(sides[0][1].names)]
    scores = prepared.scorer.pairs(items[:count], items[count:], view.workers())
    if unscored := int(np.isnan(scores).sum()):
        log.warning("%s of %s pairs have no score.", f"{unscored:,}", f"{count:,}")
    columns: dict[str, Any] = {"gene_a": None, "gene_b": None, "score": scores, "id_a": None, "id_b": None}
    for letter, (owner, selection, places) in zip("ab", sides, strict=True):
        texts = {
            "gene": selection.names,
            "id": looked_up(owner.dataset.ids, selection.numbers),
            "status": selection.status_by_name,
        }
        columns.update(
            {f"{name}_{letter}": pd.array(text, "str").take(places) for name, text in texts.items()}
        )
    return table(columns, view.provenance(**prepared.settings))


def _read_pairs(view: DatasetView, other: DatasetView, pairs: Any) -> tuple[list[str], list[str]]:
    def known(name: str) -> bool:
        return view.resolver.knows(name) or other.resolver.knows(name)

    if is_file(pairs):
        from gokin.loader.lists import read_pairs

        return read_pairs(pairs, known=known)
    if hasattr(pairs, "columns"):
        from gokin.loader.lists.frames import pairs_in

        pairs = pairs_in(pairs, known)
    pairs = list(pairs)
    if odd := [repr(pair) for pair in pairs if isinstance(pair, str) or len(pair) != 2]:
        raise InputError(f"each pair must hold two genes, unlike {a_few(odd, 2)}")
    return [as_text(pair[0]) for pair in pairs], [as_text(pair[1]) for pair in pairs]


def set_matrix(view: DatasetView, sets: Any, others: Any, scoring: GeneScoring) -> Matrix:
    """A set is scored like one gene that has all its members' terms."""
    rows, columns = _read_sets(sets), None if others is None else _read_sets(others)
    named = [*rows.items(), *(columns or {}).items()]
    selection = select_genes(view, list(dict.fromkeys(gene for _, genes in named for gene in genes)))
    places = np.array([selection.places[gene] for _, genes in named for gene in genes])
    members = Sets.of_sizes(np.array([len(genes) for _, genes in named]), places).keeping(selection.scorable)
    if empty := [name for (name, _), size in zip(named, members.sizes, strict=True) if not size]:
        log.warning("%d sets have no gene with terms: %s", len(empty), a_few(empty))

    def pooled(aspect: str) -> Sets:
        united = members.united(sets_of(view, aspect, selection.numbers), len(view.graph(aspect)))
        return Sets.of_pairs(united.owners, united.members, len(united))

    firsts: dict[tuple[str, ...], int] = {}
    identities = [firsts.setdefault((name, *genes), place) for place, (name, genes) in enumerate(named)]
    return _matrix(
        view,
        "set",
        list(rows),
        list(columns) if columns else None,
        scorers.for_sets(view, pooled, np.array(identities), scoring),
    )


def _read_sets(sets: Any) -> Mapping[str, list[str]]:
    if is_file(sets):
        from gokin.loader.lists import read_gene_sets

        return read_gene_sets(sets)
    if not isinstance(sets, Mapping) or not sets or any(isinstance(genes, str) for genes in sets.values()):
        raise InputError(
            "give the sets as a GMT file, or as {name: [genes]}, which `groups` makes from a table"
        )
    return {str(name): [as_text(gene) for gene in genes] for name, genes in sets.items()}


def feature_table(
    view: DatasetView, genes: "Items | None", components: bool, scoring: GeneScoring
) -> "pd.DataFrame":
    import pandas as pd

    selection = genes_or_all(view, genes)
    prepared = scorers.for_genes(view, selection.numbers, scoring)
    blocks, labels = [np.empty((len(selection.names), 0), np.float32)], []
    for one in prepared.embeddings:
        values = one.components if components else one.features
        blocks.append(np.where(one.present[:, None], values, np.nan).astype(np.float32))
        names = (
            [f"PC{n + 1}" for n in range(values.shape[1])]
            if components
            else looked_up(view.dataset.ids, one.prototypes)
        )
        labels += [f"{one.aspect}:{name}" for name in names] if len(view.aspects) > 1 else names
    frame = pd.DataFrame(np.hstack(blocks), pd.Index(selection.names, name="gene"), labels)
    return stamped(frame, view.provenance(**prepared.settings))
