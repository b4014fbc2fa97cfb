"""Records of options as flags, and the records that the analysis commands share."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import Field, fields, is_dataclass
from typing import Annotated, Any

import typer

import gokin
from gokin import progress
from gokin.cli.help_sections import SECTIONS
from gokin.cli.options import DATABASE_HELP
from gokin.options.dataset import DatasetName, DatasetOptions
from gokin.options.records import Options, details_of, option, plain_type
from gokin.spelling import as_flag
lazy from gokin.api.dataset import Dataset

_MOST_CHOICES_SHOWN = 40  # letters


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each record that the command takes as flags, and give it the record."""
    own = inspect.signature(command).parameters
    records: dict[str, Any] = {
        name: one.annotation for name, one in own.items() if is_dataclass(one.annotation)
    }

    @functools.wraps(command)
    def run(**values: Any) -> None:
        built = {
            name: record(**{one.name: values.pop(one.name) for one in fields(record)})
            for name, record in records.items()
        }
        command(**values, **built)

    flat: list[inspect.Parameter] = []
    for name, one in own.items():
        flat += _flags(records[name]) if name in records else [one.replace(kind=one.KEYWORD_ONLY)]
    vars(run)["__signature__"] = inspect.Signature(flat)
    run.__annotations__ = {one.name: one.annotation for one in flat}
    return run


def _flags(record: type[Options]) -> list[inspect.Parameter]:
    homes = {name: part.__module__ for part in record.__mro__[::-1] for name in inspect.get_annotations(part)}
    return [_flag(one, SECTIONS.get(homes[one.name])) for one in fields(record)]


def _flag(declared: Field[Any], section: str | None) -> inspect.Parameter:
    details, kind, names = details_of(declared), plain_type(declared), as_flag(declared.name)
    if kind is bool and declared.default is not False:
        names += "/" + as_flag(declared.name, False)
    choices = "|".join(details.choices or ())
    metavar = details.metavar or {int: "N", float: "X", bool: None}.get(kind, "NAME")
    flag = typer.Option(
        names,
        metavar=choices if 0 < len(choices) <= _MOST_CHOICES_SHOWN else metavar,
        help=details.help,
        rich_help_panel=section,
    )
    typed: Any = list[str] if details.many else kind
    return inspect.Parameter(
        declared.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=declared.default,
        annotation=Annotated[typed | None, flag],
    )


class DatabaseChoice(Options):
    db: str | None = option(None, DATABASE_HELP, metavar="PATH|URL")


class DatasetChoice(DatabaseChoice, DatasetName, DatasetOptions):
    @contextmanager
    def opened(self, default_aspect: str | None = None) -> Iterator[Dataset]:
        """Print after the block, not in it: a progress bar may be on the screen."""
        options = {**self.keywords, "aspect": self.aspect or default_aspect}
        with progress.task("Working"), gokin.connect(options.pop("db")) as database:
            yield database.dataset(options.pop("dataset"), **options)
