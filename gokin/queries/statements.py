"""Finds named Cypher statements.

`cypher/NAME.cypher` serves both engines, unless `cypher/ENGINE/NAME.cypher` exists. Cypher cannot
take a label or a relationship type as a parameter, so `<<name>>` marks the place of one.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("cypher")
_PLACE = re.compile(r"<<(\w+)>>")
_NAMES = re.compile(r"[A-Za-z_]+(\|[A-Za-z_]+)*")


@cache
def _text(engine: str, name: str) -> str:
    own = _FOLDER / engine / f"{name}.cypher"
    text = (own if own.exists() else _FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    # In Cypher a path uses no relationship twice. Ladybug needs telling, or it goes round a cycle for ever.
    return re.sub(r"\*(?=\d\.\.)", "* TRAIL ", text) if engine == "embedded" else text


def statement(engine: str, name: str, values: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return a statement's text with its labels and types filled in, and the remaining parameters."""
    text = _text(engine, name)
    places = set(_PLACE.findall(text))
    for place in places:
        if not _NAMES.fullmatch(values[place]):
            raise ValueError(f"{values[place]!r} is not a label or a list of relationship types")
    parameters = {key: value for key, value in values.items() if key not in places}
    return _PLACE.sub(lambda match: values[match[1]], text), parameters
