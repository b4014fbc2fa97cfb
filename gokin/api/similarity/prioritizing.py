"""Rank genes by their likeness to known ones."""

from typing import Any

lazy import pandas as pd

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.seed_ranking import Ridge
from gokin.api.selection import genes_or_all, select_genes
from gokin.errors import a_few, blaming
from gokin.notices import log
from gokin.options.similarity import PrioritizeOptions
from gokin.output.gene_tables import candidate_columns
from gokin.output.name_accounts import gene_texts
from gokin.store.views.seed_models import ridge_of, term_features
from gokin.store.views.similarities import against_settings
from gokin.store.views.view import DatasetView
from gokin.vocabulary import ASPECTS

_USEFUL_AUC = 0.7


def prioritize(
    view: DatasetView, against: DatasetView | None, given: Any, candidates: Any, options: PrioritizeOptions
) -> pd.DataFrame:
    other, wanted = against or view, view.aspects if view.aspects_chosen else tuple(ASPECTS)
    aspects = tuple(one for one in wanted if len(view.corpus(one).counted_genes.members)) or wanted
    named = select_genes(view, given, "Seeds", aspects)
    seeds = named.numbers[named.by_number(named.counted)]
    ridge = ridge_of(view, aspects, seeds)
    with blaming("candidates"):
        selection = genes_or_all(other, candidates, "Candidates", aspects)
    left_out, ranked, unranked = selection.divided(seeds[:0] if against else seeds)
    if candidates is not None and left_out:
        log.warning("%d candidates are seeds, and are not ranked: %s", len(left_out), a_few(left_out))
    features = term_features(other, aspects)
    order, scores, terms = ridge.fit(seeds).best(
        features, selection.numbers[ranked], options.top, view.workers()
    )
    settings = named.settings | selection.settings | against_settings(against)
    settings |= view.ic_settings(view.ic or "genes", dict.fromkeys(aspects, seeds[:0]))
    settings.update(aspect=list(aspects), seeds=len(seeds), ranked=len(ranked), top=options.top)
    settings |= _validation(view, ridge, seeds) if options.validate else {}
    genes = gene_texts(selection, other.dataset, repeats_count=False)
    return view.frame(
        candidate_columns(genes, ranked[order], unranked, scores, terms, view.ontology), **settings
    )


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
    if misfits := list(map(view.dataset.symbol_or_id, genes)):
        why = "Seeds that do not fit, as the others do not put them in the best tenth"
        log.warning("%s (%d): %s", why, len(misfits), a_few(misfits, 20))
    return {"auc": round(auc, 3), "auc_by_term_count": round(baseline, 3), "misfit_seeds": misfits}
