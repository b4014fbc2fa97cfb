"""Keeps a forked process away from its parent's connections, whose threads and sockets are not its own."""

import os
import threading
import weakref
from collections.abc import Callable
from typing import Any
lazy import ctypes

_all: weakref.WeakSet[PerProcess[Any]] = weakref.WeakSet()


class PerProcess[T]:
    """Holds one open thing, such as a file or a driver. Each process opens its own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: tuple[Any, T] | None = None
        _all.add(self)

    def get(self, key: Any, open_it: Callable[[], T]) -> T:
        """What was opened under another key is let go."""
        with self._lock:
            if self._held is None or self._held[0] != key:
                self._held = None
                self._held = key, open_it()
            return self._held[1]

    def release(self) -> T | None:
        with self._lock:
            held, self._held = self._held, None
        return held[1] if held else None

    def _abandon(self) -> None:
        if self._held is not None:
            # Closing it, even as Python exits, would wait for ever for the parent's threads.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._held))
        self._lock, self._held = threading.Lock(), None


def _abandon_all() -> None:
    for one in _all:
        one._abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_all)
