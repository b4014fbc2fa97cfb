"""The options that place genes in categories, and that test the categories."""

from typing import Any

from gokin.errors import InputError
from gokin.options.enrichment import CorrectionOptions, DirectionOptions
from gokin.options.methods import CATEGORY_TESTS, MEASURES
from gokin.options.records import Options, option
from gokin.options.tables import CategoryTableOptions
from gokin.spelling import spelled

SLIM, AUTO = "slim", "auto"
# A category's own terms score 1, so the measure must not pass that.
BOUNDED_MEASURES = tuple(name for name, measure in MEASURES.items() if measure.bounded)


def _repeats(default: int, text: str) -> Any:
    return option(default, text, least=2, most=100_000)


class ThresholdOptions(Options):
    measure: str = option("hrss", "A term measure that ends at 1.", choices=BOUNDED_MEASURES)


class PlacementOptions(CategoryTableOptions):
    measure: str = option(
        "hrss", "A term measure that ends at 1, or slim for plain mapping.", choices=(*BOUNDED_MEASURES, SLIM)
    )
    threshold: float | str | None = option(
        None, "The least score for a further category. Default: 0.3 for hrss, or auto.", metavar="X|auto"
    )
    single: bool = option(False, "Keep only each gene's best category, or all that tie for it.")

    def check(self) -> None:
        if self.threshold is None:
            return
        if self.measure == SLIM:
            cause = f"has no meaning with {spelled('measure', SLIM)}, under which every score is 1"
        elif str(self.threshold).lower() != AUTO and not _is_share(self.threshold):
            cause = f"must lie between 0 and 1, or be {AUTO}, not {self.threshold!r}"
        else:
            return
        raise InputError(f"{spelled('threshold')} {cause}", option="threshold")

    @property
    def derives_threshold(self) -> bool:
        if self.threshold is None:
            return self.measure not in ("hrss", SLIM)
        return str(self.threshold).lower() == AUTO


class SeedOptions(Options):
    seed: int = option(0, "The seed of the random numbers.", least=0)


class CategoryTestOptions(SeedOptions, DirectionOptions, CorrectionOptions):
    test: str | None = option(None, "How categories are tested. Default: exact.", choices=CATEGORY_TESTS)
    repeats: int = _repeats(1000, "How many shuffles.")

    @property
    def settings(self) -> dict[str, Any]:
        """The options that have an effect."""
        random = {"repeats": self.repeats, "seed": self.seed} if self.test == "shuffle" else {}
        return {
            "test": self.test or "exact",
            "correction": self.correction,
            "direction": self.direction,
            **random,
        }


class AccuracyOptions(SeedOptions):
    repeats: int = _repeats(100, "How often the random predictor is run.")


def _is_share(value: float | str) -> bool:
    try:
        return 0 <= float(value) <= 1
    except ValueError:
        return False
