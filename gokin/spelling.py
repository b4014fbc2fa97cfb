"""Messages name an option as their reader types it: a keyword, a flag or a field."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

# From an option's keyword, and a value or None, to the text of a message.
type Spelling = Callable[[str, Any], str]


def as_keyword(name: str, value: Any = None) -> str:
    return f"`{name}`" if value is None else f"{name}={value!r}"


def as_flag(name: str, value: Any = None) -> str:
    flag = name.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag}" if value is None else f"--{flag} {value}"


_spelling: ContextVar[Spelling] = ContextVar("spelling", default=as_keyword)


def spelled(name: str, value: Any = None) -> str:
    """An option, alone or with a value, in the words of the front end that is running."""
    return _spelling.get()(name, value)


@contextmanager
def spelling(way: Spelling) -> Iterator[None]:
    token = _spelling.set(way)
    try:
        yield
    finally:
        _spelling.reset(token)
