"""Overlaps two pieces of work."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def meanwhile(work: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Do `work` on another thread during the block, which is given a function that waits for the result."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(copy_context().run, work).result
