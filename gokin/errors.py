"""The errors that gokin raises on purpose. Their messages are written for the user."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from gokin.spelling import spelled


class GokinError(Exception):
    """A failure with a known cause, such as an unreachable server. Commands exit with 1."""


class InputError(GokinError, ValueError):
    """A bad file, name or option. Commands exit with 2. `option` is the keyword to change."""

    def __init__(
        self, cause: str, *, file: str | None = None, line: int | None = None, option: str | None = None
    ) -> None:
        place = ", ".join(part for part in (file, f"line {line}" if line else None) if part)
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.option = option


class NothingLoadedError(InputError):
    """The database holds no release yet."""


@contextmanager
def blaming(option: str) -> Iterator[None]:
    """Bad input within the block is this option's fault, unless the error names another."""
    try:
        yield
    except InputError as error:
        error.option = error.option or option
        raise


def choose(what: str, value: str, choices: Collection[str], *, option: str | None = None) -> str:
    """Return the choice that `value` spells, ignoring case and `_` for `-`, or name the valid ones."""
    known = {choice.lower().replace("_", "-"): choice for choice in choices}
    try:
        return known[value.strip().lower().replace("_", "-")]
    except KeyError:
        where = "" if option is None else f" for {spelled(option)}"
        raise InputError(
            f"unknown {what} {value!r}{where}; choose from {', '.join(choices)}", option=option
        ) from None


def a_few(items: Iterable[str], most: int = 5) -> str:
    """List the first items for a message."""
    shown = [item if len(item) <= 200 else f"{item[:200]}…" for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (", …" if len(shown) > most else "")
