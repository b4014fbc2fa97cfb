"""From a report's arguments to the command that makes the same report."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from gokin.analytics.categories.thresholds import PAPER_THRESHOLD
from gokin.api.categories.categorizer import Categorizer
from gokin.api.enrichment.study import Study
from gokin.loader.categories.live_terms import UNNAMED
from gokin.options.categories import PlacementOptions
from gokin.options.dataset import DatasetOptions
from gokin.options.records import Options
from gokin.options.tables import Column
from gokin.report.command import Command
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


def command_for(
    view: DatasetView, genes: Any, background: Any, categories: Any, *records: Options
) -> Command:
    command = Command(is_whole=not isinstance(genes, Study))
    command.words.append(str(command.file(genes, "genes.tsv")))
    if isinstance(categories, Categorizer):
        rule, source = (categories.measure, categories.single), categories.terms().attrs
        command.is_whole &= (
            rule == (PlacementOptions.measure, False) and source["threshold"] == PAPER_THRESHOLD
        )
        categories = {} if source["categories"] == UNNAMED else source["categories"]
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
