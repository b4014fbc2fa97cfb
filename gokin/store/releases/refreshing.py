"""Refresh: reread the recorded sources. One that cannot be had is kept, and does not hold up the others."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gokin.errors import GokinError, InputError
from gokin.loader.urls import is_url
from gokin.notices import log
from gokin.options.loading import RefreshOptions
from gokin.spelling import spelled
from gokin.store.manifest import DatasetRecord, OntologyRecord, Release
from gokin.store.origin import CHOICES, IdSource, Origin, shown
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes, Reading
from gokin.store.releases.inputs import Input, PrivateUrlError, dataset_from, obtain, ontology_from
from gokin.store.releases.plan import Proposal
from gokin.store.releases.transition import move


def refresh(store: Store, ontology: Any, options: RefreshOptions) -> Changes:
    archive = Archive(store)
    # Read once, since it may be a pipe and the proposal may be made twice.
    known = store.loaded(store.state().release).ontology
    given = None if ontology is None else ontology_from(obtain(ontology), archive, known)
    lenient = options.skip_missing or options.repair or ontology is not None
    sources = _Sources(archive, lenient)

    def propose(state: State) -> Proposal:
        nonlocal sources
        old, sources = store.loaded(state.release), _Sources(archive, lenient)
        record, left_out = given or sources.ontology(old.ontology)
        datasets, readings = dict(old.datasets), {}
        for name, stored in old.datasets.items():
            datasets[name], reading = sources.dataset(name, stored)
            if reading and datasets[name].hash != stored.hash:
                readings[name] = reading
        if sources.failures and not (lenient or sources.datasets_read or record.hash != old.ontology.hash):
            raise sources.failures[0]  # nothing is held up, and a schedule should see the failure
        return Proposal(Release(record, datasets, "refresh"), readings, left_out)

    changes = move(
        store, archive, propose, force=options.force, dry_run=options.dry_run, repair=options.repair
    )
    if sources.kept:
        log.warning("Not refreshed, for want of its source: %s.", "; ".join(sources.kept))
    return replace(changes, kept=sources.kept)


@dataclass
class _Sources:
    """One pass over the recorded sources."""

    archive: Archive
    lenient: bool
    kept: dict[str, str] = field(default_factory=dict)
    failures: list[GokinError] = field(default_factory=list)  # of downloads
    datasets_read: int = 0

    def ontology(self, stored: OntologyRecord) -> tuple[OntologyRecord, dict[str, int]]:
        files = self._files("the ontology", stored.origin)
        return ontology_from(files[0], self.archive, stored) if files else (stored, {})

    def dataset(self, name: str, stored: DatasetRecord) -> tuple[DatasetRecord, Reading | None]:
        origin = stored.origin.scrubbed()
        files = self._files(f"dataset {name}", origin)
        if not files:
            return stored, None
        self.datasets_read += 1

        def keep_ids(source: IdSource, error: GokinError) -> None:
            if not source.pending:
                self.kept[f"what {shown(source.location)} gave to dataset {name}"] = str(error)

        def id_file(source: IdSource) -> Input | None:
            try:
                return _again(source.location) if source.rereadable else None
            except GokinError as error:
                keep_ids(source, error)
                return None

        ids = [(source, id_file(source)) for source in origin.ids]
        choices = {choice: getattr(origin, choice) for choice in CHOICES}
        gpi = files[1] if origin.gpi else None
        return dataset_from(files[0], gpi, ids, choices, self.archive, stored, keep_ids)

    def _files(self, what: str, origin: Origin) -> list[Input]:
        """The source and its GPI file, or nothing if either cannot be had."""
        if not origin.rereadable:
            log.info("Keeping %s as it is: it came from %s, which cannot be reread.", what, origin.shown)
            return []
        files = []
        for location in filter(None, (origin.location, origin.gpi)):
            try:
                files.append(_again(location))
            except GokinError as error:
                if not (is_url(location) or self.lenient):
                    raise InputError(
                        f"{getattr(error, 'cause', error)}. Load {what} from its new place, or add "
                        f"{spelled('skip_missing', True)} to keep what is stored and refresh the rest",
                        file=location,
                        option="skip_missing",
                    ) from None
                if is_url(location) and not isinstance(error, PrivateUrlError):
                    self.failures.append(error)
                self.kept[what] = str(error)
                return []
        return files


def _again(location: str) -> Input:
    if not is_url(location) and not Path(location).is_file():
        raise InputError("this source is gone", file=location)
    return obtain(location)
