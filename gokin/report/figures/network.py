"""Terms as discs, joined where they share genes."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
lazy from scipy.sparse.csgraph import shortest_path

from gokin.errors import InputError
from gokin.report.figures.findings import Findings, hits_of
from gokin.report.figures.sheet import (
    BOLD,
    GREY,
    INK,
    MARGIN,
    MUTED,
    TOP,
    Floats,
    Sheet,
    colour,
    shortened,
    text_width,
    tint,
    widest,
    wrapped,
)

MOST_PARTS, MOST_TERMS = 12, 500
LEAST_OVERLAP, _LINKS = 0.2, 5
_TERMS_A_THEME, _LABEL_ROOM, _SIZE, _LINE, _GAP = 3, 88.0, 7.0, 8.6, 5.0
_STEP, _ROUNDS = 85.0, 80  # the length of a link, in points; and the rounds of the layout


def network(table: pd.DataFrame, top: int | None = None) -> Figure:
    found = Findings(table)
    if table.empty:
        return found.blank()
    if not found.has_hits:
        raise InputError("this picture joins terms that share genes, and the table lists no genes")
    parts = found.best_parts(MOST_PARTS)
    with_members = found.has_themes and len(parts) <= 2
    leaders = found.best(top or (10 if with_members else 36) // len(parts), parts)
    if not found.is_two_sided:
        leaders = leaders.sort_values("strength", ascending=False, kind="stable").drop_duplicates("term")
    leaders = leaders.head(MOST_TERMS)
    further = min(_TERMS_A_THEME, MOST_TERMS // len(leaders) - 1) if with_members else 0
    shown = pd.concat(
        [leaders, *(found.members(row).head(further) for row in leaders.itertuples() if further)]
    )
    hits = [hits_of(row) for row in shown.itertuples()]
    overlap, counts = overlaps(hits), np.array(list(map(len, hits)))

    is_bold = (np.arange(len(shown)) < len(leaders)) & with_members
    labels = [wrapped(name, _LABEL_ROOM, _SIZE, 4) for name in shown["name"]]
    radii = 3 + 9 * np.sqrt(counts / max(counts.max(), 1))
    widths = np.array([widest(lines, _SIZE) for lines in labels]) * np.where(is_bold, BOLD, 1)
    sizes = np.c_[np.maximum(widths, 2 * radii), 2 * radii + 2 + _LINE * np.array(list(map(len, labels)))]
    centres = _apart(_STEP * _layout(overlap), sizes + _GAP)
    named = [part for part in parts if part]
    centres += (MARGIN, TOP + 14 * (len(named) + 3) // 4 * bool(named)) - (centres - sizes / 2).min(axis=0)
    right, bottom = (centres + sizes / 2).max(axis=0)
    key = (
        f"A disc’s size follows its genes: {counts.min():,} to {counts.max():,}. Lines join a term to its "
        f"{_LINKS} closest, if they share {LEAST_OVERLAP:.0%} of the genes in either. Thicker is more."
    )
    key += " Themes are bold, and their best other terms pale." * with_members
    key += " A term of several lists is drawn once, for its best." * (
        len(parts) > 1 and not found.is_two_sided
    )
    notes = [key, *found.notes(leaders, parts)]
    sheet = Sheet(max(right + MARGIN, 480), bottom + 4, found.title, table.attrs, notes)

    for number, part in enumerate(named):
        x, y = MARGIN + 4 + 112 * (number % 4), TOP - 2 + 14 * (number // 4)
        sheet.discs([x], [y], [4], found.colour_of(part))
        sheet.text(x + 8, y, shortened(found.heading(part), 92, 8), 8)
    discs = centres + np.c_[np.zeros(len(shown)), radii - sizes[:, 1] / 2]
    closest = np.argsort(np.argsort(-overlap, kind="stable")) <= _LINKS  # the term itself among them
    links = np.argwhere(np.triu((closest | closest.T) & (overlap >= LEAST_OVERLAP), 1))
    grades = np.ceil(overlap[tuple(links.T)] * 4)
    for grade in np.unique(grades):
        sheet.lines(discs[links[grades == grade]], tint(GREY, 0.6), 0.45 * grade)
    themes = leaders["term"].tolist()
    for place, row in enumerate(shown.itertuples()):
        own = (
            colour(themes.index(row.theme))
            if found.has_themes and not named
            else found.colour_of(str(row.part))
        )
        (x, y), is_main = discs[place], place < len(leaders)
        sheet.discs([x], [y], [radii[place]], own if is_main else tint(own, 0.45))
        style = {"ha": "center", "weight": "bold" if is_bold[place] else "normal"}
        for number, line in enumerate(labels[place]):
            down, width = y + radii[place] + 2 + _LINE * (number + 0.5), text_width(line, _SIZE)
            sheet.boxes([(x - width / 2, down - _LINE / 2, width, _LINE)], "#ffffffc0")
            sheet.text(x, down, line, _SIZE, INK if is_main else MUTED, **style)
    return sheet.figure


def overlaps(hits: list[list[str]]) -> Floats:
    """The intersection over the union of each two lists of genes."""
    numbers, genes = pd.factorize(np.array([gene for some in hits for gene in some], object))
    held = np.zeros((len(hits), len(genes)), np.float32)
    held[np.repeat(np.arange(len(hits)), list(map(len, hits))), numbers] = 1
    shared = (held @ held.T).astype(float)
    return shared / np.maximum(np.diag(shared)[:, None] + np.diag(shared) - shared, 1)


def _layout(overlap: Floats) -> Floats:
    """Points whose distances follow the paths along links, by stress majorization (Gansner et al. 2004)."""
    count = len(overlap)
    paths = shortest_path(np.where(overlap >= LEAST_OVERLAP, 1.3 - overlap, 0), directed=False)
    wanted = np.minimum(paths, max(1.3, 0.55 * np.sqrt(count))) + np.eye(count)
    weights = (1 - np.eye(count)) / wanted**2
    squares = np.where(np.eye(count), 0, wanted**2)
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    points = np.random.default_rng(0).normal(0, 0.05, (count, 2))
    points[:, :count] += np.linalg.eigh(centred)[1][:, :2] * np.sqrt(count)
    for _ in range(_ROUNDS * (count > 1)):
        offsets = points[:, None] - points
        pushed = points + offsets * (wanted / np.maximum(np.hypot(*offsets.T), 1e-9))[..., None]
        points = (weights[..., None] * pushed).sum(axis=1) / weights.sum(axis=1)[:, None]
    return points * (1, 0.8)


def _apart(wanted: Floats, sizes: Floats) -> Floats:
    """Put each box in turn at the free place that is nearest to the one wanted."""
    centres, turn = wanted.copy(), np.pi * (3 - np.sqrt(5))
    for place in range(1, len(wanted)):
        reach, tried = (sizes[:place] + sizes[place]) / 2, 0
        while True:
            steps = np.arange(tried, tried + 400)
            spiral = (
                wanted[place]
                + 5 * np.sqrt(steps)[:, None] * np.c_[np.cos(turn * steps), np.sin(turn * steps)]
            )
            free = (np.abs(spiral[:, None] - centres[:place]) >= reach).any(axis=2).all(axis=1)
            if free.any():
                centres[place] = spiral[free.argmax()]
                break
            tried += 400
    return centres
