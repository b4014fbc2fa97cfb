"""Runs every example in docs/cypher.md."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import gokin
from tests.storage.small import FIRST, ROOT, Term, values, write_obo
from tests.support import run_gokin

PAGE = (Path(__file__).parents[2] / "docs/cypher.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"### (.+)\n\n```cypher\n([^$]+?)```", PAGE))


def blocks(language):
    return re.findall(rf"```{language}\n(.+?)```", PAGE, re.DOTALL)


def test_no_recipe_is_missed():
    assert list(RECIPES.values()) == blocks("cypher")


@pytest.mark.parametrize("question", RECIPES)
def test_a_recipe_has_an_answer_and_the_engines_agree(question, human_embedded, human_neo4j):
    answers = []
    for address in (human_embedded, human_neo4j):
        with gokin.connect(address) as db:
            rows = values(db, RECIPES[question])
        answers.append([[sorted(cell) if isinstance(cell, list) else cell for cell in row] for row in rows])
    assert answers[0]
    assert answers[0] == answers[1]


@pytest.mark.parametrize("script", blocks("python"), ids=["driver", "py2neo"])
def test_another_program_reads_the_graph(script, human_neo4j):
    environment = {**os.environ, "GOKIN_DB": human_neo4j}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == "['programmed cell death']"  # the is_a line of GO:0006915 in the OBO file


def test_the_commands_that_add_a_note(db, engine, files):
    db.load(files.gaf, ontology=write_obo(files.first, {**FIRST, 6915: Term((ROOT,))}))
    _, note, declarations = blocks("sh")
    for line in ((declarations if engine == "embedded" else "") + note).splitlines():
        run_gokin(*shlex.split(line)[1:], "--db", db.store.address)
    assert values(db, "MATCH (n:Note)-[:ABOUT]->(t:Term) RETURN n.text, t.id") == [("ask Ada", "GO:0006915")]
