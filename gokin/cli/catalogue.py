"""The commands, grouped by what a user wants to do. Only the one that runs is imported."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import typer.main

from gokin.cli.conversion import PlainGroup
from gokin.cli.help_sections import SectionedCommand

# Under each heading, the modules of gokin.cli and their commands.
CATALOGUE = {
    "Find what a study or a list is about": {
        "enrichment": ["enrich"],
        "ranking": ["gsea", "summarize"],
        "report": ["report"],
        "categories": ["categorize"],
        "comparison": ["diff"],
    },
    "Compare genes or terms": {
        "similarity": ["sim", "neighbours", "features"],
        "prioritize": ["prioritize"],
        "clusters": ["cluster", "evaluate"],
    },
    "Get started": {"demo": ["demo"], "loading": ["load"], "pages": ["web"]},
    "Look things up": {
        "lookups": ["genes", "annotations", "ic", "graph", "methods"],
        "questions": ["term", "ancestors", "descendants", "common", "cypher"],
    },
    "Work with sets and categories": {
        "enrichment": ["sets"],
        "categories": ["categories", "threshold", "accuracy"],
    },
    "Keep a database": {
        "loading": ["refresh"],
        "releases": ["status", "history", "pin", "unpin", "rollback", "drop", "copy"],
        "server": ["neo4j"],
    },
}
_MODULES = {
    name: module for modules in CATALOGUE.values() for module, names in modules.items() for name in names
}


@cache
def _commands_of(module: str) -> Mapping[str, Any]:
    app = import_module(f"gokin.cli.{module}").app
    for part in (app, *(group.typer_instance for group in app.registered_groups)):
        part.info.cls = PlainGroup
        for command in part.registered_commands:
            command.cls = SectionedCommand
    outer = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
    outer.add_typer(app, name="neo4j" if module == "server" else None)
    return typer.main.get_group(outer).commands


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _commands_of(_MODULES[name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class Catalogue(PlainGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands()  # type: ignore[assignment]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _MODULES))
        for heading, modules in CATALOGUE.items():
            names = [name for some in modules.values() for name in some]
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names]
                )
