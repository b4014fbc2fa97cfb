"""The scoring options."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, cast

import typer

from gokin.api.methods import COMBINATIONS, MEASURES
from gokin.cli.options import described
from gokin.options.similarity import ScoringOptions

if TYPE_CHECKING:
    pass


@dataclass
class TermScoring:
    measure: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"Default: lin, or jiang for prototypes. {described(MEASURES)}"),
    ] = None
    alpha: Annotated[
        float | None, typer.Option(metavar="X", help="FuSSiMeg's weight of depth. Default: 0.5.")
    ] = None
    beta: Annotated[
        float | None, typer.Option(metavar="X", help="FuSSiMeg's damping of density. Default: 0.5.")
    ] = None

    @property
    def options(self) -> ScoringOptions:
        return cast(ScoringOptions, asdict(self))


@dataclass
class GeneScoring(TermScoring):
    combine: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Default: bma. {described(COMBINATIONS)}")
    ] = None
    normalize: Annotated[
        bool | None,
        typer.Option(
            "--normalize/--no-normalize", help="Divide by the genes' scores with themselves. On for optimal."
        ),
    ] = None
    weights: Annotated[
        str | None, typer.Option(metavar="BP=2,MF=1", help="Weights of the aspects. Default: equal.")
    ] = None
    sum_aspects: Annotated[
        bool, typer.Option("--sum-aspects", help="Add the aspects' scores, instead of averaging.")
    ] = False
    prototypes: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Prototype genes. Default: the 250 with the most terms."),
    ] = None
    prototype_combine: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="How a gene is compared with a prototype. Default: max."),
    ] = None
    fit: Annotated[
        str | None,
        typer.Option(
            metavar="dataset|query", help="What the prototypes' PCA is fitted on. Default: dataset."
        ),
    ] = None
