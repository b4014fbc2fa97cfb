"""The commands, grouped by what a user wants to do. Only the one that runs is imported."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import typer.main
from typer.core import TyperGroup

from gokin.cli.conversion import convert_plainly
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
        for command in part.registered_commands:
            command.cls = SectionedCommand
    outer = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
    outer.add_typer(app, name="neo4j" if module == "server" else None)
    return convert_plainly(typer.main.get_group(outer)).commands


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        if name not in self:  # TEMPORARY
            raise KeyError(name)
        return _commands_of(_MODULES[name])[name]

    def __contains__(self, name: Any) -> bool:  # TEMPORARY
        from importlib.util import find_spec

        return name in _MODULES and find_spec(f"gokin.cli.{_MODULES[name]}") is not None

    def __iter__(self) -> Iterator[str]:
        return (one for one in _MODULES if one in self)  # TEMPORARY

    def __len__(self) -> int:
        return len(_MODULES)


class Catalogue(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands()  # type: ignore[assignment]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _MODULES))
        for heading, modules in CATALOGUE.items():
            names = [name for some in modules.values() for name in some if name in self.commands]
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names]
                )
