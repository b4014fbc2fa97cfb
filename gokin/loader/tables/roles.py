"""The rule for a role's column: the named one, the headed one, the only plausible one, or a question."""

import re
from collections.abc import Collection, Sequence

from gokin.errors import InputError, a_few
from gokin.loader.tables.aliases import Role
from gokin.loader.tables.column_kinds import Known
from gokin.loader.tables.table import Table
from gokin.spelling import spelled

AGREEMENT = 0.9  # the share of rows in which two columns must name the same gene
_NOT_A_LETTER = re.compile(r"[\W_]")


class ChoiceError(InputError):
    """The user has to choose a column or a sheet. `choices` are values for `option`."""

    choices: tuple[str, ...] = ()


def folded(text: str) -> str:
    """Lower case letters and digits only, so that `Gene ID`, `gene_id` and `#GeneID` are one."""
    return _NOT_A_LETTER.sub("", text.lower())


def headed(header: Sequence[str], role: Role) -> list[int]:
    """The columns whose header is one of the role's, best first. `-log10 p` and `-log p` are no p."""
    keys = {index: key for index, key in enumerate(map(folded, header)) if key in role.aliases}
    return sorted(keys, key=lambda index: role.aliases.index(keys[index]))


def given_column(table: Table, named: str | int, option: str | None) -> int:
    """The column that the user named or numbered."""
    text = str(named).strip()
    for header, name in ((table.header, text), ([cell.lower() for cell in table.header], text.lower())):
        if name in header:
            return header.index(name)
    if text.isdecimal() and 1 <= int(text) <= table.width:
        return int(text) - 1
    headers = f"{a_few(filter(None, table.header), 20)} or " if table.header else ""
    cause = f"there is no column {text!r}; choose {headers}a number from 1 to {table.width}"
    raise _choice_error(table, cause, range(table.width), option)


def find_column(table: Table, role: Role, named: str | int | None = None) -> int | None:
    """The column that the user names, or else the one with the best of the role's headers."""
    if named is not None:
        return given_column(table, named, role.option)
    return next(iter(headed(table.header, role)), None)


def require_column(table: Table, role: Role, named: str | int | None, plausible: Collection[int]) -> int:
    """As `find_column`, or else the only plausible column. Otherwise ask."""
    if (found := find_column(table, role, named)) is None and len(plausible) != 1:
        raise question(table, role.what, plausible, role.option)
    return min(plausible) if found is None else found


def agree(table: Table, first: int, second: int, known: Known | None) -> bool:
    """Whether two columns name the same thing where both are known, or else tell the same things apart."""
    if known is None:
        pairs = set(filter(all, zip(table.texts(first), table.texts(second), strict=True)))
        return min(map(len, map(set, zip(*pairs, strict=True))), default=-1) >= AGREEMENT * len(pairs)
    rows = zip(*(map(known, table.texts(index, table.spread)) for index in (first, second)), strict=True)
    same = [one == other for one, other in rows if one and other]
    return bool(same) and sum(same) >= AGREEMENT * len(same)


def agreed(table: Table, columns: list[int], known: Known | None, what: str, option: str) -> list[int]:
    """Several plausible columns are as good as one if they agree. Otherwise ask."""
    if not columns or not all(agree(table, columns[0], other, known) for other in columns[1:]):
        raise question(table, what, columns, option)
    return columns


def question(table: Table, what: str, candidates: Collection[int], option: str | None) -> ChoiceError:
    """Ask which column is meant, with a few cells of each candidate, or of every column if there is none."""
    doubt = "several columns may hold" if candidates else "no column seems to hold"
    columns = sorted(candidates) or range(table.width)
    shown = (
        f"\n  {table.describe(index)}: {a_few((cell[:40] for cell in table.sample(index)), 3)}"
        for index in columns[:12]
    )
    how = f"choose with {spelled(option)}" if option else "give the column a usual header"
    cause = f"{doubt} the {what}; {how}{''.join(shown)}" + ("\n  …" if len(columns) > 12 else "")
    return _choice_error(table, cause, columns, option)


def _choice_error(table: Table, cause: str, columns: Sequence[int], option: str | None) -> ChoiceError:
    error = ChoiceError(cause, file=table.file, option=option)
    error.choices = tuple(map(table.label, columns[:1000]))
    return error
