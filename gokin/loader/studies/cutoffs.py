"""Cut a table's rows into lists of hits, by their groups, p-values and effects."""

from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, numbers_of
from gokin.analytics.enrichment.p_values import adjusted
from gokin.loader.studies.statistics import LEAST_STUDY_ROWS, Statistics, is_logarithm_of_p
from gokin.notices import log
from gokin.options.studies import MARKERS, STUDY, StudyOptions
from gokin.options.themes import SIGNIFICANT
from gokin.spelling import spelled

_SIDES = ("up", "down")


def _as_p(column: str) -> str:
    return f"the p-value behind {column}" if is_logarithm_of_p(column) else column


class Cutoffs:
    """`lists` applies the cut-offs, and notes each one in `rules` and in `settings`."""

    def __init__(self, found: Statistics, options: StudyOptions, kind: str) -> None:
        self._found, self._options, self._kind = found, options, kind
        self.rules: list[str] = []
        self.settings: dict[str, Any] = {}
        self.divided_by: list[str] = []  # what tells the lists apart
        self.tested: Array | None = None  # the rows that have a p-value, if no tested gene is missing
        self._groups, self._group_of = self._read_groups()

    def lists(self) -> tuple[list[str], Sets]:
        """The lists' names, and each one's rows. Chosen rows come best first."""
        options, chosen = self._options, self._group_of >= 0
        has_cutoff = self._kind in (STUDY, MARKERS)
        if not has_cutoff and not options.selecting:
            return self._groups, self._by_group(chosen)
        self.settings |= self._found.settings
        significant = self._significant() if has_cutoff or options.hit_p is not None else {}
        if options.min_effect is not None:
            self._note(f"|{self._needed('effect_column', 'min_effect')}| ≥", "min_effect", options.min_effect)
            chosen &= np.abs(self._effect) >= options.min_effect
        sides = self._by_sign({side: significant.get(side, True) & chosen for side in _SIDES})
        first, *more = map(self._by_group, sides.values())
        by_side = sum(more, first)
        rows = self._best_first(by_side.take(np.arange(len(by_side)).reshape(len(sides), -1).T.ravel()))
        if (most := options.top_genes) is not None:
            self._note("a rank in their list ≤", "top_genes", most)
            rows = rows.where(np.arange(len(rows.members)) - rows.starts[rows.owners] < most)
        return [f"{group} {side}".strip() for group in self._groups for side in sides], rows

    def _read_groups(self) -> tuple[list[str], Array]:
        """The groups in the order first met, and each row's. A row without one has -1."""
        found = self._found
        if found.groups is None:
            return [""], np.zeros(len(found.table), np.int64)
        column = self.settings["group_column"] = found.settings["group_column"]
        self.divided_by.append(f"column {column}" if column.isdecimal() else column)
        if not (names := list(filter(None, dict.fromkeys(found.groups)))):
            found.table.require_rows()
            raise found.table.error(f"no row has a group in column {column}", option="group_column")
        group_of = numbers_of(found.groups, {name: number for number, name in enumerate(names)})
        self._leave_out(group_of < 0, "rows have no group", "without_a_group")
        return names, group_of

    def _by_group(self, chosen: Array) -> Sets:
        rows = np.flatnonzero(chosen & (self._group_of >= 0))
        return Sets.of_pairs(self._group_of[rows], rows, len(self._groups))

    def _leave_out(self, marked: Array, why: str, setting: str) -> None:
        if len(rows := np.flatnonzero(marked)):
            table, self.settings[setting] = self._found.table, len(rows)
            log.warning(f"{table.file}: {len(rows):,} {why}, and are in no list: line {table.lines_of(rows)}")

    def _note(self, words: str, setting: str, value: float) -> None:
        self.rules.append(f"{words} {value:g}")
        self.settings[setting] = value

    def _needed(self, column: str, by: str) -> str:
        """The name of a column that an option cannot do without."""
        if column not in self.settings:
            what = "effects" if column == "effect_column" else "p-values"
            raise self._found.table.error(
                f"{spelled(by)} needs a column of {what}; name it with {spelled(column)}", option=column
            )
        return self.settings[column]

    @property
    def _effect(self) -> Array:
        effect = self._found.effect
        return np.full(len(self._group_of), np.nan) if effect is None else effect

    def _significant(self) -> dict[str, Array]:
        """The rows that pass the p-value cut-off, as a hit in each direction."""
        found, options = self._found, self._options
        if found.adjusted is not None and options.adjust:
            words, values, place = _as_p(self.settings["p_adjusted_column"]), found.adjusted, 1
        else:
            words = _as_p(self._needed("p_column", "hit_p" if options.adjust else "adjust"))
            values, place = np.asarray(found.p), 0
            # A filtered table's p-values cannot be adjusted, as the other tests are missing.
            if options.adjust and (found.is_whole or self._kind == STUDY):
                words, values = f"{words}, adjusted by Benjamini–Hochberg,", self._adjusted(values)
                self.settings["hit_correction"] = "bh"
            else:
                words, self.settings["hit_correction"] = f"unadjusted {words}", "none"
        cutoff = SIGNIFICANT if options.hit_p is None else options.hit_p
        self._note(f"{words} ≤", "hit_p", cutoff)
        if self._kind == STUDY or self._has_whole_groups:
            self.tested = np.flatnonzero(~np.isnan(values))
        return {side: (found.sides[side][place] if found.sides else values) <= cutoff for side in _SIDES}

    @property
    def _has_whole_groups(self) -> bool:
        """Whether each group has every tested gene, as scanpy gives them. Only raw p-values can tell."""
        found = self._found
        if self._kind != MARKERS or found.p is None or not found.is_whole:
            return False
        return bool(self._by_group(~np.isnan(found.p)).sizes.min() >= LEAST_STUDY_ROWS)

    def _adjusted(self, raw: Array) -> Array:
        out, groups = np.full(len(raw), np.nan), self._by_group(~np.isnan(raw))
        for rows in map(groups.__getitem__, range(len(groups))):
            out[rows] = adjusted(raw[rows], "bh")
        return out

    def _by_sign(self, significant: dict[str, Array]) -> dict[str, Array]:
        """The hits, under the word that their list's name ends in."""
        found, wanted, is_study = self._found, self._options.markers, self._kind == STUDY
        either = significant["up"] | significant["down"]
        is_signed = self._kind in (STUDY, MARKERS) and found.sign is not None
        if wanted == "both" or (wanted is None and not is_signed):
            return {"hits" if is_study else "": either}
        if found.sides:
            effect, signed = "selection", significant
        else:
            effect = self._needed("effect_column", "markers")
            signed = {"up": either & (self._effect > 0), "down": either & (self._effect < 0)}
        if wanted is not None:
            side = "up" if wanted == "positive" else "down"
            self._note_sign(wanted, effect)
            lists, is_judged = {side if is_study else "": signed[side]}, either
        elif is_study:
            self.divided_by.append("pos and neg" if found.sides else f"the sign of {effect}")
            lists, is_judged = signed, either
        else:
            sign = np.asarray(found.sign)
            has_both = (self._by_group(sign > 0).sizes > 0) & (self._by_group(sign < 0).sizes > 0)
            if has_both.any():
                self._note_sign("positive", effect + ("" if has_both.all() else " in groups with both signs"))
            is_judged = either & has_both[self._group_of]
            lists = {"": np.where(is_judged, signed["up"], either)}
        unsigned = is_judged & ~signed["up"] & ~signed["down"]
        self._leave_out(unsigned, f"hits have no sign in {effect}", "without_a_sign")
        return lists

    def _note_sign(self, sign: str, effect: str) -> None:
        self.rules.append(f"a {sign} {effect}")
        self.settings["markers"] = sign

    def _best_first(self, lists: Sets) -> Sets:
        """Order each list by the least p, then the greatest effect, and then as in the table."""
        found, rows = self._found, lists.members
        keys = [-np.abs(self._effect), *(one for one in (found.adjusted, found.p) if one is not None)]
        return Sets(lists.starts, rows[np.lexsort([*(key[rows] for key in keys), lists.owners])])
