"""From a dataset's options to its view."""

from pathlib import Path

from gokin.analytics.corpus import AnnotationFilter
from gokin.errors import InputError
from gokin.notices import log
from gokin.options.dataset import DatasetOptions
from gokin.spelling import spelled
from gokin.store.reader import Store
from gokin.store.releases.reading import ReleaseReader
from gokin.store.snapshot import snapshots
from gokin.store.views.view import DatasetView
from gokin.vocabulary import parse_aspects, parse_relations
lazy from gokin.store.views.outside_ic import OutsideIC


def open_view(store: Store, name: str | None, options: DatasetOptions) -> DatasetView:
    aspects, relations = parse_aspects(options.aspect or "BP"), parse_relations(options.relations)
    names, ic_from, ic_file = [name], options.ic_from, None
    if isinstance(ic_from, str) and ic_from in (
        known := ReleaseReader(store).release(options.at, []).datasets
    ):
        names.append(ic_from)
    elif isinstance(ic_from, str) and not Path(ic_from).expanduser().is_file():
        raise InputError(
            f"{spelled('ic_from', ic_from)} is neither a file nor one of the datasets {', '.join(known)}",
            option="ic_from",
        )
    elif ic_from is not None:
        ic_file = OutsideIC(ic_from, options.ic)
    own, *others = snapshots(store, names, options.at)
    accepted = AnnotationFilter.parse(
        own.dataset, options.evidence, options.exclude_evidence, options.exclude_qualifiers
    )
    view = DatasetView(
        snapshot=own,
        aspects=aspects,
        aspects_chosen=bool(options.aspect),
        filter=accepted,
        relations=relations,
        ic=options.ic,
        threads=options.threads,
        ic_datasets=tuple(others),
        ic_file=ic_file,
        all_objects=options.all_objects,
        min_matched=options.min_matched,
        store=store,
    )
    if uncoded := view.without_evidence:
        fate = "left out" if accepted.evidence else "kept"
        log.warning("%s annotations of %s have no evidence code, and are %s.", f"{uncoded:,}", own.name, fate)
    return view
