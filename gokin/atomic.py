"""Replace a file all at once, or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

try:
    import fcntl
except ImportError:  # Windows, where a file that is open cannot be removed
    fcntl = None  # type: ignore[assignment]

_PARTIAL = re.compile(r"\..+\.gokin-[0-9a-f]{8}\.part")


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Give a temporary path beside `path`, which takes its place if the block succeeds.

    Write to that very file, and do not replace it: its lock tells other runs that it is in use.
    """
    path = path.resolve()
    remove_abandoned(path.parent)
    temporary, held = _locked_file(path)
    try:
        with held:
            yield temporary
            if durable:
                os.fsync(held.fileno())
            if path.exists():
                temporary.chmod(path.stat().st_mode)
            if fcntl is None:
                held.close()
            temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Remove the partial files of runs that were killed. A lock ends with the process that held it."""
    with suppress(OSError):
        for name in filter(_PARTIAL.fullmatch, os.listdir(folder)):  # noqa: PTH208, as names are quicker
            with suppress(OSError):
                if fcntl is None:
                    (folder / name).unlink()
                    continue
                with (folder / name).open("r+b") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    (folder / name).unlink()


def _locked_file(path: Path) -> tuple[Path, BinaryIO]:
    while True:
        temporary = path.with_name(f".{path.name[:100]}.gokin-{os.urandom(4).hex()}.part")
        file = temporary.open("xb")
        if fcntl is not None:
            with suppress(OSError):  # where a file system has no locks, nothing is removed either
                fcntl.flock(file, fcntl.LOCK_EX)
        if temporary.exists():  # another run may have removed it before it was locked
            return temporary, file
        file.close()
