"""Overlaps two pieces of work."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import copy_context


@contextmanager
def meanwhile[T](work: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Do `work` on another thread during the block, which is given a function that waits for the result."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(copy_context().run, work).result


def interruptible[T](work: Callable[[], T], stop: Callable[[], None]) -> T:
    """Do work that is deaf to Ctrl-C on another thread, and `stop` it if this one is interrupted."""
    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(work)
        try:
            return outcome.result()
        finally:
            while not outcome.done():
                stop()
                wait([outcome], timeout=0.05)
