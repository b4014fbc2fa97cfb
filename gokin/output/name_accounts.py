"""What became of each name of a list, as a notice and as a table."""

import logging
from collections import Counter
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, DatasetArrays, are_first, looked_up
from gokin.analytics.matched_names import IN_SETS, NO_TERMS, OK, REPEAT, Selection
from gokin.analytics.resolver import AMBIGUOUS, IGNORING_CASE
from gokin.errors import a_few
from gokin.notices import log


def announce(selection: Selection, typed: int, what: str, aspects: tuple[str, ...]) -> None:
    names, how, ways = selection.names, selection.how, selection.ways
    repeats = f"; {typed - len(names):,} repeated names count once" if typed > len(names) else ""
    matched = ", ".join(f"{count:,} by {way}" for way, count in ways.items())
    lines = [f"{what}: {ways.total():,} of {len(names):,} matched{f' ({matched})' * bool(ways)}{repeats}."]
    shared = [
        f"{names[place]} ({between.replace('|', ', ')})"
        for place, between in selection.candidates.items()
        if how[place] != AMBIGUOUS
    ]
    if shared:
        lines.append(f"{len(shared):,} taken as the product with the most terms: {a_few(shared, 3)}")
    wording = {
        NO_TERMS: f"without terms in {' or '.join(aspects)}",
        REPEAT: f"naming an earlier {selection.kind} again, which counts once",
    }
    problems = _problems(selection)
    lines += [f"{count:,} {wording.get(one, one)}: {some}" for one, (count, some) in problems.items()]
    log.log(logging.WARNING if problems else logging.INFO, "\n  ".join(lines), extra={"is_account": True})


def _problems(selection: Selection) -> dict[str, tuple[int, str]]:
    """For each status that is a problem, how many names have it, and a few of them."""
    if len(selection.counted) == len(selection.names):
        return {}
    status, problems = selection.status, {}
    for problem, count in Counter(status).items():
        if problem not in (OK, IN_SETS):
            places = (place for place, one in enumerate(status) if one == problem)
            problems[problem] = count, a_few(_with_candidates(selection, place) for place in places)
    return problems


def _with_candidates(selection: Selection, place: int) -> str:
    is_open = selection.how[place] == AMBIGUOUS
    return selection.names[place] + (
        f" ({selection.candidates[place].replace('|', ' or ')})" if is_open else ""
    )


def case_note(selection: Selection, dataset: str) -> str | None:
    changed = sum(count for way, count in selection.ways.items() if IGNORING_CASE in way)
    if 2 * changed <= selection.ways.total():
        return None
    return (
        f"{changed:,} of {selection.ways.total():,} matches needed another letter case, so the list may be "
        f"from another species than that of dataset {dataset}."
    )


def account_columns(selection: Selection, dataset: DatasetArrays, term_counts: Array) -> dict[str, Any]:
    numbers = selection.numbers
    return {
        "gene": selection.names,
        "status": selection.status,
        **dataset.columns(numbers),
        "matched_by": [
            how if number >= 0 else "" for how, number in zip(selection.how, numbers.tolist(), strict=True)
        ],
        "terms": np.r_[term_counts, 0][numbers],
        "candidates": [selection.candidates.get(place, "") for place in range(len(numbers))],
    }


def for_every_row(account: dict[str, Any], places: Array) -> dict[str, Any]:
    """From a row for each different name, to one for each row of a table, whose names have these places."""
    spread = {
        name: looked_up(one, places) if isinstance(one, list) else np.r_[one, 0][places]
        for name, one in account.items()
    }
    status = np.array(spread["status"], object)
    status[~are_first(places) & (status == OK)] = REPEAT
    status[places < 0] = "no name"
    return spread | {"status": status.tolist()}


def gene_texts(
    selection: Selection, dataset: DatasetArrays, *, repeats_count: bool = True
) -> dict[str, list[str]]:
    status = selection.status_by_name if repeats_count else selection.status
    return {"gene": selection.names, **dataset.columns(selection.numbers), "status": status}
