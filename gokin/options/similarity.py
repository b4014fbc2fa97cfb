"""The options that choose a similarity. None stands for a default that depends on the other options."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, ClassVar

from gokin.errors import InputError, choose
from gokin.options.methods import COMBINATIONS, MEASURES
from gokin.options.records import Options, option
from gokin.options.tables import Items
from gokin.spelling import spelled
from gokin.vocabulary import ASPECTS, words

# The combinations that match one gene's terms with the other's.
TERM_MATCHINGS = tuple(
    name for name, method in COMBINATIONS.items() if method.uses_measure and name != "prototypes"
)


class TermScoring(Options):
    """How two terms are compared. An option that would have no effect is refused."""

    measure: str | None = option(
        None, "How terms are compared. Default: lin, or jiang for prototypes.", choices=MEASURES
    )
    alpha: float | None = option(None, "FuSSiMeg's weight of depth. Default: 0.5.", least=0, most=10)
    beta: float | None = option(None, "FuSSiMeg's damping of density. Default: 0.5.", least=0, most=1)

    def check(self) -> None:
        if self.measure != "fussimeg":
            self._refuse(["alpha", "beta"], f"without {spelled('measure', 'fussimeg')}")

    def _refuse(self, names: Iterable[str], reason: str) -> None:
        defaults = {one.name: one.default for one in fields(self)}
        for name in names:
            if (value := getattr(self, name)) is not None and value is not defaults[name]:
                raise InputError(f"{spelled(name)} has no meaning {reason}", option=name)

    @property
    def method(self) -> str:
        """The term measure, or a combination that needs none."""
        return self.measure or "lin"

    @property
    def uses_ic(self) -> bool:
        return (MEASURES | COMBINATIONS)[self.method].uses_ic

    @property
    def bounded(self) -> bool:
        """Whether no score lies far above 1."""
        return MEASURES[self.method].bounded

    @property
    def fussimeg_weights(self) -> tuple[float, float]:
        return 0.5 if self.alpha is None else self.alpha, 0.5 if self.beta is None else self.beta

    def settings(self) -> dict[str, Any]:
        """The options that have an effect, with their defaults filled in."""
        settings: dict[str, Any] = {"measure": self.method if self.method in MEASURES else None}
        if self.measure == "fussimeg":
            settings["alpha"], settings["beta"] = self.fussimeg_weights
        return settings


class GeneScoring(TermScoring):
    """How two genes, or two gene sets, are compared."""

    combine: str | None = option(
        None, "How term scores become a gene score. Default: bma.", choices=COMBINATIONS
    )
    normalize: bool | None = option(None, "Divide by the genes' scores with themselves. On for optimal.")
    weights: Mapping[str, float] | str | None = option(
        None, "Further weights of the aspects. Default: equal.", metavar="BP=2,MF=1"
    )
    sum_aspects: bool = option(False, "Add the aspects' scores, instead of taking their weighted mean.")
    prototypes: Items | None = option(
        None, "Prototype genes. Default: the 250 with the most terms.", metavar="LIST"
    )
    prototype_combine: str | None = option(
        None, "How a gene is compared with a prototype. Default: max.", choices=TERM_MATCHINGS
    )
    fit: str | None = option(
        None, "What the prototypes' PCA is fitted on. Default: dataset.", choices=("dataset", "query")
    )

    _DEFAULT_COMBINATION: ClassVar[str] = "bma"

    def check(self) -> None:
        if self.combination != "prototypes":
            reason = f"without {spelled('combine', 'prototypes')}"
            self._refuse(["prototypes", "prototype_combine", "fit"], reason)
        if not COMBINATIONS[self.combination].uses_measure:
            others = ", ".join(name for name, method in COMBINATIONS.items() if method.uses_measure)
            reason = f"with {spelled('combine', self.combine)}; leave it out, or combine by {others}"
            self._refuse(["measure"], reason)
        super().check()
        _parsed_weights(self.weights)

    def between_terms(self) -> TermScoring:
        """For a list that turns out to hold terms."""
        given = self.keywords
        kept = TermScoring.taken_from(given)
        self._refuse(given, "between terms; it applies to genes")
        return kept

    @property
    def combination(self) -> str:
        return self.combine or self._DEFAULT_COMBINATION

    @property
    def direct_combination(self) -> str:
        """How two genes' terms are compared. Under `prototypes`, one of the genes is a prototype."""
        return (self.prototype_combine or "max") if self.combination == "prototypes" else self.combination

    @property
    def method(self) -> str:
        if not COMBINATIONS[self.combination].uses_measure:
            return self.combination
        return self.measure or ("jiang" if self.combination == "prototypes" else "lin")

    @property
    def normalized(self) -> bool:
        return self.direct_combination == "optimal" if self.normalize is None else self.normalize

    @property
    def aspect_weights(self) -> dict[str, float]:
        return _parsed_weights(self.weights)

    @property
    def bounded(self) -> bool:
        if self.sum_aspects:
            return False
        if self.normalized or self.combination not in TERM_MATCHINGS:
            return True
        return self.combination != "optimal" and super().bounded

    def settings(self) -> dict[str, Any]:
        settings = {**super().settings(), "combine": self.combination, "normalize": self.normalized}
        if self.combination == "prototypes":
            settings.update(prototype_combine=self.direct_combination, fit=self.fit or "dataset")
        if self.weights:
            settings["weights"] = [f"{aspect}={weight:g}" for aspect, weight in self.aspect_weights.items()]
        if self.sum_aspects:
            settings["sum_aspects"] = True
        return settings


class FeatureScoring(GeneScoring):
    combine: str | None = option(None, "Features always come from prototypes.", choices=("prototypes",))

    _DEFAULT_COMBINATION: ClassVar[str] = "prototypes"


class AgainstOptions(Options):
    against: str | None = option(
        None, "Compare with this dataset's genes. By default the IC pools both.", metavar="DATASET"
    )


class PairOptions(AgainstOptions):
    other_column: str | int | None = option(None, "The column of each pair's second gene.", metavar="NAME|N")


class TileOptions(Options):
    scheduler: str | None = option(None, "Run the tiles on this Dask cluster.", metavar="ADDRESS")
    tile_size: int | None = option(None, "The most rows in a tile. Smaller takes less memory.", least=1)


class NeighbourOptions(TileOptions, AgainstOptions):
    top: int = option(10, "How many for each gene.", least=1)
    write: bool = option(False, "Also store them as SIMILAR_TO relationships.")


class FeatureOptions(Options):
    components: bool = option(False, "Give the principal components instead.")


class SetScoreOptions(Options):
    raw: bool = option(False, "Give the plain score, which grows with the sets' sizes.")


class PrioritizeOptions(AgainstOptions):
    top: int | None = option(
        None, "Give only the best genes, this many. Default: all.", least=1, label="Best genes to give"
    )
    validate: bool = option(True, "Cross-validate: say how well the seeds predict each other.")


class ClusterCount(Options):
    k: int | str | None = option(
        None, "How many clusters. Default: √(n/2), from 2 to 20.", metavar="N|silhouette", label="Clusters"
    )

    def check(self) -> None:
        super().check()
        k = str(self.k).lower()
        if self.k is not None and k != "silhouette" and not (k.isdecimal() and int(k) > 0):
            raise InputError(
                f"the number of clusters must be 1 or more, or silhouette, not {self.k!r}", option="k"
            )


class CutOptions(ClusterCount):
    height: float | None = option(None, "Cut the tree at this height instead.", metavar="H", least=0)

    def check(self) -> None:
        super().check()
        if self.k is not None and self.height is not None:
            raise InputError(
                f"cut the tree by {spelled('k')} or by {spelled('height')}, not both", option="height"
            )


def _parsed_weights(given: Mapping[str, float] | str | None) -> dict[str, float]:
    pairs = given.items() if isinstance(given, Mapping) else [one.partition("=")[::2] for one in words(given)]
    try:
        weights = {aspect: float(weight) for aspect, weight in pairs}
    except ValueError:
        raise InputError(f"write the weights as BP=2,MF=1, not as {given!r}", option="weights") from None
    if not all(0 < weight < math.inf for weight in weights.values()):
        raise InputError("each aspect's weight must be above 0", option="weights")
    return {choose("aspect", aspect, ASPECTS, option="weights"): weight for aspect, weight in weights.items()}
