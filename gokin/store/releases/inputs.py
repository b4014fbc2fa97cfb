"""Fetches and reads the sources of a release, and remembers where they came from."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gokin import progress
from gokin.errors import GokinError, InputError
from gokin.loader import urls
from gokin.loader.annotations import read_annotations
from gokin.loader.annotations.further_ids import add_ids, keep_ids
from gokin.loader.download import fetch
from gokin.loader.obo import read_ontology
from gokin.loader.opening import source_name
from gokin.loader.schema import AnnotationTables
from gokin.loader.species import release_of
from gokin.sources import Upload
from gokin.store.manifest import DatasetRecord, OntologyRecord
from gokin.store.origin import IdSource, Origin
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Reading
from gokin.version import __version__


class PrivateUrlError(InputError):
    """The whole URL is known only to the user and the machine that loaded it."""


@dataclass(frozen=True)
class Input:
    """A source that is at hand: a file, a download, a pipe or data in memory."""

    location: str  # as a database records it
    content: Any  # what a reader takes
    digest: str = ""  # of its bytes, if it can be read again
    published: str = ""

    @property
    def rereadable(self) -> bool:
        return bool(self.digest)

    def renamed(self, text: str) -> str:
        """Name a download by its URL, and not by its place in the cache."""
        return text.replace(str(self.content), self.location) if urls.is_url(self.location) else text


# Sources of ids, each with its content, or None where that cannot be had.
type IdInputs = Sequence[tuple[IdSource, Input | None]]


def obtain(source: Any) -> Input:
    """Take a source as a user gives it, or a recorded location. A URL is downloaded."""
    if not isinstance(source, str | os.PathLike | Upload):
        return Input(f"a {type(source).__name__} in memory", source)
    if isinstance(source, str) and urls.is_url(source):
        url = urls.whole(source)
        if url is None:
            raise PrivateUrlError(
                "only the user who loaded it has its whole URL, on that machine", file=source
            )
        path = fetch(url)
        return Input(urls.recorded(url), path, _digest(path), release_of(url))
    if isinstance(source, Upload) or source == "-" or not Path(source).expanduser().is_file():
        return Input(source_name(source), source)
    # Links are not followed: pointing one at a new file is a way to publish a release.
    path = Path(source).expanduser().absolute()
    return Input(str(path), source, _digest(path))


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from None


def _fingerprint(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _and_ids(fingerprint: str, source: IdSource, file: Input | None) -> str:
    """Each source of ids extends the fingerprint, so that adding one later gives the same as at once."""
    return _fingerprint(fingerprint, file.digest if file else "", source.column, source.sheet)


@contextmanager
def _naming(*files: Input | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        for file in files:
            if file and error.file and (name := file.renamed(error.file)) != error.file:
                raise InputError(error.cause, file=name, line=error.line, option=error.option) from None
        raise


def ontology_from(
    file: Input, archive: Archive, known: OntologyRecord | None
) -> tuple[OntologyRecord, dict[str, int]]:
    """Read an ontology into the archive, unless it is the `known` file. Also count the edges left out."""
    fingerprint = _fingerprint(__version__, file.digest) if file.rereadable else ""
    origin = Origin(file.location, file.rereadable, fingerprint, published=file.published)
    if known and fingerprint and known.origin.fingerprint == fingerprint:
        return replace(known, origin=replace(origin, published=file.published or known.origin.published)), {}
    with progress.task("Reading the ontology"), _naming(file):
        tables = read_ontology(file.content)
    return archive.add_ontology(tables, origin), tables.edges_left_out


def dataset_from(
    file: Input,
    gpi: Input | None,
    ids: IdInputs,
    choices: dict[str, Any],
    archive: Archive,
    known: DatasetRecord | None,
    on_bad_ids: Callable[[IdSource, GokinError], None],
) -> tuple[DatasetRecord, Reading | None]:
    """Read annotations into the archive, unless they are the `known` files.

    In place of a source of ids that is missing or bad, the genes keep the ids that they have in `known`.
    """
    rereadable = file.rereadable and (gpi is None or gpi.rereadable)
    fingerprint = _fingerprint(__version__, file.digest, gpi and gpi.digest, sorted(choices.items()))
    for source, content in ids:
        fingerprint = _and_ids(fingerprint, source, content)
    origin = Origin(
        file.location,
        rereadable,
        fingerprint if rereadable else "",
        gpi=gpi.location if gpi else None,
        published=file.published,
        **choices,
    )
    if known and rereadable and known.origin.fingerprint == fingerprint:
        published = file.published or known.origin.published
        return replace(known, origin=replace(origin, ids=known.origin.ids, published=published)), None
    with progress.task("Reading annotations"), _naming(file, gpi):
        tables = read_annotations(file.content, gpi=gpi.content if gpi else None, **choices)
    genes, sources = tables.genes, []
    notes = [gpi.renamed(note) if gpi else note for note in tables.notes]
    for source, content in ids:
        if content is not None:
            try:
                with progress.task("Reading ids"), _naming(content):
                    added = add_ids(genes, content.content, column=source.column, sheet=source.sheet)
            except InputError as error:
                on_bad_ids(source, error)
            else:
                genes = added.genes
                notes += map(content.renamed, added.notes)
                sources.append(replace(source, pending=False))
                continue
        if known and not source.pending:
            genes = keep_ids(genes, archive.table(known, "genes"))
        sources.append(source)
    reading = Reading(tables.format, tables.rows_read, tables.rows_used, tables.skipped, tuple(notes))
    return archive.add_dataset(replace(tables, genes=genes), replace(origin, ids=tuple(sources))), reading


def with_ids(
    known: DatasetRecord, source: IdSource, file: Input, archive: Archive
) -> tuple[DatasetRecord, Reading]:
    """A stored dataset with further ids. Its annotations' source is not needed."""
    with progress.task("Reading ids"), _naming(file):
        added = add_ids(archive.table(known, "genes"), file.content, column=source.column, sheet=source.sheet)
    origin = known.origin
    if any(one.location == source.location for one in origin.ids):
        ids = tuple(source if one.location == source.location else one for one in origin.ids)
        origin = replace(origin, ids=ids, fingerprint="")
    else:
        fingerprint = origin.fingerprint and _and_ids(origin.fingerprint, source, file)
        origin = replace(origin, ids=(*origin.ids, source), fingerprint=fingerprint)
    tables = AnnotationTables(
        known.format,
        known.date,
        added.genes,
        archive.table(known, "annotations"),
        added.rows_read,
        added.rows_used,
        lists_ancestors=known.lists_ancestors,
    )
    notes = tuple(map(file.renamed, added.notes))
    return archive.add_dataset(tables, origin), Reading("ids", added.rows_read, added.rows_used, (), notes)
