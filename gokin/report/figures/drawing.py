"""Draw and write figures under gokin's own matplotlib settings, one at a time."""

import base64
import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from gokin.errors import InputError

_SETTINGS = {
    "svg.fonttype": "none",  # text stays text, which an editor can change and a browser can search
    "svg.hashsalt": "gokin",  # the same result gives the same file
    "pdf.fonttype": 42,
    "text.hinting": "no_hinting",  # so that text is as wide as it was measured, at any resolution
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_DPI, _LEAST_DPI, _MOST_PIXELS, _LONGEST_SIDE = 200, 90, 100e6, 60_000
# matplotlib's settings and fonts are shared by the whole process.
_drawing = threading.RLock()


@contextmanager
def _own_settings() -> Iterator[None]:
    with _drawing, matplotlib.style.context(["default", _SETTINGS]):
        yield


class Picture(Figure):
    """A figure that shows itself in Jupyter, whether or not matplotlib has been set up there."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if _dpi(self) < _LEAST_DPI:
            return {"image/svg+xml": encoded(self, "svg").decode()}, {}
        shown = {"width": round(self.get_figwidth() * 96)}
        return {"image/png": base64.b64encode(encoded(self, "png")).decode()}, {"image/png": shown}


def draw(picture: Callable[..., Figure], *arguments: Any) -> Figure:
    with _own_settings():
        return picture(*arguments)


def _dpi(figure: Figure) -> int:
    width, height = figure.get_size_inches()
    return int(min(_DPI, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height)))


def encoded(figure: Figure, extension: str) -> bytes:
    """The content of a PNG, SVG or PDF file."""
    dpi = _dpi(figure)
    if extension == "png" and dpi < _LEAST_DPI:
        raise InputError("this picture is too large to be readable as PNG; write it as SVG")
    file = io.BytesIO()
    with _own_settings(), warnings.catch_warnings():
        if extension == "svg":  # the viewer's fonts draw the letters
            warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(file, format=extension, dpi=dpi, metadata=_UNDATED[extension])
    return file.getvalue()
