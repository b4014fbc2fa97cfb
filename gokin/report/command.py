"""The command that makes a report again."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import PureWindowsPath
from typing import Any

from gokin.options.tables import Column
from gokin.sources import Upload
from gokin.spelling import as_flag


@dataclass
class Command:
    """A file goes by its name alone, since a report is sent to people who should not learn its path."""

    words: list[str] = field(default_factory=lambda: ["gokin", "report"])
    to_save: list[str] = field(default_factory=list)  # the names given to inputs that were no files
    names: dict[str, str] = field(default_factory=dict)  # of the files, by their paths
    is_whole: bool = True  # false if a setting is missing

    def __str__(self) -> str:
        return shlex.join([*self.words, "-o", "report.html"])

    def file(self, given: Any, stand_in: str) -> str | None:
        """The name to type for an input."""
        source = given.source if isinstance(given, Column) else given
        if source is None:
            return None
        path = source.name if isinstance(source, Upload) else source
        if not isinstance(path, str | PathLike) or path == "-":
            self.to_save.append(stand_in)
            return stand_in
        name = self.names[str(path)] = file_name(path)
        return f"./{name}" if name.startswith("-") else name

    def without_paths(self, message: str) -> str:
        for path in sorted(self.names, key=len, reverse=True):
            message = message.replace(path, self.names[path])
        return message

    def add(self, options: Mapping[str, Any]) -> None:
        for name, value in options.items():
            if isinstance(value, bool):
                self.words.append(as_flag(name, value))
            elif text := _as_text(value):
                self.words += [f"{as_flag(name)}={text}"] if text.startswith("-") else [as_flag(name), text]


def file_name(path: str | PathLike[str]) -> str:
    """An upload may come from any system, so either slash ends a folder."""
    return PureWindowsPath(path).name


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        value = [f"{key}={one}" for key, one in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
