"""Notices go to the logger "gokin", unless the work that gives them is collecting its own."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_logger = logging.getLogger("gokin")
_collected: ContextVar[list[logging.LogRecord] | None] = ContextVar("collected", default=None)


class Notices:
    def log(self, level: int, message: str, *values: Any, extra: dict[str, Any] | None = None) -> None:
        records = _collected.get()
        if records is None:
            _logger.log(level, message, *values, extra=extra, stacklevel=3)
        else:
            records.append(_logger.makeRecord("gokin", level, "", 0, message, values, None, extra=extra))

    def info(self, message: str, *values: Any) -> None:
        self.log(logging.INFO, message, *values)

    def warning(self, message: str, *values: Any) -> None:
        self.log(logging.WARNING, message, *values)


log = Notices()


@contextmanager
def collected_notices() -> Iterator[list[logging.LogRecord]]:
    """Within the block, this thread's notices of every level go to the list, and not to the logger."""
    records: list[logging.LogRecord] = []
    token = _collected.set(records)
    try:
        yield records
    finally:
        _collected.reset(token)
