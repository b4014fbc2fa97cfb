"""A vector or a list as R or Python prints it."""

import re
from dataclasses import replace

from gokin.errors import InputError
from gokin.loader.opening import decoded
from gokin.loader.tables.table import without_decimal_point
from gokin.sources import Upload

_QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
_ITEM = re.compile(rf"{_QUOTED}|\S+")
_VALUE = re.compile(rf"{_QUOTED}|(?<!\w)(?:\d[\d.]*+|NA|nan|None)|\.\.\.")
# Console commands or an assignment, and then the opening bracket.
_OPENING = r"\s*+(?:>.*\n\s*+)*+(?:[\w.]++ *(?:=|<-) *)?(?:c\(|\w++\(\[|[\[({])"
_STARTS_LIKE_ONE = re.compile(rb"(?:\xef\xbb\xbf)?" + _OPENING.encode())
_LITERAL = re.compile(
    rf"{_OPENING}((?:{_VALUE.pattern}|np\.\w+\([^()]*\)|[\s,L])++)[\])}}](?:,\s*dtype=[^()]*)?\)?\s*"
)
_R_LINE = re.compile(r"(?m)^ *\[\d+\] +(\S.*)")
_R_EXTRA = re.compile(r"(?m)^>.*|^(?:\d+ )?Levels: .*(?:\n +\S.*)*")
_PANDAS_EXTRA = re.compile(rb"(?m)^(?:<\w+Array>|(?:Name: .*, )?(?:Length: \d+, )?dtype: .*)\r?$")
_ONLY_IN_PART = "the list was printed only in part; write it to a file instead"


def without_pandas_lines(upload: Upload) -> Upload:
    """Blank the lines that pandas prints around a Series or an array."""
    if b"dtype: " not in upload.content[-200:]:
        return upload
    if b" ..." in upload.content:
        raise InputError(_ONLY_IN_PART, file=upload.name)
    return replace(upload, content=_PANDAS_EXTRA.sub(b"", upload.content))


def printed_names(upload: Upload) -> list[str] | None:
    """The names in `[1] "TP53" "ATM"`, `c("TP53", "ATM")` or `['TP53', 'ATM']`. None for any other text."""
    if not _STARTS_LIKE_ONE.match(upload.content):
        return None
    text = decoded(upload)
    if literal := _LITERAL.fullmatch(text):
        items = _VALUE.findall(literal[1])
    elif "[ reached " in text:  # R's max.print
        items = ["..."]
    elif not _R_EXTRA.sub("", _R_LINE.sub("", text)).strip():
        items = _ITEM.findall(" ".join(_R_LINE.findall(text)))
    else:
        return None
    if "..." in items:
        raise InputError(_ONLY_IN_PART, file=upload.name)
    return [item[1:-1].strip() if item[0] in "\"'" else without_decimal_point(item) for item in items]
