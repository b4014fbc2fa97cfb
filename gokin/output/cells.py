"""Keeps a text whole and inert in a cell of TSV or CSV."""

import re

# A spreadsheet runs a cell that starts like this. A leading apostrophe keeps it text.
FORMULA = r"^\s*[=+@-][\s\S]"
_FORMULA = re.compile(FORMULA)
_FORMULA_START = re.compile(r"\0[\s=+@-]")


def _quoted(separator: str) -> str:
    # Where commas separate decimals, spreadsheets split CSV at semicolons.
    return '"\r\n\t,;' if separator == "," else '"\r\n\t'


def needs_quotes(separator: str) -> str:
    return f"[{_quoted(separator)}]"


def delimited_cell(text: str, separator: str) -> str:
    if _FORMULA.match(text):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if re.search(needs_quotes(separator), text) else text


def delimited_cells(texts: list[str], separator: str) -> list[str]:
    """Apply `delimited_cell` to a column, of which it seldom changes any."""
    joined = "\0" + "\0".join(texts)
    if any(letter in joined for letter in _quoted(separator)) or _FORMULA_START.search(joined):
        return [delimited_cell(text, separator) for text in texts]
    return texts
