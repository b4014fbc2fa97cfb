"""The report as one HTML file, with its pictures, style and script inside."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from gokin.options import methods
from gokin.options.themes import SIGNIFICANT
from gokin.output.cells import FORMULA, needs_quotes
from gokin.report.command import file_name
from gokin.report.contents import Contents, cluster_table, names_by_status, theme_table, themes_by_part
from gokin.report.figures.drawing import encoded
from gokin.report.figures.kinds import picture_of
from gokin.report.figures.rows import p_text
from gokin.report.tables import table_data
from gokin.vocabulary import ASPECTS

_TEMPLATES = Path(__file__).with_name("templates")
_PIXELS_AN_INCH = 112


def render(contents: Contents) -> str:
    return _environment().get_template("report.html").render(report=contents, about=contents.about)


@cache
def stylesheet() -> str:
    return (_TEMPLATES / "report.css").read_text(encoding="utf-8")


@cache
def script() -> str:
    """Makes tables sort, search and download. Its downloads follow the same rules as gokin's own files."""
    rules = {"FORMULA": FORMULA, "NEEDS_QUOTES": needs_quotes(",")}
    constants = "".join(f"const {name} = new RegExp({json.dumps(rule)});\n" for name, rule in rules.items())
    return constants + (_TEMPLATES / "tables.js").read_text(encoding="utf-8")


def _image(result: Any, kind: str, top: int | None) -> dict[str, Any]:
    """In an img element, an SVG can run no script and fetch nothing."""
    figure = picture_of(result, kind, top)
    width, height = (round(inches * _PIXELS_AN_INCH) for inches in figure.get_size_inches())
    source = f"data:image/svg+xml;base64,{base64.b64encode(encoded(figure, 'svg')).decode()}"
    return {"source": source, "width": width, "height": height}


def _column_names(labels: str) -> str:
    """Names may come from several columns, and a column without a heading goes by its number."""
    first, *others = (f"column {one}" if one.isdigit() else f"“{one}”" for one in labels.split(", "))
    return f"{first} (or else {' or '.join(others)})" if others else first


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    functions = (cluster_table, names_by_status, theme_table, themes_by_part, table_data)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(
        {function.__name__: function for function in functions},
        image=_image,
        methods=methods,
        ASPECTS=ASPECTS,
        SIGNIFICANT=SIGNIFICANT,
        stylesheet=stylesheet(),
        script=script(),
        script_hash=base64.b64encode(hashlib.sha256(script().encode()).digest()).decode(),
    )
    environment.filters.update(
        p=p_text,
        number="{:,}".format,
        counted=lambda count, one, many=None: f"{count:,} {one if count == 1 else many or one + 's'}",
        rows=lambda table: table.to_dict("records"),
        file_name=file_name,
        column_names=_column_names,
    )
    return environment
