"""How an option is declared, and how a record of options becomes a function's keywords.

A record is a subclass of `Options` whose fields are made with `option`. A function takes a record as one
parameter. `keywords` then shows Python its fields, as the command line and the web page do for theirs.
"""

import functools
import inspect
from collections.abc import Callable, Collection, Iterable
from dataclasses import Field, FrozenInstanceError, dataclass, field, fields
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, ClassVar, Self, dataclass_transform, get_args

from gokin.errors import InputError, choose
from gokin.spelling import spelled

# Given as "a,b", as ["a", "b"], or by repeating a flag.
type Words = str | Iterable[str]


@dataclass(frozen=True)
class Option:
    help: str  # one line, without the default, and naming no other option by its flag
    metavar: str | None = None
    choices: Collection[str] | None = None
    least: float | None = None
    most: float | None = None
    many: bool = False  # takes `Words`
    label: str | None = None  # on the web page


def option(default: Any, help: str, **details: Any) -> Any:
    """A field of a record. The `details` are those of `Option`."""
    return field(default=default, metadata={"option": Option(help, **details)})


def details_of(declared: Field[Any]) -> Option:
    return declared.metadata["option"]


def plain_type(declared: Field[Any]) -> type:
    """bool, int or float if the option takes nothing else, and otherwise str."""
    kinds = set(get_args(declared.type) if isinstance(declared.type, UnionType) else [declared.type])
    return next((kind for kind in (bool, int, float) if kinds - {NoneType} == {kind}), str)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Options:
    """Checks each field's choices and range when it is made. A subclass adds its own rules in `check`."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        # The methods below serve every record. Generating them for each would be a tenth of a short command.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(init=False, repr=False, eq=False, kw_only=True)(cls)

    def __init__(self, **values: Any) -> None:
        for name, declared in self.__dataclass_fields__.items():
            value = values.pop(name, declared.default)
            vars(self)[name] = (
                value if value is None or value is declared.default else _checked(declared, value)
            )
        if values:
            raise TypeError(f"{type(self).__name__} has no option {min(values)!r}")
        self.check()

    def __setattr__(self, name: str, value: Any) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.keywords == other.keywords

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.keywords})"

    def check(self) -> None:
        """Refuse options that do not go together."""

    @property
    def keywords(self) -> dict[str, Any]:
        return {declared.name: getattr(self, declared.name) for declared in fields(self)}

    def picked(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    @classmethod
    def taken_from(cls, values: dict[str, Any]) -> Self:
        """Build the record from those of the values that are its own, and remove them."""
        return cls(**{one.name: values.pop(one.name) for one in fields(cls) if one.name in values})


def _checked(declared: Field[Any], value: Any) -> Any:
    name, details, kind = declared.name, details_of(declared), plain_type(declared)
    if details.choices is not None and not details.many:
        return choose(name.replace("_", " "), str(value), details.choices, option=name)
    if kind not in (int, float):
        return value
    if not isinstance(value, Real) or (kind is int and not isinstance(value, Integral) and value % 1 != 0):
        number = "a whole number" if kind is int else "a number"
        raise InputError(f"{spelled(name)} must be {number}, not {value!r}", option=name)
    value = int(float(value)) if kind is int else float(value)
    least, most = details.least, details.most
    if not ((least is None or least <= value) and (most is None or value <= most)):
        bounds = (
            f"be at least {least:,}"
            if most is None
            else f"be at most {most:,}"
            if least is None
            else f"lie between {least:,} and {most:,}"
        )
        raise InputError(f"{spelled(name)} must {bounds}", option=name)
    return value


def records_of(function: Callable[..., Any]) -> dict[str, type[Options]]:
    """The function's parameters that take a record."""
    hints = function.__annotations__.items()
    return {name: hint for name, hint in hints if isinstance(hint, type) and issubclass(hint, Options)}


def keywords[R](function: Callable[..., R]) -> Callable[..., R]:
    """Take each record's fields in its place, and list them in the signature and the docstring."""
    records = records_of(function)
    declared = [one for record in records.values() for one in fields(record)]

    @functools.wraps(function)
    def call(*arguments: Any, **values: Any) -> R:
        if unknown := values.keys() - signature.parameters.keys():
            valid = ", ".join(name for name in signature.parameters if name != "self")
            raise TypeError(f"{function.__name__}() has no keyword {min(unknown)!r}; it takes {valid}")
        values = signature.bind(*arguments, **values).arguments
        built = {name: record.taken_from(values) for name, record in records.items()}
        return function(**values, **built)

    own, flat = inspect.signature(function), []
    for name, taken in own.parameters.items():
        flat += (
            [
                inspect.Parameter(one.name, taken.kind, default=one.default, annotation=one.type)
                for one in fields(records[name])
            ]
            if name in records
            else [taken]
        )
    signature = vars(call)["__signature__"] = own.replace(parameters=flat)
    call.__doc__ = _with_parameters(inspect.cleandoc(function.__doc__ or ""), declared)
    return call


def described(declared: Field[Any]) -> str:
    """An option's help, with its choices."""
    details = details_of(declared)
    return details.help + (f" Choose from {', '.join(details.choices)}." if details.choices else "")


def _with_parameters(docstring: str, declared: list[Field[Any]]) -> str:
    before, returns, after = docstring.partition("\n\nReturns\n")
    if "\nParameters\n" not in before:
        before += "\n\nParameters\n----------"
    return before + "".join(f"\n{one.name}\n    {described(one)}" for one in declared) + returns + after
