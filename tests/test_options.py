"""An option is declared once, and every front end names it in its own words."""

import ast
import re
from pathlib import Path

import pytest
import typer.main

import gokin
from gokin.cli.main import app
from scripts.write_reference import commands
from tests.support import run_gokin

SOURCE = Path(gokin.__file__).parent
COMMANDS = dict(commands(typer.main.get_command(app), "gokin"))


@pytest.mark.parametrize(
    ("keyword", "value", "message"),
    [
        ("min_genes", 0, "{} must be at least 1"),
        ("max_p", 2, "{} must lie between 0 and 1"),
        ("correction", "sidak", "unknown correction 'sidak' for {}; choose from bh, holm, bonferroni"),
    ],
)
def test_an_error_names_the_keyword_or_the_flag(example_db, keyword, value, message):
    with pytest.raises(gokin.InputError) as error:
        gokin.connect(example_db).dataset().enrich(["TP53"], **{keyword: value})
    assert (str(error.value), error.value.option) == (message.format(f"`{keyword}`"), keyword)
    flag = f"--{keyword.replace('_', '-')}"
    done = run_gokin("enrich", "-", "--db", example_db, flag, value, stdin="TP53", status=2)
    assert done.stderr == f"Error: {message.format(flag)}\n"


@pytest.mark.parametrize("value", ["5", 2.5, float("nan"), float("inf")])
def test_a_count_must_be_a_whole_number(example_db, value):
    with pytest.raises(gokin.InputError, match="`threads` must be a whole number"):
        gokin.connect(example_db).dataset(threads=value)


def test_an_unknown_keyword_is_told_the_valid_ones(example_db):
    with pytest.raises(TypeError, match=r"no keyword 'aspects'; it takes name, .*aspect"):
        gokin.connect(example_db).dataset(aspects="MF")


@pytest.mark.slow
def test_only_the_command_line_writes_flags():
    """Elsewhere a flag may stand only in a whole command, which is the same from every front end."""
    flags = {flag for command in COMMANDS.values() for one in command.params for flag in one.opts}
    found = []
    for path in SOURCE.rglob("*.py"):
        if "cli" in path.relative_to(SOURCE).parts:
            continue
        tree = ast.parse(path.read_text(encoding="utf-8"))
        inner = {id(one.value) for one in ast.walk(tree) if isinstance(one, ast.Expr)}  # docstrings
        inner |= {id(part) for one in ast.walk(tree) if isinstance(one, ast.JoinedStr) for part in one.values}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant | ast.JoinedStr) and id(node) not in inner:
                text = re.sub(r"`?gokin \w[^`]*`?", "", ast.unparse(node))
                named = flags.intersection(re.findall(r"--[a-z][\w-]*", text)) if " " in text else ()
                found += [f"{path.name}:{node.lineno} {flag}" for flag in named]
    assert not found


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_of_each_option_is_one_line(name):
    options = [one for one in COMMANDS[name].params if one.param_type_name == "option"]
    assert [one.name for one in options if not 0 < len(one.help or "") <= 100] == []


def test_the_help_groups_every_command_with_the_analyses_first():
    text = run_gokin("--help").stdout
    listed = re.findall(r"^  ([a-z]\w+)  ", text, re.MULTILINE)
    assert sorted(listed) == sorted({name.split()[1] for name in COMMANDS})
    assert listed[:2] == ["enrich", "gsea"]
    assert text.index("Compare genes") < text.index("Keep a database")
