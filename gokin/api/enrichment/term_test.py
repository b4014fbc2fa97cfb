"""Over-representation of terms or gene sets in a study's lists, in one release or in two."""

from typing import Any

from gokin.analytics.enrichment.list_test import ListTest
from gokin.api.enrichment.study import Study, only, read_studies
from gokin.notices import log
from gokin.options.comparison import DiffOptions
from gokin.options.enrichment import EnrichmentOptions, TermTestOptions
from gokin.options.studies import StudyOptions
from gokin.output.enrichment_tables import enrichment_columns
from gokin.output.result import Result, merged
from gokin.store.views.view import DatasetView
lazy from gokin.analytics.enrichment.release_changes import Comparison, Side
lazy from gokin.output.change_tables import change_table


def enrichment_of(studies: list[Study], options: EnrichmentOptions) -> Result:
    results = {}
    for study in studies:
        found = _tested(study, options, options.cutoff)
        themes = found.themes(options.reduce_above) if options.reducing else None
        attrs = _attrs(study, found, options.cutoff, options.reducing, options.reduce_above)
        results[study.source.title] = result = Result(enrichment_columns(found, themes), attrs)
    return merged(results) if len(studies) > 1 else result


def compare(
    views: list[DatasetView], items: Any, background: Any, reading: StudyOptions, how: DiffOptions
) -> Result:
    sides, attrs = [], []
    for view in views:
        log.info(f"In release {view.snapshot.release.number}:")
        study = only(read_studies(view, items, background, reading))
        items, background, reading = study, None, StudyOptions()  # it is read once, as it may be a pipe
        found = _tested(study, how, None, every=True)
        sides.append(Side.of(view.ontology, found))
        attrs.append(_attrs(study, found, how.max_p, False, None))
    newer = max(views[::-1], key=lambda view: view.snapshot.release.ontology.version).ontology
    return change_table(Comparison(sides[0], sides[1], newer), study, how, *attrs)


def _tested(study: Study, options: TermTestOptions, max_p: float | None, *, every: bool = False) -> ListTest:
    study.require_lists()
    found = ListTest.run(study, options, max_p, every=every)
    if not found.tested:
        least, most = options.min_genes, options.max_genes
        size = f"{least} to {most}" if most else f"at least {least}"
        log.warning(f"No {study.sets.noun} has {size} of the {len(study.universe):,} background genes.")
    return found


def _attrs(
    study: Study, found: ListTest, max_p: float | None, reduce: bool, above: float | None
) -> dict[str, Any]:
    how = found.options.picked("test", "correction", "direction", "min_genes", "max_genes")
    shown = {"max_p": max_p, "reduce": reduce, "reduce_above": above}
    return study.view.provenance(**how, **shown, **study.attrs, terms_tested=found.tested)
