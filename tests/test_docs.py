"""The manual's examples run, and its generated parts and links are current.

Blocks marked `sh` or `python` are run. Those marked `bash` need a network or a cluster.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gokin
from gokin.api.example import GENES
from scripts.write_reference import filled

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", ["README.md", "docs/tutorial.md", "docs/choosing.md", "docs/large-jobs.md", "docs/python.md"]
)
def test_examples_run(page, example_db, tmp_path):
    shutil.copytree(example_db, tmp_path / "db")
    (tmp_path / "demo-genes.txt").write_text("\n".join(GENES))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell, python = "\n".join(blocks(page, "sh")), "\n".join(blocks(page, "python"))
    assert shell or python
    for command in (["bash", "-eo", "pipefail", "-c", shell], [sys.executable, "-c", python]):
        environment = {**os.environ, "GOKIN_DB": "db", "PATH": path}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def test_the_calls_that_replace_other_tools_run(example_db):
    db, text = gokin.connect(example_db), (ROOT / "docs/migrating.md").read_text(encoding="utf-8")
    a, b, groups = "GO:0007166", "GO:0007267", {"one": GENES[:5], "two": GENES[5:10]}
    names = {
        "gokin": gokin,
        "db": db,
        "data": db.dataset(),
        "a": a,
        "b": b,
        "terms": [a, b],
        "groups": groups,
    }
    calls = re.findall(r"`((?:db|data|gokin)\.[^`]+)`", text)
    calls += [
        f"data.gene_similarity(genes, {option})"
        for option in re.findall(r'`((?:measure|combine)="[^`]+)`', text)
    ]
    assert len(calls) > 30
    for call in calls:
        assert eval(call, {**names, "genes": GENES[:12], "background": GENES}) is not None, call


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_generated_parts_and_links_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert filled(text) == text, "run python scripts/write_reference.py"
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
