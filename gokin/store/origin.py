"""Where a release's tables came from."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from gokin.loader import urls

# The options of a load that say how the annotations are read. A refresh uses them again.
CHOICES = ("taxon", "column", "term_column", "sheet", "min_score")


@dataclass(frozen=True)
class IdSource:
    """A table or a GPI file that gives a dataset's genes further ids."""

    location: str = field(repr=False)
    rereadable: bool = True
    pending: bool = False  # a species' own, which could not be had so far
    column: str | int | None = None
    sheet: str | int | None = None


@dataclass(frozen=True)
class Origin:
    """Where tables were read from, and with which options."""

    # An absolute path, a URL, or the name of data that was only in memory. To show it, use `shown`.
    location: str = field(repr=False)
    rereadable: bool
    # Of the files' bytes and the options. While it stays the same, nothing needs parsing.
    fingerprint: str = ""
    taxon: int | None = None
    ids: tuple[IdSource, ...] = ()
    gpi: str | None = field(default=None, repr=False)
    published: str = ""  # the date of the GO release that the file belongs to, if it came from one
    column: str | int | None = None
    term_column: str | int | None = None
    sheet: str | int | None = None
    min_score: float | None = None

    @property
    def shown(self) -> str:
        return shown(self.location)

    @property
    def holds_secrets(self) -> bool:
        """Format 1 recorded URLs with their queries."""
        return not all(map(urls.is_public, [self.location, self.gpi or "", *(i.location for i in self.ids)]))

    def scrubbed(self) -> Self:
        """Move what is private in the URLs to this user's own files."""
        return replace(
            self,
            location=urls.recorded(self.location),
            gpi=self.gpi and urls.recorded(self.gpi),
            ids=tuple(replace(one, location=urls.recorded(one.location)) for one in self.ids),
        )

    def encode(self) -> dict[str, Any]:
        stored = asdict(self.scrubbed())
        return {**stored, "ids": list(stored["ids"])}

    @classmethod
    def decode(cls, stored: dict[str, Any]) -> Self:
        ids = stored.get("ids") or []
        if isinstance(ids, str):  # format 1 had one table at most
            ids = [{"location": ids, "rereadable": stored["rereadable"]}]
        return cls(**{**stored, "ids": tuple(IdSource(**one) for one in ids)})


def shown(location: str) -> str:
    return location if urls.is_public(location) else urls.public_url(location)
