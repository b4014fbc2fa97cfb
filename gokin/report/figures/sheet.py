"""A figure measured in points from its top left corner. A layout engine would take most of the time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray
lazy from scipy.optimize import isotonic_regression

from gokin.report.figures.drawing import Picture

INK, MUTED, FAINT, GREY, ACCENT, WARM = "#1c2733", "#5b6875", "#e3e8ed", "#aab4be", "#1f6f9f", "#c4501b"
# The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6a4c9c", "#8c6d31", "#8fb032"),
    *("#b2182b", "#17807e", "#f08f90", "#393b79", "#bfa800", "#a55194", "#4d7c2a", "#9c9ede", "#7f3b08"),
    *("#5fc9b5", "#636363"),
)
MARGIN, TOP, SIZE = 14.0, 38.0, 8.5
BOLD = 1.15  # how much wider bold text is, at most
_FOOT, _FOOT_SIZE = 20.0, 6.5

Floats = NDArray[np.float64]


class Sheet:
    """`height` is where the content ends. The notes and the provenance line go below it."""

    def __init__(
        self, width: float, height: float, title: str, attrs: Mapping[Any, Any], notes: Iterable[str] = ()
    ) -> None:
        self.width = max(width, text_width(title, 12.5) + 2 * MARGIN, 380)
        room = self.width - 2 * MARGIN
        foot = [(line, 7.5) for note in notes for line in wrapped(note, room, 7.5)]
        foot += [(line, _FOOT_SIZE) for line in wrapped(_provenance(attrs), room, _FOOT_SIZE)]
        self.height = height + _FOOT + 11 * len(foot)
        self.figure = Picture((self.width / 72, self.height / 72), facecolor="white")
        flipped = Affine2D().scale(1 / self.width, -1 / self.height).translate(0, 1)
        self.points = flipped + self.figure.transFigure
        self.text(MARGIN, 18, title, size=11, weight="bold")
        for row, (line, size) in enumerate(foot):
            self.text(MARGIN, height + 14 + 11 * row, line, size=size, color=MUTED)

    def text(self, x: float, y: float, text: str, size: float = SIZE, color: str = INK, **style: Any) -> None:
        """One line, centred on `y`, and taken literally."""
        style = {
            "va": "center_baseline",
            "rotation_mode": "anchor",
            "usetex": False,
            "parse_math": False,
            **style,
        }
        self.figure.text(x, y, printable(text), size=size, color=color, transform=self.points, **style)

    def lines(self, lines: Iterable[ArrayLike], color: str, width: float = 0.7, **style: Any) -> None:
        if paths := [Path(line) for line in lines]:
            self.shape(Path.make_compound_path(*paths), fill=False, edgecolor=color, linewidth=width, **style)

    def boxes(self, boxes: Iterable[Sequence[float]], color: str) -> None:
        """Filled rectangles, each as left, top, width and height."""
        corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in boxes]
        if corners:
            self.shape(Path.make_compound_path_from_polys(np.array(corners)), facecolor=color, linewidth=0)

    def discs(self, xs: Iterable[float], ys: Iterable[float], radii: Iterable[float], color: str) -> None:
        circles = [Path.circle((x, y), radius) for x, y, radius in zip(xs, ys, radii, strict=True)]
        self.shape(Path.make_compound_path(*circles), facecolor=color, linewidth=0)

    def shape(self, path: Path, **style: Any) -> None:
        self.figure.add_artist(PathPatch(path, transform=self.points, **style))

    def axes(self, left: float, top: float, width: float, height: float, x_label: str = "") -> Axes:
        """Axes with a light frame, and ticks along the bottom only."""
        place = (
            left / self.width,
            1 - (top + height) / self.height,
            width / self.width,
            height / self.height,
        )
        axes = self.figure.add_axes(place)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.spines["bottom"].set_color(GREY)
        axes.yaxis.set_visible(False)
        axes.tick_params(labelsize=7.5, color=GREY, labelcolor=MUTED, length=2.5)
        axes.locator_params(nbins=6)
        axes.set_axisbelow(True)
        if x_label:
            self.text(left + width / 2, top + height + 24, x_label, color=MUTED, ha="center")
        return axes

    def colour_bar(
        self, colours: ScalarMappable, left: float, top: float, label: str, *, is_capped: bool = False
    ) -> None:
        """110 points wide and 32 high."""
        self.text(left, top + 4, label, size=7.5, color=MUTED)
        low, high = colours.get_clim()
        axes = self.axes(left, top + 12, 110, 7)
        axes.imshow(colours.to_rgba(np.linspace(low, high, 128)[None]), aspect="auto", interpolation="none")
        axes.set_axis_off()
        for share in (0, 0.5, 1):
            value = ("≥ " if is_capped and share == 1 else "") + f"{low + share * (high - low):.3g}".replace(
                "-", "−"
            )
            self.text(left + 110 * share, top + 27, value, size=7.5, color=MUTED, ha="center")


def colour(group: int) -> str:
    return COLOURS[group % len(COLOURS)]


def tint(shade: str, strength: float) -> str:
    """The colour mixed with white: 0 is white, and 1 the colour itself."""
    return to_hex(tuple(1 - strength * (1 - part) for part in to_rgb(shade)))  # type: ignore[arg-type]


def _provenance(attrs: Mapping[Any, Any]) -> str:
    aspects = "+".join(attrs.get("aspect", ())) if attrs.keys() & {"measure", "test", "correction"} else ""
    parts = [
        f"gokin {attrs.get('gokin', '')}",
        attrs.get("ontology") and f"GO {attrs['ontology']}",
        f"{attrs.get('dataset', '')} {attrs.get('dataset_date') or ''}",
        PurePath(attrs["sets"]).name if attrs.get("sets") else aspects,
        ", ".join(str(attrs[key]) for key in ("measure", "combine", "test", "correction") if attrs.get(key)),
        "normalised" if attrs.get("normalize") else "",
    ]
    return " · ".join(part.strip() for part in parts if part and part.strip())


def printable(text: str) -> str:
    """XML, and so SVG, has no way to hold a control character."""
    return text if text.isprintable() else "".join(one if one.isprintable() else " " for one in text)


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    if letter > "\u2e7f":  # East Asian scripts and emoji, which the font lacks
        return 1.1
    font = FontProperties(family="DejaVu Sans", size=100)
    between, bars = (
        text_to_path.get_text_width_height_descent(one, font, False)[0] for one in (f"|{letter}|", "||")
    )
    return (between - bars) / 100


def text_width(text: str, size: float = SIZE) -> float:
    return size * sum(map(_letter_width, printable(text)))


def widest(texts: Iterable[str], size: float = SIZE) -> float:
    return max((text_width(text, size) for text in texts), default=0)


def shortened(text: str, room: float, size: float = SIZE) -> str:
    """Cut from the middle, as long GO names tend to differ at their ends."""
    kept, short = min(len(text), int(room / size * 4)), text
    while kept > 2 and text_width(short, size) > room:
        kept -= 1
        short = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
    return short


def listed(names: Sequence[str], room: float, size: float = SIZE) -> str:
    """As many of the names as fit, with commas."""
    shown = list(names[: int(room / size)])
    while len(shown) > 1 and text_width(", ".join([*shown, "…"]), size) > room:
        shown.pop()
    return shortened(", ".join(shown + ["…"] * (len(shown) < len(names))), room, size)


def wrapped(text: str, room: float, size: float = SIZE, most: int = 20) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, room, size) for line in lines]


def spread(wanted: ArrayLike, sizes: ArrayLike, low: float = -np.inf, high: float = np.inf) -> Floats:
    """The centres nearest to those wanted at which things of these sizes lie in order, without overlap."""
    centres = np.asarray(wanted, float)
    lengths = np.broadcast_to(np.asarray(sizes, float), centres.shape)
    packed = np.cumsum(lengths) - lengths / 2
    return packed + np.maximum(np.minimum(isotonic_regression(centres - packed).x, high - lengths.sum()), low)
