"""The options of over-representation, and those that it shares with other tests of gene sets."""

from typing import Any

from gokin.errors import InputError
from gokin.options.methods import CORRECTIONS, TERM_TESTS
from gokin.options.records import Options, option
from gokin.options.themes import SIGNIFICANT, ThemeOptions
from gokin.spelling import spelled


class CorrectionOptions(Options):
    correction: str = option("bh", "The correction for many tests.", choices=CORRECTIONS, label="Correction")


class DirectionOptions(Options):
    direction: str = option(
        "enriched", "Look for more hits than expected, or fewer.", choices=("enriched", "depleted")
    )

    @property
    def depleted(self) -> bool:
        return self.direction == "depleted"


class SizeOptions(Options):
    min_genes: int = option(5, "Take terms with at least this many background genes.", least=1)
    max_genes: int | None = option(None, "Take terms with at most this many background genes.", least=1)

    def check(self) -> None:
        super().check()
        if self.max_genes is not None and self.min_genes > self.max_genes:
            raise InputError(
                f"{spelled('min_genes', self.min_genes)} is more than {spelled('max_genes', self.max_genes)}",
                option="min_genes",
            )


class SetOptions(Options):
    sets: Any = option(
        None, "Test the gene sets of this GMT file, and not GO terms.", metavar="FILE.gmt", label="Gene sets"
    )


class ShownOptions(ThemeOptions):
    max_p: float | None = option(
        None, "Keep only terms with an adjusted p up to this.", metavar="P", least=0, most=1
    )

    @property
    def cutoff(self) -> float | None:
        """The greatest adjusted p that is shown."""
        return SIGNIFICANT if self.reducing and self.max_p is None else self.max_p


class TermTestOptions(SizeOptions, DirectionOptions, CorrectionOptions):
    test: str = option("hypergeometric", "How terms are tested.", choices=TERM_TESTS)


class EnrichmentOptions(ShownOptions, TermTestOptions, SetOptions):
    def check(self) -> None:
        super().check()
        if self.sets is not None and self.test != "hypergeometric":
            raise InputError(
                f"{spelled('test', self.test)} follows the GO graph, which {spelled('sets')} does not have",
                option="test",
            )


class ExportOptions(SizeOptions):
    min_genes: int = option(1, "Take terms with at least this many genes.", least=1)
    max_genes: int | None = option(None, "Take terms with at most this many genes.", least=1)
    names: str = option("symbols", "How genes are named.", choices=("symbols", "ids"))
