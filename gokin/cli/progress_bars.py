"""Progress bars on a terminal, for work that has lasted a second."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from gokin.progress import Advance

_DELAY = 0.8
_TICK = 0.1


@dataclass(eq=False)
class _Task:
    description: str
    total: int | None
    done: int = 0


class ProgressBars:
    """One line that follows the innermost task. Quick work never imports or draws it."""

    def __init__(self) -> None:
        self._tasks: list[_Task] = []
        self._idle = threading.Event()

    @contextmanager
    def __call__(self, description: str, total: int | None) -> Iterator[Advance]:
        task = _Task(description, total)

        def advance(steps: int) -> None:
            task.done += steps

        painter = None if self._tasks else threading.Thread(target=self._paint, daemon=True)
        self._tasks.append(task)
        if painter:
            self._idle.clear()
            painter.start()
        try:
            yield advance
        finally:
            self._tasks.remove(task)
            if painter:
                self._idle.set()
                painter.join()

    def _paint(self) -> None:
        if self._idle.wait(_DELAY):
            return
        text = TextColumn("{task.description}", markup=False)
        columns = text, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
            shown, line = None, bars.add_task("", visible=False)
            while not self._idle.wait(_TICK):
                for task in self._tasks[-1:]:
                    if task is not shown:
                        bars.remove_task(line)
                        shown, line = task, bars.add_task(task.description, total=task.total)
                    bars.update(line, completed=task.done)
