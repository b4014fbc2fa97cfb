"""Threads and working memory for one computation."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from math import prod

import numpy as np

from gokin.analytics.arrays import Array

SPARE = "spare"  # a large buffer that holds nothing once a tile is filled, so that steps can share it
_CACHE_LINE = 16  # in float32 numbers


def available_threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """One pool a process, as threads do not survive a fork."""
    return ThreadPoolExecutor(threads, thread_name_prefix="gokin")


def aligned(*shape: int) -> Array:
    """An unfilled float32 array that starts on a cache line."""
    memory = np.empty(prod(shape) + _CACHE_LINE, np.float32)
    start = -memory.ctypes.data // memory.itemsize % _CACHE_LINE
    return memory[start : start + prod(shape)].reshape(shape)


class Workers:
    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or available_threads()
        self._local = threading.local()

    def each(self, step: Callable[[int], None], numbers: Iterable[int]) -> None:
        """Call `step` on every number. The calling thread takes its share, so Ctrl-C stops all promptly."""
        waiting = list(numbers)[::-1]

        def work() -> None:
            try:
                while True:
                    try:
                        number = waiting.pop()
                    except IndexError:
                        return
                    step(number)
            finally:
                waiting.clear()

        others = min(self.threads, len(waiting)) - 1
        helpers = [_pool(os.getpid(), self.threads - 1).submit(work) for _ in range(others)]
        try:
            work()
        finally:
            started = [helper for helper in helpers if not helper.cancel()]
            wait(started)
        for helper in started:
            helper.result()

    def scratch(self, name: str, *shape: int) -> Array:
        """This thread's float32 buffer of that name. Reuse spares the system from zeroing fresh pages."""
        buffers = vars(self._local)
        if name not in buffers or len(buffers[name]) < prod(shape):
            buffers.pop(name, None)
            buffers[name] = aligned(prod(shape) * 9 // 8)
        return buffers[name][: prod(shape)].reshape(shape)
