"""Rank genes by their likeness to known ones."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.similarity.seed_ranking import Ridge, TermFeatures
from gokin.api.selection import genes_or_all, select_genes
from gokin.api.similarity.items import against_settings, texts_at
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.similarity import PrioritizeOptions
from gokin.output.result import table
from gokin.vocabulary import ASPECTS

if TYPE_CHECKING:
    import pandas as pd

LEADING_TERMS = 3
FITTING_PERCENTILE = 0.9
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
    import pandas as pd

    other, ic = against or view, view.ic or "genes"
    wanted = view.aspects if view.aspects_chosen else tuple(ASPECTS)
    aspects = tuple(one for one in wanted if len(view.corpus(one).counted_genes.members)) or wanted
    named = select_genes(view, given, "Seeds", aspects)
    seeds, population = np.sort(named.numbers[named.counted]), np.flatnonzero(view.population(aspects))
    if not len(seeds) or np.isin(population, seeds).all():
        raise InputError(f"some genes with terms in {' or '.join(aspects)} must be seeds, and some must not")
    ridge = view.once(("ridge", aspects), lambda: Ridge(_features(view, aspects, ic), population)).including(
        seeds
    )
    fit, features = ridge.fit(seeds), _features(other, aspects, ic)
    try:
        selection = genes_or_all(other, candidates, "Candidates", aspects)
    except InputError as error:
        error.option = error.option or "candidates"
        raise
    is_seed = np.isin(selection.numbers, seeds) & (against is None)
    if candidates is not None and (left_out := [selection.names[place] for place in np.flatnonzero(is_seed)]):
        log.warning("%d candidates are seeds, and are not ranked: %s", len(left_out), a_few(left_out))
    ranked, scores = selection.counted[~is_seed[selection.counted]], fit.scores(features).astype(np.float32)
    unranked = np.setdiff1d(np.flatnonzero(~is_seed), ranked, assume_unique=True)
    ranked = ranked[np.lexsort((selection.numbers[ranked], -scores[selection.numbers[ranked]]))]
    settings = {**named.settings, **selection.settings, **against_settings(against), "aspect": list(aspects)}
    settings.update(
        view.ic_settings(ic, {one: np.empty(0, int) for one in aspects}), seeds=len(seeds), ranked=len(ranked)
    )
    if options.validate:
        settings.update(_validation(view, aspects, ridge, seeds))
    ranked = ranked[: options.top]
    genes, places = selection.numbers[ranked], np.r_[ranked, unranked]
    terms = features.leading_terms(genes, fit.weights, LEADING_TERMS, view.workers())
    terms += Sets.of_sizes(np.zeros(len(unranked), np.int64), np.empty(0))
    result = {
        "gene": texts_at(selection.names, places),
        "symbol": texts_at(other.dataset.symbols, selection.numbers[places]),
        "score": np.r_[scores[genes], np.full(len(unranked), np.nan, np.float32)],
        "rank": pd.arrays.IntegerArray(np.arange(1, len(places) + 1), np.arange(len(places)) >= len(ranked)),
        **_term_texts(view, terms),
        "id": texts_at(other.dataset.ids, selection.numbers[places]),
        "status": texts_at(selection.status, places),
    }
    return table(result, view.provenance(**settings, **({"top": options.top} if options.top else {})))


def _term_texts(view: DatasetView, terms: Sets) -> dict[str, Any]:
    """Joined by Arrow, as Python would take longer over a whole genome's rows than the fit does."""
    import pandas as pd
    import pyarrow as pa
    import pyarrow.compute as pc

    distinct, places = renumber(terms.members)
    texts = view.term_columns(distinct, "terms", "term_names")
    lists = {
        name: pa.ListArray.from_arrays(terms.starts, pa.array(texts[name], pa.string()).take(places))
        for name in reversed(texts)
    }
    return {name: pd.array(pc.binary_join(one, "|"), "str") for name, one in lists.items()}


def _validation(view: DatasetView, aspects: tuple[str, ...], ridge: Ridge, seeds: Array) -> dict[str, Any]:
    if len(seeds) < 2:
        log.warning("One seed cannot be cross-validated, so nothing says how good this ranking is.")
        return {}
    shares, counts = (
        ridge.held_out_percentiles(seeds, view.workers()),
        sum(view.corpus(one).genes.sizes for one in aspects),
    )
    auc, baseline = (
        round(float(shares.mean()), 3),
        round(float(ridge.percentiles(np.asarray(counts), seeds).mean()), 3),
    )
    said = (
        f"The {len(seeds):,} seeds predict each other with a cross-validated AUC of {auc:.3f}. "
        f"Ranking by the number of terms alone gives {baseline:.3f}."
    )
    if auc > baseline and auc >= _USEFUL_AUC:
        log.info(said)
    else:
        log.warning(f"{said} So GO says little about these seeds: do not trust this ranking.")
    worst = seeds[np.argsort(shares, kind="stable")[: np.count_nonzero(shares < FITTING_PERCENTILE)]]
    if misfits := [view.dataset.symbols[gene] or view.dataset.ids[gene] for gene in worst]:
        log.warning(
            "Seeds that do not fit, as the others do not put them in the best tenth (%d): %s",
            len(misfits),
            a_few(misfits, 20),
        )
    return {"auc": auc, "auc_by_term_count": baseline, "misfit_seeds": misfits}
