"""The methods that options choose between, as a table."""

from typing import TYPE_CHECKING

from gokin.options.methods import (
    CATEGORY_TESTS,
    COMBINATIONS,
    CORRECTIONS,
    INFORMATION,
    MEASURES,
    TERM_TESTS,
)

if TYPE_CHECKING:
    import pandas as pd


def methods() -> "pd.DataFrame":
    """Every method, with the option that chooses it, its range and its citation.

    Returns
    -------
    A DataFrame, with a row for each method.

    Examples
    --------
    >>> gokin.methods().query("name == 'lin'")["citation"].tolist()
    ['Lin 1998']
    """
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
