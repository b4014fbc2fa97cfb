"""Each public function and method describes its parameters and its result, and its example runs."""

import doctest
import inspect
import re
import shutil

import pytest

import gokin
from gokin.api.example import GENES
from scripts.write_reference import public_functions

FUNCTIONS = dict(public_functions())


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.slow
def test_the_docstring_is_complete_and_its_example_runs(name, example_db, tmp_path, monkeypatch):
    text = inspect.getdoc(FUNCTIONS[name]) or ""
    described = set(re.findall(r"\w+", " ".join(re.findall(r"^[\w, ]+$", text, re.MULTILINE))))
    assert set(inspect.signature(FUNCTIONS[name]).parameters) - {"self"} <= described
    assert "\nReturns\n" in text
    monkeypatch.chdir(tmp_path)
    address = example_db
    if name.startswith(("Database.", "gokin.connect")) or "write=True" in text:
        address = shutil.copytree(example_db, tmp_path / "private")
    monkeypatch.setenv("GOKIN_DB", str(address))
    with gokin.connect() as db:
        names = {"gokin": gokin, "db": db, "data": db.dataset("human"), "genes": list(GENES)}
        example, report = doctest.DocTestParser().get_doctest(text, names, name, None, 0), []
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        failed, attempted = runner.run(example, out=report.append)
    assert attempted > 0
    assert failed == 0, "".join(report)
