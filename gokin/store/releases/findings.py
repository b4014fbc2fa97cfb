"""What comparisons of a graph with its release found, remembered until anything is written to the graph."""

from collections.abc import Iterable
from dataclasses import dataclass

from gokin.store.manifest import Release
from gokin.store.reader import Reader
lazy from gokin.store.array_cache import cache_path, cached, keep


@dataclass(frozen=True)
class _Finding:
    edits: str


def remembered(reader: Reader, part: str) -> str | None:
    """The hash of the part's edits, "" if it has none, or None if that is unknown."""
    return reader.release.edits.get(part, "") if reader.revision is None else _recalled(reader, part)


def remember(reader: Reader, found: Release, parts: Iterable[str]) -> None:
    if found.sources() == reader.release.sources():
        for part in parts:
            _note(reader, part, found.edits.get(part, ""))


def note_own_write(reader: Reader) -> None:
    """Spare the next writer a comparison. Analyses still make one, as another tool may have written."""
    _note(reader, None, "")


def is_own_write(reader: Reader) -> bool:
    return _recalled(reader, None) is not None


def _recalled(reader: Reader, part: str | None) -> str | None:
    found = cached(_Finding, cache_path("edits", reader.release.stamp, reader.revision, part))
    return found.edits if found else None


def _note(reader: Reader, part: str | None, edits: str) -> None:
    if reader.revision is not None:
        keep(_Finding(edits), cache_path("edits", reader.release.stamp, reader.revision, part))
