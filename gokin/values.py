"""How any value reads as text."""

import json
from typing import Any


def cell_text(value: Any) -> str:
    """Lists of names are joined with |, and other nested values become JSON."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple) and all(isinstance(part, str | int) for part in value):
        return "|".join(map(str, value))
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
