"""Groups of options that the analysis commands share."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

import gokin
from gokin import progress
from gokin.api.methods import COMBINATIONS, INFORMATION, MEASURES
from gokin.api.scoring import ScoringOptions
from gokin.cli.options import DatasetName, Db, Relations, described
from gokin.vocabulary import EVIDENCE_GROUPS

if TYPE_CHECKING:
    from gokin.api.dataset import Dataset


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each dataclass parameter as options, and give the command the dataclass."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: one.annotation for name, one in own.items() if is_dataclass(one.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def run(**values: Any) -> None:
        built = {
            name: group(**{key: values.pop(key) for key in fields[name]}) for name, group in groups.items()
        }
        command(**values, **built)

    flat = [one for name, one in own.items() if name not in groups]
    flat += [one for some in fields.values() for one in some.values()]
    signature = inspect.Signature([one.replace(kind=one.KEYWORD_ONLY) for one in flat])
    vars(run)["__signature__"] = signature
    run.__annotations__ = {one.name: one.annotation for one in flat}
    return run


@dataclass
class DatasetOptions:
    db: Db = None
    dataset: DatasetName = None
    aspect: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="BP, MF, CC, several with commas, or all. Default: BP."),
    ] = None
    evidence: Annotated[
        list[str] | None,
        typer.Option(metavar="CODES", help=f"Use only these codes, or groups: {', '.join(EVIDENCE_GROUPS)}."),
    ] = None
    exclude_evidence: Annotated[
        list[str] | None, typer.Option(metavar="CODES", help="Leave these codes or groups out, besides ND.")
    ] = None
    exclude_qualifiers: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Leave these out, such as contributes_to.")
    ] = None
    relations: Relations = None
    ic: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Default: annotations. {described(INFORMATION)}")
    ] = None
    ic_from: Annotated[
        str | None,
        typer.Option(
            metavar="DATASET|FILE", help="Take the IC from a dataset, a table from `gokin ic`, or a GAF."
        ),
    ] = None
    threads: Annotated[int | None, typer.Option(metavar="N", help="Default: every core.")] = None

    @contextmanager
    def opened(self, default_aspect: str = "BP") -> Iterator["Dataset"]:
        """Print after the block, not in it: a progress bar may be on the screen."""
        options = {**asdict(self), "aspect": self.aspect or default_aspect}
        with progress.task("Working"), gokin.connect(options.pop("db")) as database:
            yield database.dataset(options.pop("dataset"), **options)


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
