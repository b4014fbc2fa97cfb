"""Fetches and reads the sources of a release, and remembers where they came from."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gokin import progress
from gokin.errors import InputError
from gokin.loader.annotations import read_annotations
from gokin.loader.download import fetch, is_url, public_url
from gokin.loader.obo import read_ontology
from gokin.loader.opening import source_name
from gokin.sources import Upload
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Reading
from gokin.store.releases.manifest import DatasetRecord, OntologyRecord
from gokin.store.releases.origin import Origin
from gokin.version import __version__


@dataclass(frozen=True)
class _Located:
    location: str
    content: Any  # what a reader takes
    rereadable: bool = False


def _locate(source: Any) -> _Located:
    if not isinstance(source, str | os.PathLike | Upload):
        return _Located(f"a {type(source).__name__} in memory", source)
    if isinstance(source, str) and is_url(source):
        return _Located(public_url(source), fetch(source), rereadable=True)
    if isinstance(source, Upload) or source == "-" or not Path(source).expanduser().is_file():
        return _Located(source_name(source), source)
    # Links are not followed: pointing one at a new file is a way to publish a release.
    return _Located(str(Path(source).expanduser().absolute()), source, rereadable=True)


def _origin(main: _Located, taxon: int | None = None, **extras: _Located) -> Origin:
    locations = {name: extra.location for name, extra in extras.items()}
    files = [main, *extras.values()]
    origin = Origin(main.location, all(file.rereadable for file in files), "", taxon, **locations)
    if not origin.rereadable:
        return origin
    digest = hashlib.sha256(repr((__version__, taxon, sorted(extras))).encode())
    for file in files:
        try:
            with Path(file.content).expanduser().open("rb") as opened:
                digest.update(hashlib.file_digest(opened, "sha256").digest())
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", file=file.location) from None
    return replace(origin, fingerprint=digest.hexdigest())


def _is_unchanged(known: Origin, origin: Origin) -> bool:
    return origin.rereadable and known.fingerprint == origin.fingerprint


def ontology_from(
    source: Any, archive: Archive, known: OntologyRecord | None
) -> tuple[OntologyRecord, dict[str, int]]:
    """Read an ontology into the archive, unless it is the `known` file. Also count the edges left out."""
    file = _locate(source)
    origin = _origin(file)
    if known and _is_unchanged(known.origin, origin):
        return replace(known, origin=origin), {}
    with progress.task("Reading the ontology"):
        tables = read_ontology(file.content)
    return archive.add_ontology(tables, origin), tables.edges_left_out


def dataset_from(
    source: Any, archive: Archive, known: DatasetRecord | None, *, taxon: int | None, ids: Any, gpi: Any
) -> tuple[DatasetRecord, Reading | None]:
    """Read annotations into the archive, unless they are the `known` files."""
    file = _locate(source)
    extras = {name: _locate(extra) for name, extra in (("ids", ids), ("gpi", gpi)) if extra is not None}
    origin = _origin(file, taxon, **extras)
    if known and _is_unchanged(known.origin, origin):
        return replace(known, origin=origin), None
    with progress.task("Reading annotations"):
        tables = read_annotations(
            file.content, taxon=taxon, **{name: one.content for name, one in extras.items()}
        )
    reading = Reading(tables.format, tables.rows_read, tables.rows_used, tables.skipped, tables.notes)
    return archive.add_dataset(tables, origin), reading


def missing_files(origin: Origin) -> list[str]:
    places = [place for place in (origin.location, origin.ids, origin.gpi) if place and not is_url(place)]
    return [place for place in places if not Path(place).is_file()]
