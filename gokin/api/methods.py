"""The records of the methods that options choose between."""

from typing import TYPE_CHECKING

from gokin.options.methods import (
    CATEGORY_TESTS,
    COMBINATIONS,
    CORRECTIONS,
    INFORMATION,
    MEASURES,
    TERM_TESTS,
    Method,
)

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "CATEGORY_TESTS",
    "COMBINATIONS",
    "CORRECTIONS",
    "INFORMATION",
    "MEASURES",
    "TERM_TESTS",
    "Method",
    "methods",
]


def methods() -> "pd.DataFrame":
    """Every method, with the option that chooses it, its range and its citation."""
    import pandas as pd

    options = {
        "ic": INFORMATION,
        "measure": MEASURES,
        "combine": COMBINATIONS,
        "enrich test": TERM_TESTS,
        "categorize test": CATEGORY_TESTS,
        "correction": CORRECTIONS,
    }
    rows = [
        (option, one.name, one.summary, one.range, one.citation)
        for option, some in options.items()
        for one in some.values()
    ]
    return pd.DataFrame(rows, columns=["option", "name", "summary", "range", "citation"])
