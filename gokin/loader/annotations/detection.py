"""Tell an annotation format from the content."""

import re
from collections.abc import Mapping
from dataclasses import replace

from gokin.errors import InputError
from gokin.loader.annotations.codes import NEGATION, RELATION
from gokin.loader.annotations.head import GO_ID, Head, is_comment
from gokin.loader.annotations.layout import (
    BINGO,
    CAFA,
    FUNANNOTATE,
    GAF,
    GENE2GO,
    GFF3,
    GMT,
    GPAD_1,
    GPAD_2,
    INTERPROSCAN,
    PANNZER_ANNO,
    SGD_SLIM,
    Found,
    Layout,
)
from gokin.loader.annotations.maps import Choices, map_layout
from gokin.loader.tables.aliases import TERM
from gokin.loader.tables.grid import Row, filled_width
from gokin.loader.tables.header import shown
from gokin.loader.tables.roles import headed
from gokin.spelling import spelled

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
_GFF_SHAPE = {3: r"\d+", 4: r"\d+", 6: r"[-+.?]", 7: "[012.]", 8: ".*"}
_FUNANNOTATE_SHAPE = {1: "go_(process|function|component)", 2: r".*\|\d{7}\|.*"}
_SGD_SLIM_SHAPE = {2: r"S\d{9}", 3: "[PFC]", 5: _GO}


def detect(head: Head, choices: Choices) -> Found:
    """Return the layout, the last line above the data, and notes on what was passed over or chosen."""
    if not head.rows and head.stated("gaf-version|gpad?-version") is None and not head.leading:
        raise InputError("the file is empty", file=head.file)
    if head.stated("gpi-version") is not None:
        cause = (
            f"this is a GPI file, which lists genes but has no GO ids; give it with {spelled('gpi')} beside "
            f"a GPAD file, or with {spelled('ids')}"
        )
        raise InputError(cause, file=head.file)
    if any(row[0] == "[Term]" for row in head.rows):
        raise InputError("this is an ontology in OBO format, not an annotation file", file=head.file)
    layout = fixed_layout(head)
    is_chosen = any(choice is not None for choice in choices)
    if layout is None or (is_chosen and layout.name == GMT.name):
        return map_layout(head, choices)
    if is_chosen:
        option = "term_column" if choices.column is None else "column"
        cause = f"this is {layout.name}, whose columns are fixed, so {spelled(option)} has no meaning"
        raise InputError(cause, file=head.file, option=option)
    if layout in (BINGO, PANNZER_ANNO):
        return Found(layout, next(iter(head.leading)), [])
    if layout is GFF3 and not any("=" in row[-1] for row in head.rows):
        raise InputError("this is GTF or GFF2; give the genome's annotation as GFF3", file=head.file)
    return (
        below_headings(head, layout)
        if layout.one_term or layout.name == INTERPROSCAN.name
        else Found(layout, 0, [])
    )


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


def fixed_layout(head: Head) -> Layout | None:
    """The format, if it is one whose columns need no finding."""
    first = head.rows[0][0] if head.rows else ""
    if first.startswith("(species="):
        return BINGO
    if first == "qpid" and head.rows[0][1:5] == ("type", "score", "PPV", "id"):
        return PANNZER_ANNO
    if re.match(r"AUTHOR( |$)", first) and any(row[0].startswith("MODEL") for row in head.rows[:5]):
        return CAFA
    if head.comments.startswith("##gff-version") or _mostly(head.rows, _GFF_SHAPE):
        return GFF3
    if any(_mostly([row], _FUNANNOTATE_SHAPE) for row in head.rows):
        return FUNANNOTATE
    if _mostly(head.annotated, _SGD_SLIM_SHAPE):
        return SGD_SLIM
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
    return _gmt_layout(head)


def _gmt_layout(head: Head) -> Layout | None:
    """Each row has a term of its own, a description, and as many genes as there are."""
    rows = head.annotated
    if re.search(r"(?i)\.gmt(\.gz)?$", head.file) and any(len(row) > 2 for row in rows):
        return GMT
    terms = [row[0] for row in rows]
    is_by_term = len(set(terms)) == len(terms) and all(map(GO_ID.search, terms))
    has_header = any(
        filled_width(row) > 1 and not is_comment(row[0]) and headed(row, TERM)
        for row in head.leading.values()
    )
    widths = set(map(filled_width, rows))
    if not is_by_term or has_header or max(widths, default=0) < 3:
        return None
    seconds = [row[1] for row in rows if len(row) > 1]
    if not any(seconds):
        return GMT
    if len(widths) == 1 or any(
        re.fullmatch(f"{RELATION}|{NEGATION}|IEA|IDA", cell) for row in rows for cell in row[2:4]
    ):
        return None
    are_names = len(set(seconds)) > 1 and all(
        re.fullmatch(r"[^\s/]+", cell) and not GO_ID.search(cell) for cell in seconds
    )
    return replace(GMT, gene=1, terms=(0,)) if are_names else GMT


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
