"""Fill the generated parts of docs/ from the methods' records, the commands and the public API."""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import typer.main

import gokin
from gokin.cli.help_sections import SECTIONS
from gokin.cli.main import app

DOCS = Path(__file__).parents[1] / "docs"
_GENERATED = re.compile(r"(<!-- generated: (.+) -->\n)(?s:.*?)(<!-- end -->)")
_CLASSES = (
    "Database",
    "Dataset",
    "Study",
    "RankedTest",
    "Result",
    "TermSets",
    "Matrix",
    "Clustering",
    "Categorizer",
)
_COMMON = "Common"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def method_table(option: str) -> str:
    methods = gokin.methods().query("option == @option").drop(columns="option")
    if methods["range"].nunique() == 1:
        methods = methods.drop(columns="range")
    rows = ([f"`{name}`", *rest] for name, *rest in methods.to_numpy())
    return table([f"`--{option.split()[-1]}`", *map(str.capitalize, methods.columns[1:])], rows)


def commands(group: Any, path: str) -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def option_row(option: Any) -> tuple[str, str]:
    names = ", ".join(option.opts + option.secondary_opts)
    value = "" if option.is_flag else f" {option.metavar or option.type.name.upper()}"
    default = "" if option.default is None or option.is_flag else f" Default: {option.default}."
    return f"`{names}{value}`", (option.help or "") + default


def command_reference() -> str:
    """An option that has a section in the help, or that many commands take, is described once."""
    found = dict(commands(typer.main.get_command(app), "gokin"))
    options = {
        name: [one for one in command.params if one.param_type_name == "option"]
        for name, command in found.items()
    }
    uses = Counter(option_row(one) for own in options.values() for one in own)
    shared: dict[str, dict[tuple[str, str], None]] = {title: {} for title in (_COMMON, *SECTIONS.values())}
    parts = []
    for name, command in found.items():
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        usage = " ".join([name, *(one.metavar if one.required else f"[{one.metavar}]" for one in arguments)])
        own, flags = [], defaultdict(list)
        for one in options[name]:
            row = option_row(one)
            if uses[row] > 2 or (uses[row] == 2 and one.rich_help_panel):
                shared[title := one.rich_help_panel or _COMMON][row] = None
                flags[title].append(f"`{max(one.opts, key=len)}`")
            else:
                own.append(row)
        # A command that takes most of a section takes it by name.
        taken = [
            f"the [{title.lower()} options](#{title.lower()}-options)"
            if title in ("Dataset", "Scoring") and len(some) > 5
            else ", ".join(some)
            for title, some in flags.items()
        ]
        text = f"## `{usage}`\n\n{inspect.cleandoc(command.help)}\n"
        text += f"\n{table(['Option', 'Meaning'], own)}" if own else ""
        parts.append(text + (f"\nTakes {', '.join(taken)}.\n" if taken else ""))
    parts += [f"## {title} options\n\n{table(['Option', 'Meaning'], rows)}" for title, rows in shared.items()]
    return "\n".join(parts)


def public_functions() -> Iterator[tuple[str, Any]]:
    """What `gokin` exports, and the methods of its classes."""
    for name in gokin.__all__:
        exported = getattr(gokin, name)
        if inspect.isfunction(exported):
            yield f"gokin.{name}", exported
        elif name in _CLASSES:
            yield from ((f"{name}.{key}", one) for key, one in members(exported) if inspect.isfunction(one))


def members(kind: type) -> Iterator[tuple[str, Any]]:
    for part in kind.__mro__[:-1]:
        for key, one in vars(part).items():
            if key[0] != "_" and (inspect.isfunction(one) or isinstance(one, property | cached_property)):
                yield key, one


def entry(name: str, member: Any) -> tuple[str, str]:
    """Options, which are keywords only, are left to the command reference and to `help`."""
    call = ""
    if inspect.isfunction(member):
        taken = [one for one in inspect.signature(member).parameters.values() if one.name != "self"]
        plain = [str(one.replace(annotation=one.empty)) for one in taken if one.kind < one.KEYWORD_ONLY]
        call = f"({', '.join(plain + ['…'] * (len(plain) < len(taken)))})"
    return f"`{name}{call}`", (inspect.getdoc(member) or "").partition("\n\n")[0].replace("\n", " ")


def python_reference() -> str:
    functions = [entry(name, one) for name, one in public_functions() if name.startswith("gokin.")]
    parts = ["## Functions\n", table(["Function", "Does"], functions)]
    for name in _CLASSES:
        kind = getattr(gokin, name)
        parts.append(f"## {name}\n\n{inspect.getdoc(kind)}\n")
        parts.append(
            table(["Member", "Gives"], (entry(key, one) for key, one in members(kind) if one.__doc__))
        )
    return "\n".join(parts)


def filled(text: str) -> str:
    makers = {"commands": command_reference, "python": python_reference}
    return _GENERATED.sub(
        lambda part: part[1] + makers.get(part[2], lambda: method_table(part[2]))() + part[3], text
    )


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        if (text := filled(old := page.read_text(encoding="utf-8"))) != old:
            page.write_text(text, encoding="utf-8")
