"""The command that makes a report again."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import PureWindowsPath
from typing import Any

from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.options.dataset import DatasetOptions
from gokin.options.records import Options
from gokin.options.tables import Column
from gokin.sources import Upload
from gokin.spelling import as_flag
from gokin.store.views.view import DatasetView
from gokin.vocabulary import parse_relations

# The options that hold an input, and what to call one that came without a file.
_INPUTS = {
    "background": "background.txt",
    "categories": "categories.tsv",
    "sets": "sets.gmt",
    "prototypes": "prototypes.txt",
    "ic_from": "ic.tsv",
}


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


def command_for(
    view: DatasetView, genes: Any, background: Any, categories: Any, *records: Options
) -> Command:
    command = Command(is_whole=not isinstance(genes, GeneLists))
    command.words.append(str(command.file(genes, "genes.tsv")))
    options = {**_dataset_options(view), "background": background, "categories": categories}
    for prefix, items in (("", genes), ("background_", background), ("categories_", categories)):
        if isinstance(items, Column):
            options |= {f"{prefix}column": items.column, f"{prefix}sheet": items.sheet}
    for record in records:
        values = record.keywords
        options |= {
            one.name: values[one.name]
            for one in fields(record)
            if not _is_default(values[one.name], one.default)
        }
    if isinstance(genes, Mapping):
        options["groups"] = True
    options |= {name: command.file(options.get(name), stand_in) for name, stand_in in _INPUTS.items()}
    command.add(options)
    return command


def _is_default(value: Any, default: Any) -> bool:
    return isinstance(value, type(default)) and value == default


def _dataset_options(view: DatasetView) -> dict[str, Any]:
    """Those that differ from the defaults, with the dataset and its release."""
    outside_ic = view.ic_file is not None or view.ic_datasets
    return {
        "dataset": view.snapshot.name,
        "at": view.provenance().get("release"),
        "aspect": view.aspects if view.aspects_chosen else None,
        "relations": None if view.relations == parse_relations(None) else view.relations,
        "evidence": view.filter.evidence,
        "exclude_evidence": [code for code in view.filter.exclude_evidence if code != "ND"],
        "exclude_qualifiers": view.filter.exclude_qualifiers,
        "all_objects": view.all_objects or None,
        "ic": view.ic,
        "ic_from": view.ic_source if outside_ic else None,
        "min_matched": None if view.min_matched == DatasetOptions.min_matched else view.min_matched,
    }


def file_name(path: str | PathLike[str]) -> str:
    """An upload may come from any system, so either slash ends a folder."""
    return PureWindowsPath(path).name


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        value = [f"{key}={one}" for key, one in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
