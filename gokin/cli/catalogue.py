"""The commands, grouped by what a user wants to do. Only the one that runs is imported."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import typer.main
from typer.core import TyperGroup

from gokin.cli.conversion import convert_plainly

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


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        import pkgutil  # TEMPORARY

        import gokin.cli

        known = [one.name for one in pkgutil.iter_modules(gokin.cli.__path__) if one.name != "main"]
        for module in sorted(known, key=lambda one: one != _MODULES.get(name)):
            app = getattr(import_module(f"gokin.cli.{module}"), "app", None)
            if app is None:
                continue
            outer = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
            outer.add_typer(app, name=name if module == "server" == _MODULES.get(name) else None)
            if command := typer.main.get_group(outer).commands.get(name):
                return convert_plainly(command)
        raise KeyError(name)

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
