"""Rank genes by their likeness to known ones."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.similarity.seed_ranking import Ridge, TermFeatures
from gokin.api.selection import genes_or_all, select_genes
from gokin.api.similarity.preparation import against_settings, gene_texts
from gokin.errors import InputError, a_few, blaming
from gokin.notices import log
from gokin.options.similarity import PrioritizeOptions
from gokin.output.gene_tables import candidate_columns
from gokin.output.result import table
from gokin.store.views.view import DatasetView
from gokin.vocabulary import ASPECTS

if TYPE_CHECKING:
    import pandas as pd

_USEFUL_AUC = 0.7


def _features(view: DatasetView, aspects: tuple[str, ...], ic: str) -> TermFeatures:
    def build() -> TermFeatures:
        return TermFeatures.of(
            [*map(view.corpus, aspects)], [view.information(one, ic).ic for one in aspects]
        )

    return view.once(("term features", aspects), build)


def prioritize(
    view: DatasetView, against: DatasetView | None, given: Any, candidates: Any, options: PrioritizeOptions
) -> "pd.DataFrame":
    other, ic = against or view, view.ic or "genes"
    wanted = view.aspects if view.aspects_chosen else tuple(ASPECTS)
    aspects = tuple(one for one in wanted if len(view.corpus(one).counted_genes.members)) or wanted
    named = select_genes(view, given, "Seeds", aspects)
    seeds, population = np.sort(named.numbers[named.counted]), np.flatnonzero(view.population(aspects))
    if not len(seeds) or np.isin(population, seeds).all():
        raise InputError(f"some genes with terms in {' or '.join(aspects)} must be seeds, and some must not")
    ridge = view.once(("ridge", aspects), lambda: Ridge(_features(view, aspects, ic), population))
    ridge = ridge.including(seeds)
    fit, features = ridge.fit(seeds), _features(other, aspects, ic)
    with blaming("candidates"):
        selection = genes_or_all(other, candidates, "Candidates", aspects)
    is_seed = np.isin(selection.numbers, seeds) & (against is None)
    if candidates is not None and (left_out := [selection.names[place] for place in np.flatnonzero(is_seed)]):
        log.warning("%d candidates are seeds, and are not ranked: %s", len(left_out), a_few(left_out))
    ranked = selection.counted[~is_seed[selection.counted]]
    unranked = np.setdiff1d(np.flatnonzero(~is_seed), ranked, assume_unique=True)
    order, scores, terms = fit.best(features, selection.numbers[ranked], options.top, view.workers())
    settings = named.settings | selection.settings | against_settings(against)
    settings |= view.ic_settings(ic, dict.fromkeys(aspects, np.empty(0, int)))
    settings.update(aspect=list(aspects), seeds=len(seeds), ranked=len(ranked), top=options.top)
    if options.validate:
        settings.update(_validation(view, ridge, seeds))
    distinct, places = renumber(terms.members)
    genes, texts = gene_texts(other, selection, repeats_count=False), view.term_columns(distinct)
    columns = candidate_columns(
        genes, np.r_[ranked[order], unranked], scores, Sets(terms.starts, places), texts
    )
    return table(columns, view.provenance(**settings))


def _validation(view: DatasetView, ridge: Ridge, seeds: Array) -> dict[str, Any]:
    if len(seeds) < 2:
        log.warning("One seed cannot be cross-validated, so nothing says how good this ranking is.")
        return {}
    auc, baseline, genes = ridge.validate(seeds, view.workers())
    said = f"The {len(seeds):,} seeds predict each other with a cross-validated AUC of {auc:.3f}. "
    said += f"Ranking by the number of terms alone gives {baseline:.3f}."
    if auc > baseline and auc >= _USEFUL_AUC:
        log.info(said)
    else:
        log.warning(f"{said} So GO says little about these seeds: do not trust this ranking.")
    if misfits := [view.dataset.symbols[gene] or view.dataset.ids[gene] for gene in genes]:
        why = "Seeds that do not fit, as the others do not put them in the best tenth"
        log.warning("%s (%d): %s", why, len(misfits), a_few(misfits, 20))
    return {"auc": round(auc, 3), "auc_by_term_count": round(baseline, 3), "misfit_seeds": misfits}
