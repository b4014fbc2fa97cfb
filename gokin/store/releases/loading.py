"""Load and refresh: each reads sources, and proposes a release."""

import re
from typing import Any

from gokin.errors import InputError
from gokin.loader import species as go_site
from gokin.notices import log
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes
from gokin.store.releases.inputs import dataset_from, missing_files, ontology_from
from gokin.store.releases.manifest import Release
from gokin.store.releases.origin import Origin
from gokin.store.releases.plan import Proposal
from gokin.store.releases.transition import move
from gokin.store.threads import meanwhile

_DATASET_NAME = re.compile(r"\w[\w.+-]{0,99}")


def load(
    store: Store,
    annotations: Any,
    *,
    ontology: Any,
    dataset: str | None,
    taxon: int | None,
    ids: Any,
    gpi: Any,
    species: str | None,
    release: str | None,
    force: bool,
) -> Changes:
    if species is not None and annotations is not None:
        raise InputError("give either --species or --annotations, not both")
    if species is None and release is not None:
        raise InputError("--release goes with --species")
    only_ontology = ontology is not None and all(option is None for option in (dataset, taxon, ids, gpi))
    if species is None and annotations is None and not only_ontology:
        raise InputError("say what to load, with --annotations FILE or --species NAME")
    if dataset is not None and not _DATASET_NAME.fullmatch(dataset):
        raise InputError(f"{dataset!r} cannot name a dataset; use up to 100 letters, digits and _ . + -")
    current = store.state().release
    if species is not None:
        published, annotations = go_site.sources(species, release)
        ontology = published if ontology is None and current is None else ontology
        dataset = dataset or _as_name(species.lower())
    if ontology is None and current is None:
        raise InputError(
            "the database has no ontology yet; add --ontology go-basic.obo, or use --species NAME"
        )

    archive = Archive(store)
    known = current.ontology if current else None
    with meanwhile(lambda: None if ontology is None else ontology_from(ontology, archive, known)) as wait:
        read = (
            None
            if annotations is None
            else dataset_from(annotations, archive, None, taxon=taxon, ids=ids, gpi=gpi)
        )
        given, left_out = wait() or (None, {})

    def propose(state: State) -> Proposal:
        old = state.release
        if old and given and given.hash != old.ontology.hash:
            raise InputError(
                f"the database holds the ontology of {old.ontology.version or 'an unknown day'}, and "
                f"{given.origin.location} is another. Leave --ontology out to use the loaded one, or move "
                "every dataset to the new one with `gokin refresh --ontology`"
            )
        datasets, readings = dict(old.datasets if old else {}), {}
        if read and read[1]:
            name = dataset or _name_for(read[0].origin, old)
            datasets[name], readings[name] = read[0], read[1]
        return Proposal(Release(given or store.loaded(old).ontology, datasets, "load"), readings, left_out)

    return move(store, archive, propose, force=force)


def _name_for(origin: Origin, release: Release | None) -> str:
    """The dataset that came from the same place, or the only one, or else the file's name."""
    if release is None or not release.datasets:
        file = re.split(r"[/\\]", origin.location.partition("?")[0])[-1]
        return _as_name(file.partition(".")[0]) if origin.rereadable else "default"
    same = [name for name, one in release.datasets.items() if one.origin.location == origin.location]
    return same[0] if origin.rereadable and len(same) == 1 else release.dataset_name(None)


def _as_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:100] or "default"


def refresh(
    store: Store, *, ontology: Any, force: bool, dry_run: bool, repair: bool, skip_missing: bool
) -> Changes:
    if dry_run and repair:
        raise InputError("--repair cannot be tried with --dry-run")
    archive = Archive(store)

    def can_reread(what: str, origin: Origin) -> bool:
        if not origin.rereadable:
            log.info("Keeping %s as it is: it came from %s, which cannot be reread.", what, origin.location)
            return False
        missing = missing_files(origin)
        if missing and not (skip_missing or repair or ontology is not None):
            raise InputError(
                f"this source of {what} is gone. Load it from its new place, or add --skip-missing to keep "
                "what is stored and refresh the rest",
                file=missing[0],
            )
        if missing:
            log.warning("Keeping %s as it is: %s is gone.", what, missing[0])
        return not missing

    # Read once, since it may be a pipe and the proposal may be made twice.
    known = store.loaded(store.state().release).ontology
    given = None if ontology is None else ontology_from(ontology, archive, known)

    def propose(state: State) -> Proposal:
        old = store.loaded(state.release)
        record, left_out = given or (old.ontology, {})
        if given is None and can_reread("the ontology", record.origin):
            record, left_out = ontology_from(record.origin.location, archive, record)
        datasets, readings = dict(old.datasets), {}
        for name, stored in old.datasets.items():
            origin = stored.origin
            if can_reread(f"dataset {name}", origin):
                datasets[name], reading = dataset_from(
                    origin.location, archive, stored, taxon=origin.taxon, ids=origin.ids, gpi=origin.gpi
                )
                if reading and datasets[name].hash != stored.hash:
                    readings[name] = reading
        return Proposal(Release(record, datasets, "refresh"), readings, left_out)

    return move(store, archive, propose, force=force, dry_run=dry_run, repair=repair)
