"""The score that a table gives each of its rows, to rank genes by."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.loader.studies.statistics import Statistics, read_statistics, without_flagged
from gokin.loader.tables.aliases import P_ADJUSTED, SCORE, P
from gokin.loader.tables.roles import ChoiceError, given_column, headed, question
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.ranking import RankingOptions
from gokin.spelling import spelled


@dataclass(frozen=True, eq=False)
class RowScores:
    scores: Array  # finite, or NaN
    groups: list[str] | None
    settings: dict[str, Any]  # `ranked_by` says in words what the scores are


def read_scores(
    table: Table, names: list[str], name_columns: list[int], options: RankingOptions
) -> RowScores:
    """The table has no flagged rows, and `names` are its rows' genes."""
    others = [index for index in range(table.width) if index not in name_columns]
    numeric = [index for index in others if table.is_numeric(index) and not table.is_counter(index)]
    found = _statistics(table, numeric, options)
    has_p = found.p is not None or found.adjusted is not None
    if has_p and not found.is_whole and not options.unfiltered:
        raise table.error(
            "hardly any p-value is above 0.5, so this table was filtered and is no ranking of all the genes "
            f"that were tested. `gokin enrich` tests its hits; {spelled('unfiltered', True)} ranks it anyway",
            option="unfiltered",
        )
    scores, settings = _scores(found, numeric, options)
    groups = found.groups
    if groups is not None and options.group_column is None and 4 * len(set(names)) > 3 * len(names):
        groups = None  # the column labels genes, and does not repeat them
    if groups is not None:
        settings["group_column"] = found.settings["group_column"]
    return RowScores(_finite(table, scores), groups, settings)


def _statistics(table: Table, numeric: list[int], options: RankingOptions) -> Statistics:
    if table.width == 2 and numeric and _is_p(table, numeric[0]) and not _holds_p(table, numeric[0]):
        return Statistics(table)  # a Series keeps its name through -log10
    try:
        return read_statistics(table, options)
    except ChoiceError:
        chosen = options.p_column, options.effect_column, options.group_column
        if options.rank_column is None or any(one is not None for one in chosen):
            raise
        return Statistics(without_flagged(table))  # of several contrasts, the user named one's scores


def _is_p(table: Table, index: int) -> bool:
    return index in headed(table.header, P) + headed(table.header, P_ADJUSTED)


def _holds_p(table: Table, index: int) -> bool:
    values = table.floats(index)
    return not ((values < 0) | (values > 1)).any()


def _scores(found: Statistics, numeric: list[int], options: RankingOptions) -> tuple[Array, dict[str, Any]]:
    table = found.table

    def column(index: int) -> tuple[Array, dict[str, Any]]:
        if _is_p(table, index) and _holds_p(table, index):
            return _signed_log(found, table.floats(index), "p_column", table.label(index))
        by = table.name(index) or f"column {index + 1}"
        return table.floats(index), {"ranked_by": by, "rank_column": table.label(index)}

    if options.rank_column is not None:
        return column(given_column(table, options.rank_column, "rank_column"))
    statistics = [index for index in headed(table.header, SCORE) if index in numeric]
    if options.p_column is None and options.effect_column is None:
        for index in statistics:
            if _is_signed(table.floats(index), found.sign):
                return column(index)
    key, p_values = ("p_adjusted_column", found.adjusted) if found.p is None else ("p_column", found.p)
    if p_values is not None and (found.sign is not None or not statistics or options.p_column is not None):
        return _signed_log(found, p_values, key, found.settings[key])
    if found.effect is not None:
        name = found.settings["effect_column"]
        return found.effect, {"ranked_by": name, "effect_column": name}
    if len(statistics or numeric) == 1:
        return column((statistics or numeric)[0])
    if not numeric:
        raise table.error(
            "there are no scores to rank by. `gokin enrich` tests a plain list", option="rank_column"
        )
    raise question(table, "scores to rank by", statistics or numeric, "rank_column")


def _is_signed(values: Array, effect_signs: Array | None) -> bool:
    """A likelihood ratio has no sign, though rounding makes a few of them negative."""
    positive, negative = int((values > 0).sum()), int((values < 0).sum())
    if effect_signs is None:
        return 100 * min(positive, negative) > len(values)
    return negative > 0 and 11 * int((values * effect_signs < 0).sum()) < positive + negative


def _signed_log(found: Statistics, p_values: Array, key: str, name: str) -> tuple[Array, dict[str, Any]]:
    scores = -np.log10(np.maximum(p_values, p_values.min(initial=1, where=p_values > 0)))
    if found.sign is None:
        log.warning(f"{found.table.file}: there is no effect, so the ranking does not tell up from down.")
        return scores, {"ranked_by": f"-log10 {name}", key: name}
    if found.sides:
        return scores * found.sign, {"ranked_by": f"signed -log10 of the smaller of {name}", key: name}
    effect = found.settings["effect_column"]
    by = f"-log10 {name} with the sign of {effect}"
    return scores * found.sign, {"ranked_by": by, key: name, "effect_column": effect}


def _finite(table: Table, scores: Array) -> Array:
    if not len(infinite := np.flatnonzero(np.isinf(scores))):
        return scores
    greatest = np.abs(scores).max(initial=0, where=np.isfinite(scores)) or 1.0
    log.warning(
        f"{table.file}: {len(infinite):,} infinite scores are taken as ±{greatest:g}, the greatest finite "
        f"one, on line {table.lines_of(infinite)}"
    )
    return scores.clip(-greatest, greatest)
