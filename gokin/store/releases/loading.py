"""Load: read a dataset, an ontology or further ids, and propose the release that has them."""

import re
from dataclasses import replace
from typing import Any

from gokin.errors import GokinError, InputError
from gokin.loader import urls
from gokin.loader.download import NotThereError
from gokin.loader.species import Published, published
from gokin.notices import log
from gokin.options.loading import LoadOptions
from gokin.options.tables import Column
from gokin.spelling import spelled
from gokin.store.manifest import DatasetRecord, OntologyRecord, Release
from gokin.store.origin import CHOICES, IdSource, Origin, shown
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes, Reading
from gokin.store.releases.inputs import Input, dataset_from, obtain, ontology_from, with_ids
from gokin.store.releases.plan import Proposal
from gokin.store.releases.transition import move
from gokin.store.threads import meanwhile


def load(store: Store, annotations: Any, options: LoadOptions) -> Changes:
    _check(annotations, options)
    if annotations is None and options.species is None and options.ids is not None:
        return _add_ids(store, options)
    current = store.state().release
    site = None if options.species is None else published(options.species, options.release)
    ontology = options.ontology
    if site and ontology is None and (current is None or options.release is not None):
        ontology = site.ontology
    if ontology is None and current is None:
        raise InputError(
            f"the database has no ontology yet; add {spelled('ontology', 'go-basic.obo')}, or use "
            f"{spelled('species', 'NAME')}",
            option="ontology",
        )
    archive = Archive(store)

    def read_ontology() -> tuple[OntologyRecord | None, dict[str, int]]:
        if ontology is None:
            return None, {}
        file = _obtain(ontology, site if options.ontology is None else None)
        return ontology_from(file, archive, current.ontology if current else None)

    with meanwhile(read_ontology) as wait:
        read = None if annotations is None and site is None else _dataset(annotations, site, options, archive)
        given, left_out = wait()

    def propose(state: State) -> Proposal:
        old = state.release
        if old and given and given.hash != old.ontology.hash:
            raise _another_ontology(old.ontology, given, options)
        datasets, readings = dict(old.datasets if old else {}), {}
        if read:
            name = options.dataset or _name_for(read[0].origin, options.species, old)
            if name in datasets:
                _warn_of_lost_ids(name, datasets[name].origin, read[0].origin)
            datasets[name], readings[name] = read
        # A dated release's ontology is only checked against the loaded one, whose source stays.
        record = old.ontology if old and options.ontology is None else given
        return Proposal(Release(record or store.loaded(old).ontology, datasets, "load"), readings, left_out)

    return move(store, archive, propose, force=options.force)


def _check(annotations: Any, options: LoadOptions) -> None:
    if options.species is not None and annotations is not None:
        raise InputError(f"give either {spelled('species')} or {spelled('annotations')}, not both")
    if options.species is None and annotations is None:
        given = {name for name, value in options.keywords.items() if value is not None} - {"force"}
        if given != {"ontology"} and not {"ids"} <= given <= {"ids", "dataset", "column", "sheet"}:
            raise InputError(
                f"say what to load, with {spelled('annotations', 'FILE')} or {spelled('species', 'NAME')}; "
                f"or add ids to a loaded dataset, with {spelled('ids', 'FILE')} alone"
            )


def _obtain(source: Any, site: Published | None) -> Input:
    try:
        return obtain(source)
    except NotThereError as error:
        if site is None:
            raise
        raise InputError(f"there is no such file ({error.cause}). {site.advice}", file=error.file) from None


def _id_input(ids: Any) -> tuple[IdSource, Input]:
    table = ids if isinstance(ids, Column) else Column(ids)
    file = obtain(table.source)
    return IdSource(file.location, file.rereadable, column=table.column, sheet=table.sheet), file


def _dataset(
    annotations: Any, site: Published | None, options: LoadOptions, archive: Archive
) -> tuple[DatasetRecord, Reading]:
    file = _obtain(site.annotations if site else annotations, site)
    gpi = None if options.gpi is None else obtain(options.gpi)
    ids: list[tuple[IdSource, Input | None]] = []
    failures: list[GokinError] = []
    for url in site.ids if site else ():
        source = IdSource(urls.recorded(url), pending=True)
        try:
            ids.append((source, obtain(url)))
        except GokinError as error:
            ids.append((source, None))
            failures.append(error)
    if options.ids is not None:
        ids.append(_id_input(options.ids))

    def on_bad_ids(source: IdSource, error: GokinError) -> None:
        if not source.pending:
            raise error
        failures.append(error)

    choices = {name: getattr(options, name) for name in CHOICES}
    record, reading = dataset_from(file, gpi, ids, choices, archive, None, on_bad_ids)
    assert reading is not None
    if all(source.pending for source in record.origin.ids) and failures:
        log.warning(
            "Going on without the species' cross-references, so Ensembl and Entrez ids will not be found: "
            "%s. A refresh tries again, and `gokin load --ids FILE` adds ids from a file.",
            "; ".join(map(str, failures)),
        )
        return record, reading
    notes = (f"no ids could be taken from {failure}; a refresh tries again" for failure in failures)
    return record, replace(reading, notes=(*reading.notes, *notes))


def _add_ids(store: Store, options: LoadOptions) -> Changes:
    store.loaded(store.state().release).dataset_name(options.dataset)
    ids = (
        options.ids if isinstance(options.ids, Column) else Column(options.ids, options.column, options.sheet)
    )
    source, file = _id_input(ids)
    archive = Archive(store)

    def propose(state: State) -> Proposal:
        old = store.loaded(state.release)
        name = old.dataset_name(options.dataset)
        record, reading = with_ids(old.datasets[name], source, file, archive)
        return Proposal(Release(old.ontology, {**old.datasets, name: record}, "load"), {name: reading})

    return move(store, archive, propose, force=options.force)


def _another_ontology(loaded: OntologyRecord, given: OntologyRecord, options: LoadOptions) -> InputError:
    option = "release" if options.ontology is None else "ontology"
    return InputError(
        f"the database holds the ontology of {loaded.version or 'an unknown day'}, and {given.origin.shown} "
        f"is another. Leave {spelled(option)} out to use the loaded one, load into another database, or "
        f"move every dataset to the new one with `gokin refresh --ontology {given.origin.shown}`",
        option=option,
    )


def _warn_of_lost_ids(name: str, old: Origin, new: Origin) -> None:
    kept = {urls.file_name(source.location) for source in new.ids}
    for source in old.ids:
        if not source.pending and urls.file_name(source.location) not in kept:
            log.warning(
                "Dataset %s is replaced without the ids from %s; `gokin load --ids FILE` adds ids.",
                name,
                shown(source.location),
            )


def _name_for(origin: Origin, species: str | None, release: Release | None) -> str:
    """The species, or the dataset that came from the same place, or the only one, or the file's name."""
    if species is not None:
        return _as_name(species.lower())
    if release is None or not release.datasets:
        return _as_name(urls.file_name(origin.location).partition(".")[0]) if origin.rereadable else "default"
    places = {name: urls.whole(one.origin.location) for name, one in release.datasets.items()}
    same = [name for name, place in places.items() if place == urls.whole(origin.location)]
    return same[0] if origin.rereadable and len(same) == 1 else release.dataset_name(None)


def _as_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:100] or "default"
