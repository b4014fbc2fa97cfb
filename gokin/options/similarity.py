"""The options that choose a similarity, and their checks."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from gokin.errors import InputError, choose
from gokin.options.methods import COMBINATIONS, MEASURES
from gokin.options.tables import Items
from gokin.vocabulary import ASPECTS, words

if TYPE_CHECKING:
    pass


class ScoringOptions(TypedDict, total=False):
    """What every method that compares genes or terms accepts. docs/python.md describes each."""

    measure: str | None
    combine: str | None
    normalize: bool | None
    weights: Mapping[str, float] | str | None
    sum_aspects: bool
    prototypes: "Items | None"
    prototype_combine: str | None
    fit: str | None
    alpha: float | None
    beta: float | None


_FOR_PROTOTYPES = ("prototypes", "prototype_combine", "fit")
_FOR_TERMS = ("measure", "alpha", "beta")


@dataclass(frozen=True)
class Scoring:
    measure: str | None  # None where the combination needs none
    combine: str | None  # None between terms
    normalize: bool
    weights: dict[str, float]
    sum_aspects: bool
    prototypes: "Items | None"
    prototype_combine: str
    fit: str
    alpha: float
    beta: float

    @classmethod
    def parse(cls, kind: str, **options: Unpack[ScoringOptions]) -> "Scoring":
        """Fill the defaults in, for "gene" or "term" items, and refuse any option that would do nothing."""
        if unknown := options.keys() - ScoringOptions.__annotations__.keys():
            valid = ", ".join(ScoringOptions.__annotations__)
            raise TypeError(f"unexpected option {min(unknown)!r}; the scoring options are {valid}")
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        if not given.get("sum_aspects"):
            given.pop("sum_aspects", None)

        def refuse(names: Iterable[str], reason: str) -> None:
            for name in given.keys() & names:
                raise InputError(f"--{name.replace('_', '-')} has no meaning {reason}")

        combine = None
        if kind == "term":
            refuse(given.keys() - _FOR_TERMS, "between terms; it applies to genes")
        else:
            combine = choose("combination", given.get("combine", "bma"), COMBINATIONS)
        from_terms = [name for name, method in COMBINATIONS.items() if method.uses_measure]
        inner = choose("prototype combination", given.get("prototype_combine", "max"), from_terms[:-1])
        if combine != "prototypes":
            refuse(_FOR_PROTOTYPES, "without --combine prototypes")
        measure = None
        if combine is None or combine in from_terms:
            default = "jiang" if combine == "prototypes" else "lin"
            measure = choose("measure", given.get("measure", default), MEASURES)
        else:
            refuse(
                ["measure"], f"with --combine {combine}; leave it out, or combine by {', '.join(from_terms)}"
            )
        if measure != "fussimeg":
            refuse(["alpha", "beta"], "without --measure fussimeg")
        alpha, beta = given.get("alpha", 0.5), given.get("beta", 0.5)
        if not (0 <= alpha <= 10 and 0 <= beta <= 1):
            raise InputError("--alpha must lie between 0 and 10, and --beta between 0 and 1")
        return cls(
            measure,
            combine,
            given.get("normalize", (inner if combine == "prototypes" else combine) == "optimal"),
            _weights(given.get("weights", {})),
            "sum_aspects" in given,
            given.get("prototypes"),
            inner,
            choose("fit", given.get("fit", "dataset"), ("dataset", "query")),
            alpha,
            beta,
        )

    @property
    def uses_ic(self) -> bool:
        return (MEASURES[self.measure] if self.measure else COMBINATIONS[str(self.combine)]).uses_ic

    @property
    def bounded(self) -> bool:
        """Whether no score lies far above 1."""
        if self.sum_aspects:
            return False
        if self.normalize or self.combine == "prototypes" or self.measure is None:
            return True
        return self.combine != "optimal" and MEASURES[self.measure].bounded

    def settings(self) -> dict[str, Any]:
        """The options that have an effect."""
        settings: dict[str, Any] = {"measure": self.measure}
        if self.combine:
            settings.update(combine=self.combine, normalize=self.normalize)
        if self.combine == "prototypes":
            settings.update(prototype_combine=self.prototype_combine, fit=self.fit)
        if self.measure == "fussimeg":
            settings.update(alpha=self.alpha, beta=self.beta)
        if self.weights:
            settings["weights"] = [f"{aspect}={weight:g}" for aspect, weight in self.weights.items()]
        if self.sum_aspects:
            settings["sum_aspects"] = True
        return settings


def _weights(given: Mapping[str, float] | str) -> dict[str, float]:
    pairs = [word.partition("=")[::2] for word in words(given)] if isinstance(given, str) else given.items()
    try:
        weights = {aspect: float(weight) for aspect, weight in pairs}
    except ValueError:
        raise InputError(f"write the weights as BP=2,MF=1, not as {given!r}") from None
    if not all(0 < weight < math.inf for weight in weights.values()):
        raise InputError("each aspect's weight must be above 0")
    return {choose("aspect", aspect, ASPECTS): weight for aspect, weight in weights.items()}
