"""The manual's examples run, and its generated parts and links are current.

On the runnable pages, blocks marked `sh` or `python` are run.
Those marked `bash` need a network or a cluster.
"""

import ast
import gzip
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import gokin
from gokin.api.example import GENES, PROCESSES, STUDY, STUDY_UP
from scripts.write_reference import filled
from tests.support import run_gokin

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need nothing but the example data. The Cypher page has tests of its own.
RUNNABLE = "tutorial", "choosing", "large-jobs", "python", "repeating", "report", "prioritize"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def run_line(line, stdin):
    """A line that ends in a gokin command runs in this process. The shell runs any other."""
    before, _, last = line.rpartition(" | ")
    if last.startswith("gokin ") and ">" not in shlex.split(last, comments=True):
        fed = run_line(before, stdin) if before else stdin
        return run_gokin(*shlex.split(last, comments=True)[1:], stdin=fed).stdout
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", line], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in RUNNABLE)])
def test_examples_run(page, example_db, tmp_path, monkeypatch):
    shutil.copytree(example_db, tmp_path / "db")
    (tmp_path / "demo-genes.txt").write_text("\n".join(GENES))
    (tmp_path / "demo-study.csv").write_bytes(gzip.decompress(STUDY.read_bytes()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOKIN_DB", "db")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith("export "):
            monkeypatch.setenv(*line.removeprefix("export ").split("="))
        else:
            run_line(line, None)
        for written in re.findall(r"(?:-o|--plot) (?:\w+=)?(\S+\.\w+)", line):
            assert Path(written).stat().st_size > 0, line
    exec("\n".join(blocks(page, "python")), {})


MIGRATING = (ROOT / "docs/migrating.md").read_text(encoding="utf-8")
CALLS = re.findall(r"`((?:db|data|gokin)\.[^`]+)`", MIGRATING)
CALLS += [
    f"data.gene_similarity(genes, {one})" for one in re.findall(r'`((?:measure|combine)="[^`]+)`', MIGRATING)
]
REPAIR = PROCESSES["DNA repair"].split()
# The GOSim paper's pair of signalling terms, which both lie under "cell communication".
A, B, ABOVE_BOTH = "GO:0007166", "GO:0007267", "GO:0007154"


def finds(column, *values):
    return lambda found: not set(values).isdisjoint(found[column])


def is_similarity(found):
    """Symmetric, not constant, and no item is more like another than like itself."""
    scores = found.to_numpy()
    return np.allclose(scores, scores.T) and np.ptp(scores) > 0 and scores.max() == scores.diagonal().max()


# By the last method in a call. The genes are of DNA repair, and the study has its planted processes.
RIGHT = {
    "connect": lambda found: found.datasets() == ["human"],
    "dataset": lambda found: found.genes(["TP53"])["id"].tolist() == ["P04637"],
    "annotations": finds("term", "GO:0000724"),
    "genes": finds("id", "P38398"),
    "ancestors": finds("term", ABOVE_BOTH),
    "descendants": finds("name", "Wnt signaling pathway"),
    "common": finds("term", ABOVE_BOTH),
    "plot": lambda found: any(
        word in text.get_text() for text in found.findobj(Text) for word in ("repair", "signal")
    ),
    "term_similarity": is_similarity,
    "gene_similarity": is_similarity,
    "set_similarity": is_similarity,
    "features": lambda found: found.shape == (len(REPAIR), 250),
    "evaluate": finds("label", "DNA repair"),
    "ic": lambda found: found["term"].tolist() == [A, B] and (found["ic"] > 0).all(),
    "categorize": finds("category", "DNA metabolic process", "Stress response", "DNA repair"),
    "enrich": lambda found: finds("name" if "name" in found else "category", *THEMES)(found),
    "gsea": lambda found: finds("name", *THEMES)(found.query("p_adjusted < 0.05")),
    "summarize": finds("representative_name", "DNA repair"),
    "sets": lambda found: "BRCA1" in found["GO:0006281"],
}
THEMES = (
    "DNA repair",
    "DNA metabolic process",
    "nucleotide-excision repair, DNA incision",
    "Metabolism",
    *STUDY_UP.values(),
)


@pytest.fixture(scope="module")
def names(example_db):
    with gokin.connect(example_db) as db:
        data = db.dataset()
        sets = data.sets()
        yield {
            "gokin": gokin,
            "db": db,
            "data": data,
            "a": A,
            "b": B,
            "terms": [A, B],
            "genes": REPAIR,
            "background": GENES,
            "groups": {name: genes.split() for name, genes in PROCESSES.items()},
            "study": STUDY,
            "ranks": pd.read_csv(STUDY, index_col=0)["stat"].dropna(),
            "sets": {name: sets[term] for term, name in {"GO:0006281": "DNA repair", **STUDY_UP}.items()},
            "term_table": pd.DataFrame({"term": ["GO:0006281", "GO:0006302"], "p": [1e-9, 1e-4]}),
        }


@pytest.mark.slow
@pytest.mark.parametrize("call", dict.fromkeys(CALLS))
def test_each_call_that_replaces_another_tools_gives_a_right_answer(call, names, example_db, monkeypatch):
    monkeypatch.setenv("GOKIN_DB", example_db)
    outermost, found = ast.parse(call, mode="eval").body, eval(call, dict(names))
    assert RIGHT[outermost.func.attr](found)
    settings = getattr(found, "attrs", {})
    for one in outermost.keywords:
        if isinstance(one.value, ast.Constant) and type(settings.get(one.arg)) is type(one.value.value):
            assert settings[one.arg] == one.value.value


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
