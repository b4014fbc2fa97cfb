"""Read a report or a picture back."""

import base64
import html
import json
import re
import shlex
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg

MARKUP = "<img src=x onerror=alert(1)></script>"


def tables(page):
    found = re.findall(r'data-table="(.*?)">\s*<script type="application/json">(.*?)</script>', page)
    return {
        name: pd.DataFrame((data := json.loads(text))["rows"], columns=data["keys"]) for name, text in found
    }


def prose(page, section):
    [inside] = re.findall(rf'<section id="report-{section}">(.*?)</section>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<.*?>", "", inside, flags=re.DOTALL)).split())


def sections(page):
    return re.findall(r'<section id="report-(\w+)">', page)


def command(page):
    return shlex.split(
        html.unescape(re.search(r'id="report-command"><code>(.*?)</code>', page, re.DOTALL)[1])
    )


def labels(svg):
    return [one.text for one in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def pictures(page):
    return [
        labels(base64.b64decode(one)) for one in re.findall(r'src="data:image/svg\+xml;base64,(.*?)"', page)
    ]


def texts(figure):
    return [one.get_text() for one in figure.texts]


def assert_readable(figure):
    """No label is tiny, leaves the figure, or lies on another."""
    renderer = FigureCanvasAgg(figure).get_renderer()
    with matplotlib.rc_context({"text.hinting": "no_hinting"}):
        boxes = np.array([one.get_window_extent(renderer).extents for one in figure.texts])
    assert min(one.get_fontsize() for one in figure.texts) >= 6.5
    assert (boxes[:, :2] >= 0).all()
    assert (boxes[:, 2:] <= figure.bbox.size).all()
    # A line's box has room for accents and descenders, so neighbouring boxes may share a pixel.
    low, high = boxes[:, :2] + 0.5, boxes[:, 2:] - 0.5
    clashes = np.argwhere(np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1))
    assert [(texts(figure)[a], texts(figure)[b]) for a, b in clashes] == []
