"""The check for disk space, made before the work starts, and the atomic write."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from gokin.atomic import replacing
from gokin.errors import GokinError, InputError
from gokin.spelling import spelled


def require_disk(path: Path, size: float) -> None:
    free = shutil.disk_usage(path.parent).free
    if size > free:
        raise InputError(
            f"the result needs about {size / 1e9:,.1f} GB and the disk has {free / 1e9:,.1f} GB free; "
            f"ask for neighbours, or for an edge list with a higher {spelled('min_score')}",
            file=str(path),
        )


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Give a path to write to. On failure, a file already at `path` stays as it was."""
    try:
        with replacing(path) as temporary:
            yield temporary
    except OSError as error:
        raise GokinError(f"could not write {path}: {error.strerror or error}") from error


def write_text(text: str, target: str | PathLike[str] | BinaryIO) -> None:
    content = text.encode(errors="replace")
    if isinstance(target, str | PathLike):
        with writing(Path(target)) as temporary:
            temporary.write_bytes(content)
    else:
        target.write(content)
