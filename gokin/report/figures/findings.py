"""The result of `enrich`, `gsea` or `summarize`, in the one form that their pictures need."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.analytics.enrichment.themes import LARGEST_THEME
from gokin.options.themes import SIGNIFICANT
from gokin.report.figures.sheet import ACCENT, MARGIN, MUTED, TOP, WARM, Sheet, colour
from gokin.vocabulary import ASPECTS

UP, DOWN = "up", "down"
_HITS = ("symbols", "leading_edge_symbols", "genes", "leading_edge")  # the first that a table has is shown


@dataclass(frozen=True, eq=False)
class Findings:
    """A table's rows fall into parts: its lists, or else up and down in a ranking, or else its aspects."""

    table: pd.DataFrame

    @property
    def attrs(self) -> dict[Any, Any]:
        return self.table.attrs

    @property
    def is_ranked(self) -> bool:
        return "nes" in self.table

    @property
    def has_themes(self) -> bool:
        return "representative" in self.table

    @property
    def has_hits(self) -> bool:
        return any(column in self.table for column in _HITS)

    @cached_property
    def p_name(self) -> str:
        """Another tool's table may have raw p-values only."""
        return "adjusted p" if "p_adjusted" in self.table and self.table["p_adjusted"].notna().all() else "p"

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The table, best first in each part, with `part`, `p`, `strength`, `sign`, `hits` and `theme`."""
        table = self.table.copy(deep=False).reset_index(drop=True)
        table.attrs = {}  # pandas would copy them at every step
        if self.is_ranked:
            down = (table["nes"] < 0).to_numpy()
        else:
            down = (table["list"] == DOWN).to_numpy() if "list" in table else np.zeros(len(table), bool)
        p = table["p_value" if self.p_name == "p" else "p_adjusted"].astype(float)
        rows = table.assign(
            part=self._parts_of(table, down),
            p=p,
            strength=-np.log10(np.maximum(p.fillna(1), 1e-300)),
            sign=np.where(down, -1, 1),
            hits=next((table[column].fillna("") for column in _HITS if column in table), ""),
            theme=table["representative" if self.has_themes else "term"],
        )
        return rows if self.has_themes else rows.sort_values("p_value", kind="stable")

    def _parts_of(self, table: pd.DataFrame, down: Any) -> Any:
        if "list" in table:
            return table["list"].astype(str)
        if self.is_ranked:
            return np.where(down, DOWN, UP)
        if "study_count" not in table and "aspect" in table and table["aspect"].nunique() > 1:
            return table["aspect"].replace(dict(ASPECTS)).str.replace("_", " ")
        return ""

    @cached_property
    def parts(self) -> list[str]:
        """In the table's order, but with up before down."""
        found = list(self.rows.sort_index()["part"].unique())
        return [part for part in (UP, DOWN) if part in found] if set(found) <= {UP, DOWN} else found

    @property
    def is_two_sided(self) -> bool:
        return set(self.parts) <= {UP, DOWN}

    @cached_property
    def leaders(self) -> pd.DataFrame:
        """Each theme's own row or, in a table without themes, every row. `others` counts a theme's rest."""
        sizes = self.rows.groupby(["part", "theme"])["term"].transform("size")
        return self.rows.assign(others=sizes - 1)[self.rows["term"] == self.rows["theme"]]

    def best_parts(self, most: int) -> list[str]:
        """The parts with the strongest terms, in their own order."""
        strongest = self.rows.groupby("part", sort=False)["strength"].max().nlargest(most).index
        return [part for part in self.parts if part in strongest]

    def best(self, top: int, parts: list[str]) -> pd.DataFrame:
        """The first `top` leaders of each of the parts, part by part."""
        leaders = self.leaders
        return pd.concat([leaders[leaders["part"] == part].head(top) for part in parts])

    def members(self, leader: Any) -> pd.DataFrame:
        """The other rows of a leader's theme, best first. Those too vague to be themes are a last resort."""
        rows = self.rows
        own = (rows["part"] == leader.part) & (rows["theme"] == leader.term) & (rows["term"] != leader.term)
        if "background_count" in rows:
            specific = own & (rows["background_count"] <= LARGEST_THEME)
            own = specific if specific.any() else own
        return rows[own].sort_values("strength", ascending=False, kind="stable")

    def heading(self, part: str) -> str:
        return part.capitalize() if self.is_two_sided else f"Group {part}" if part.isdigit() else part

    def colour_of(self, part: str) -> str:
        if self.is_two_sided:
            return WARM if part == UP else ACCENT
        return colour(self.parts.index(part))

    @property
    def noun(self) -> str:
        return "gene set" if self.attrs.get("sets") else "GO term"

    @property
    def unit(self) -> str:
        """What a leader is."""
        return "theme" if self.has_themes else self.noun

    @property
    def title(self) -> str:
        if self.is_ranked:
            return f"Ranked enrichment of {self.noun}s"
        if "study_count" not in self.table:
            return "Themes of the table’s terms"
        return f"{self.attrs.get('direction', 'enriched').capitalize()} {self.noun}s"

    def notes(self, shown: pd.DataFrame, parts: list[str]) -> list[str]:
        """What a picture of these leaders leaves out."""
        notes = []
        if len(shown) < len(self.leaders):
            notes.append(f"The best {len(shown):,} of {len(self.leaders):,} {self.unit}s are shown.")
        if self.has_themes and len(self.leaders) < len(self.rows):
            notes.append(f"The themes stand for {len(self.rows):,} {self.noun}s.")
        if len(parts) < len(self.parts):
            notes.append(f"Of {len(self.parts):,} lists, the {len(parts)} with the best terms are shown.")
        return [" ".join(notes)] if notes else []

    def blank(self) -> Figure:
        sheet = Sheet(0, TOP + 30, self.title, self.attrs)
        sheet.text(MARGIN, TOP + 10, "No term passed the test.", size=10, color=MUTED)
        return sheet.figure


def hits_of(row: Any) -> list[str]:
    return row.hits.split("|") if row.hits else []


def is_significant(rows: pd.DataFrame) -> Any:
    return (rows["p"] <= SIGNIFICANT).to_numpy()
