"""Matrices of terms, genes and gene sets, and of genes' prototype features."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.chance import AgainstChance
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import genes_or_all, select_lists, select_terms
from gokin.api.similarity.preparation import for_genes, for_items, for_terms, population_of, terms_of
from gokin.errors import InputError, a_few
from gokin.loader.lists.gene_sets import read_gene_sets
from gokin.loader.lists.items import is_file
from gokin.loader.studies.hits import hits_of
from gokin.notices import log
from gokin.options.similarity import GeneScoring, TermScoring
from gokin.options.studies import StudyOptions
from gokin.output.matrices import Matrix
from gokin.output.result import stamped
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView, looked_up

if TYPE_CHECKING:
    import pandas as pd


def _matrix(
    view: DatasetView,
    kind: str,
    labels: list[list[str]],
    scorer: Scorer,
    settings: dict[str, Any],
    symbols: Sequence[tuple[list[str], Array]] = (),
) -> Matrix:
    """The scorer's items are the rows, followed by the columns if those have labels of their own."""
    rows = np.arange(len(labels[0]))
    comparison = Comparison(scorer, rows, len(rows) + np.arange(len(labels[1])) if labels[1:] else rows)
    attrs, stamp = view.provenance(**settings), view.snapshot.release.stamp
    return Matrix(kind, labels[0], labels[-1], attrs, comparison, view.threads, stamp, symbols)


def term_matrix(view: DatasetView, terms: Any, others: Any, scoring: TermScoring) -> Matrix:
    sides = [
        select_terms(view, terms),
        *([] if others is None else [select_terms(view, others, "Second list")]),
    ]
    scorer, settings = for_terms(view, np.concatenate([side.numbers for side in sides]), scoring)
    if len(settings["aspect"]) > 1:
        log.info("Terms of different aspects have no similarity, so those cells are empty.")
    settings = sides[0].settings | sides[-1].settings | settings
    return _matrix(view, "term", [side.names for side in sides], scorer, settings)


def gene_matrix(
    view: DatasetView,
    against: DatasetView | None,
    genes: Any,
    others: Any,
    study: StudyOptions,
    scoring: GeneScoring,
) -> Matrix:
    sides, other = [genes_or_all(view, hits_of(view.resolver, genes, study))], against or view
    if others is not None or against:
        sides.append(genes_or_all(other, hits_of(other.resolver, others, StudyOptions()), "Second list"))
    rows, columns = sides[0], sides[-1]
    prepared = for_genes(view, rows.numbers, scoring, columns.numbers if sides[1:] else None, against)
    symbols = (view.dataset.symbols, rows.numbers), (other.dataset.symbols, columns.numbers)
    settings = rows.settings | columns.settings | prepared.settings
    return _matrix(view, "gene", [side.names for side in sides], prepared.scorer, settings, symbols)


def set_matrix(view: DatasetView, sets: Any, others: Any, raw: bool, scoring: GeneScoring) -> Matrix:
    """A set is scored like one gene that has all its members' terms."""
    sides = [_read_sets(one) for one in ([sets] if others is None else [sets, others])]
    named = [(name, *genes) for side in sides for name, genes in side.items()]
    selection, places = select_lists(view, dict(enumerate(genes for _, *genes in named)))
    given = Sets.of_sizes(np.array([*map(len, places.values())]), np.concatenate([*places.values()]))
    given = given.keeping(selection.scorable)
    members = Sets.of_pairs(given.owners, selection.numbers[given.members], len(named))
    if empty := [one[0] for one, size in zip(named, members.sizes, strict=True) if not size]:
        log.warning("%d sets have no gene with terms: %s", len(empty), a_few(empty))
    firsts: dict[tuple[str, ...], int] = {}
    identities = np.array([firsts.setdefault(one, place) for place, one in enumerate(named)])
    prepared = for_items(view, terms_of(view).pooled(members), identities, scoring)
    settings = {**selection.settings, **prepared.settings, "against_chance": not raw}
    if raw or not len(members.members):
        return _matrix(view, "set", [list(side) for side in sides], prepared.scorer, settings)
    scorer = AgainstChance.of(prepared.similarity, prepared.items, members.sizes, population_of(view))
    if np.isnan(scorer.expected).any():
        log.warning(
            "At some of these sizes random sets already score 1, so those cells are empty. Use another "
            f"{spelled('combine')}, or {spelled('raw', True)} for the plain scores."
        )
    settings["normalize"] |= not scoring.bounded
    return _matrix(view, "set", [list(side) for side in sides], scorer, settings)


def _read_sets(sets: Any) -> Mapping[str, Any]:
    if is_file(sets):
        return read_gene_sets(sets)
    if not isinstance(sets, Mapping) or not sets or any(isinstance(genes, str) for genes in sets.values()):
        raise InputError(
            "give the sets as a GMT file, or as {name: [genes]}, which `groups` makes from a table"
        )
    return {str(name): genes for name, genes in sets.items()}


def feature_table(view: DatasetView, genes: Any, components: bool, scoring: GeneScoring) -> "pd.DataFrame":
    import pandas as pd

    selection = genes_or_all(view, genes)
    prepared = for_genes(view, selection.numbers, scoring)
    similarity, blocks, labels = prepared.similarity, [np.empty((len(selection.names), 0), np.float32)], []
    for aspect, prototypes in similarity.prototypes.items():
        blocks.append(
            (similarity.components if components else similarity.features)(
                aspect, prepared.items.direct[aspect]
            )
        )
        names = looked_up(view.dataset.ids, prototypes.numbers)
        names = [f"PC{n + 1}" for n in range(blocks[-1].shape[1])] if components else names
        labels += [f"{aspect}:{name}" for name in names] if len(view.aspects) > 1 else names
    frame = pd.DataFrame(np.hstack(blocks, dtype=np.float32), pd.Index(selection.names, name="gene"), labels)
    return stamped(frame, view.provenance(**selection.settings | prepared.settings))
