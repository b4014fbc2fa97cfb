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


logging.getLogger("gokin").addFilter(_passes)


@contextmanager
def collected_notices() -> Iterator[list[logging.LogRecord]]:
    """Within the block, this thread's notices go to the list and to no handler."""
    records: list[logging.LogRecord] = []
    token = _collected.set(records)
    try:
        yield records
    finally:
        _collected.reset(token)
