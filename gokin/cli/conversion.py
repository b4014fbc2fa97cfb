"""Converts plain texts, numbers and paths for typer, which would import pydantic: a third of a short run."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

_KINDS = {str: "text", bool: "flag", int: "whole number", float: "number", Path: "path"}
# Settings of a parameter under which typer has more to check, and their values when it has not.
_UNCHECKED = {"min": None, "max": None, "parser": None, "exists": False, "file_okay": True, "dir_okay": True}


@dataclass(frozen=True)
class _Conversion:
    kind: type

    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self.coerce(one, param, ctx) for one in value]
        try:
            return None if value is None else self.kind(value)
        except ValueError:
            raise typer.BadParameter(f"{value!r} is not a {_KINDS[self.kind]}.", ctx, param) from None


def _converting(parameter: Any) -> Any:
    declared = parameter.type_descriptor
    unchecked = all(getattr(declared.parameter_info, key) is value for key, value in _UNCHECKED.items())
    if declared.item_type in _KINDS and unchecked:
        parameter.get_runtime_param = partial(_Conversion, declared.item_type)
    return parameter


class PlainCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return [_converting(one) for one in super().get_params(ctx)]


class PlainGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return [_converting(one) for one in super().get_params(ctx)]
