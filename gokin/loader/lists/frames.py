"""Pairs from a DataFrame."""

from typing import Any

from gokin.loader.lists.pairs import read_pairs
from gokin.loader.tables.names import Known


def pairs_in(frame: Any, known: Known) -> list[tuple[str, str]]:
    return list(zip(*read_pairs(frame, known=known), strict=True))
