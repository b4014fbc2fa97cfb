"""The errors that gokin raises on purpose. Their messages are written for the user."""

from collections.abc import Collection, Iterable
from itertools import islice


class GokinError(Exception):
    """A failure with a known cause, such as an unreachable server. Commands exit with 1."""


class InputError(GokinError, ValueError):
    """A bad file, name or option. Commands exit with 2."""

    def __init__(self, cause: str, *, file: str | None = None, line: int | None = None) -> None:
        place = ", ".join(part for part in (file, f"line {line}" if line else None) if part)
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.file = file
        self.line = line


class NothingLoadedError(InputError):
    """The database holds no release yet."""


def choose(what: str, value: str, choices: Collection[str]) -> str:
    """Return the choice that `value` spells, ignoring case and `_` for `-`, or name the valid ones."""
    spelled = {choice.lower().replace("_", "-"): choice for choice in choices}
    try:
        return spelled[value.strip().lower().replace("_", "-")]
    except KeyError:
        raise InputError(f"unknown {what} {value!r}; choose from {', '.join(choices)}") from None


def a_few(items: Iterable[str], most: int = 5) -> str:
    """List the first items for a message."""
    shown = [item if len(item) <= 200 else f"{item[:200]}…" for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (", …" if len(shown) > most else "")
