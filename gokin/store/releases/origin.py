"""Where a release's tables came from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Origin:
    """Where tables were read from, and with which options."""

    location: str  # an absolute path, a URL, or the name of data that was only in memory
    rereadable: bool
    # Of the files' bytes and the options. While it stays the same, nothing needs parsing.
    fingerprint: str = ""
    taxon: int | None = None
    ids: str | None = None
    gpi: str | None = None
