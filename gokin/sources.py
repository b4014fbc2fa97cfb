"""Where an input comes from."""

from dataclasses import dataclass
from os import PathLike


@dataclass(frozen=True)
class Upload:
    """A file's bytes, or pasted text as UTF-8, with the name that messages call it by."""

    name: str
    content: bytes
    most_bytes: int | None = None  # a lower limit on its unpacked size than a file has


# A path, "-" for standard input, or bytes already in memory.
type Source = str | PathLike[str] | Upload
