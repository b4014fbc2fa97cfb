"""A chart with one named row for each category or term."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from gokin.report.figures.sheet import FAINT, MARGIN, TOP, Sheet, shortened, widest

ROW = 15.0


class RowChart:
    """Row n lies at y = n in `axes`. `beside` and `below` leave room for more, in points."""

    def __init__(
        self,
        names: Iterable[str],
        title: str,
        attrs: Mapping[Any, Any],
        notes: Iterable[str],
        x_label: str,
        *,
        width: float = 300,
        beside: float = 0,
        below: float = 32,
    ) -> None:
        labels = [shortened(name, 320) for name in names]
        self.left, height = MARGIN + widest(labels) + 8, ROW * max(len(labels), 1)
        self.right, self.bottom = self.left + width, TOP + height
        self.sheet = Sheet(self.right + beside + MARGIN, self.bottom + below, title, attrs, notes)
        self.axes: Axes = self.sheet.axes(self.left, TOP, width, height, x_label)
        self.axes.set_ylim(max(len(labels), 1) - 0.5, -0.5)
        self.axes.grid(axis="x", color=FAINT)
        for row, label in enumerate(labels):
            self.sheet.text(self.left - 6, self.y(row), label, ha="right")

    def draw_counts(self, counts: NDArray[Any], colours: NDArray[Any], greatest: float) -> float:
        """Draw a bar in each row, and return where the axis ends."""
        end = max(greatest, 1) * 1.03
        self.axes.barh(np.arange(len(counts)), counts, 0.68, color=colours)
        self.axes.set_xlim(0, end)
        self.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        return end

    @staticmethod
    def y(row: int) -> float:
        return TOP + ROW * (row + 0.5)


def p_text(p: float) -> str:
    """A p-value of 0 is one too small for a float."""
    return "< 1e-300" if p < 1e-300 else f"{p:.1e}".replace("e-0", "e-") if p < 0.001 else f"{p:.2g}"
