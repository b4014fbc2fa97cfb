"""Collect the notices of one piece of work, while other threads keep theirs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[logging.LogRecord] | None] = ContextVar("collected", default=None)


def _passes(record: logging.LogRecord) -> bool:
    records = _collected.get()
    if records is not None:
        records.append(record)
    return records is None


def _is_wanted(level: int) -> bool:
    """A user who quietens the log still gets every note in a report."""
    return _collected.get() is not None or logging.Logger.isEnabledFor(_log, level)


_log = logging.getLogger("gokin")
_log.addFilter(_passes)
_log.isEnabledFor = _is_wanted  # type: ignore[method-assign]


@contextmanager
def collected_notices() -> Iterator[list[logging.LogRecord]]:
    """Within the block, this thread's notices go to the list and to no handler."""
    records: list[logging.LogRecord] = []
    token = _collected.set(records)
    try:
        yield records
    finally:
        _collected.reset(token)
