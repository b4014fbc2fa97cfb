"""Tell an annotation format from the content."""

import re
from collections.abc import Mapping

from gokin.errors import InputError
from gokin.loader.annotations.head import GO_ID, Head, is_comment
from gokin.loader.annotations.layout import GAF, GENE2GO, GPAD_1, GPAD_2, INTERPROSCAN, Layout
from gokin.loader.annotations.maps import Found, map_layout
from gokin.loader.tables.grid import Row, filled_width
from gokin.loader.tables.headings import shown

_GO = r"GO[:_] ?\d+"
_CODE = "[A-Z]{2,4}"
# What the cells of a row look like. A file with no version line is of the first format that fits.
_SHAPES: list[tuple[Layout, Mapping[int, str]]] = [
    (GAF, {4: _GO, 6: _CODE, 8: "[PFC]?"}),
    (GPAD_2, {0: ".+:.+", 1: "(NOT|NA)?", 3: _GO, 5: r"ECO:\d+"}),
    (GPAD_1, {3: _GO, 5: r"ECO:\d+"}),
    (GENE2GO, {0: r"\d+", 1: r"\d+", 2: _GO, 3: f"{_CODE}|-", 7: "Function|Process|Component|-"}),
]
_INTERPROSCAN_SHAPE = {1: "[0-9a-f]{32}", 2: r"\d+", 6: r"\d+", 7: r"\d+"}


def detect(head: Head) -> Found:
    """Return the layout, the last line above the data, and notes on what was passed over or chosen."""
    if not head.rows and head.stated("gaf-version|gpad?-version") is None and not head.leading:
        raise InputError("the file is empty", file=head.file)
    if head.stated("gpi-version") is not None:
        cause = (
            "this is a GPI file, which lists genes but has no GO ids; give it with --gpi, beside a GPAD file"
        )
        raise InputError(cause, file=head.file)
    if any(row[0] == "[Term]" for row in head.rows):
        raise InputError("this is an ontology in OBO format, not an annotation file", file=head.file)
    layout = _fixed_layout(head)
    if layout is None:
        return map_layout(head)
    return below_headings(head, layout)


def below_headings(head: Head, layout: Layout) -> Found:
    """Pass over the titles and column names that a fixed layout has gained in a spreadsheet."""
    headings = {}
    for line, row in head.leading.items():
        if not is_comment(row[0]):
            if not _is_heading(row):
                break
            headings[line] = row
    notes = [f"took line {line} as a heading: {shown(row)}" for line, row in headings.items()]
    return Found(layout, max(headings, default=0), notes)


def _fixed_layout(head: Head) -> Layout | None:
    for offset in head.offsets():
        for layout, shape in [*_SHAPES, (INTERPROSCAN, _INTERPROSCAN_SHAPE)]:
            rows = head.annotated if layout.one_term else head.rows
            is_wide = not offset or any(len(row) >= offset + layout.least_width for row in rows)
            if is_wide and _mostly([row[offset:] for row in rows], shape):
                return head.as_saved(layout, offset)
    if head.stated("gaf-version") is not None:
        return GAF
    if (version := head.stated("gpad?-version")) is not None:
        return GPAD_2 if version.startswith("2") else GPAD_1
    if re.search(
        r"(?im)^#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory", head.comments
    ):
        return GENE2GO
    return None


def _mostly(rows: list[Row], shape: Mapping[int, str]) -> bool:
    wide = [row for row in rows if len(row) > max(shape)]
    fitting = sum(all(re.fullmatch(form, row[index], re.I) for index, form in shape.items()) for row in wide)
    return fitting > 0 and 2 * fitting >= len(rows)


def _is_heading(row: Row) -> bool:
    """A title or column names, as opposed to a damaged row, which has numbers in it."""
    if filled_width(row) == 1:
        return " " in row[0] or not re.search(r"\d", row[0])
    numbered = [cell for cell in row if re.search(r"\d{3}", cell) or GO_ID.search(cell)]
    return not numbered
