"""The methods that options choose between, as a table."""

lazy import pandas as pd

from gokin.options.methods import BY_OPTION


def methods() -> pd.DataFrame:
    """Every method, with the option that chooses it, its range and its citation.

    Returns
    -------
    A DataFrame, with a row for each method.

    Examples
    --------
    >>> gokin.methods().query("name == 'lin'")["citation"].tolist()
    ['Lin 1998']
    """
    rows = [
        (option, one.name, one.summary, one.range, one.citation)
        for option, some in BY_OPTION.items()
        for one in some.values()
    ]
    return pd.DataFrame(rows, columns=["option", "name", "summary", "range", "citation"])
