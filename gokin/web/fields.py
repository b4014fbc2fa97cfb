"""The options that gokin.options declares, as a request's fields and a form's controls."""

import re
from collections.abc import Callable
from dataclasses import Field as Declared
from dataclasses import dataclass, fields
from typing import Annotated, Any, cast, get_args

from pydantic import BaseModel, Field, create_model

from gokin.options.records import Options, described, details_of, plain_type

Short = Annotated[str, Field(max_length=200)]
_DEFAULT = re.compile(r" Default: (.*)\.$")
# Of the fields that are no options. `with_options` adds the others.
_labels = {"q": "The search", "source": "The table", "sets": "Gene sets"}


def label_of(name: str) -> str:
    return _labels.get(name) or name.replace("_", " ").capitalize()


def as_field(name: str, value: Any = None) -> str:
    """How a message names an option here."""
    setting = {True: "on", False: "off"}[value] if isinstance(value, bool) else value
    return f"“{label_of(name)}”" + ("" if value is None else f" set to {setting}")


def with_options[M: BaseModel](record: type[Options], *names: str) -> Callable[[type[M]], type[M]]:
    """Add some of a record's options to a request. They are named, since others may take a path."""
    declared = {one.name: one for one in fields(record)}

    def extended(model: type[M]) -> type[M]:
        added: dict[str, Any] = {name: _field(declared[name]) for name in names}
        return create_model(model.__name__, __base__=model, __doc__=model.__doc__, **added)

    return extended


def _field(declared: Declared[Any]) -> tuple[Any, Any]:
    """Only the type is checked here. The record checks the value, in the same words as everywhere."""
    details, kind = details_of(declared), plain_type(declared)
    if details.label:
        _labels[declared.name] = details.label
    typed: Any = kind
    if kind is str:
        typed = (
            Short | list[Short] if details.many else Short | int if int in get_args(declared.type) else Short
        )
    field = Field(declared.default, title=label_of(declared.name), description=described(declared))
    return Annotated[typed | None, declared], field


def _declared(model: type[BaseModel], name: str) -> Declared[Any] | None:
    return next((one for one in model.model_fields[name].metadata if isinstance(one, Declared)), None)


def options_given(request: BaseModel, *records: type[Options]) -> dict[str, Any]:
    """The keywords that the request sets, of those that these records declare."""
    wanted = {one.name for record in records for one in fields(record)}
    names = [name for name in request.model_fields_set & wanted if _declared(type(request), name)]
    return {name: getattr(request, name) for name in names if getattr(request, name) is not None}


@dataclass(frozen=True)
class Control:
    label: str
    help: str
    kind: str
    choices: list[str]
    default: Any
    shown_default: str


def control(model: type[BaseModel], name: str) -> Control:
    declared = cast(Declared[Any], _declared(model, name))
    details = details_of(declared)
    stated = _DEFAULT.search(details.help)
    default = stated[1] if stated else "Automatic" if details.choices else ""
    return Control(
        label=label_of(name),
        help=_DEFAULT.sub("", details.help),
        kind=plain_type(declared).__name__,
        choices=list(details.choices or ()),
        default=declared.default,
        shown_default=default if declared.default is None else str(declared.default),
    )
