"""A seeded property: no layout of a table changes what is read from it. At worst there is a question."""

import csv
import io
import random

import pytest

from gokin.loader.annotations import read_annotations
from gokin.loader.tables.roles import ChoiceError
from tests.loader.samples import pairs_of, upload

TRIALS = 120


def among_others(rng, columns):
    """The columns in any order among counts, labels and prose, perhaps with row names and a title."""
    rows = range(len(next(iter(columns.values()))))
    others = {
        "reads": [rng.randrange(3000) for _ in rows],
        "nr": [row + 1 for row in rows],
        "fold": [f"{rng.gauss(0, 2):.2f}" for _ in rows],
        "change": rng.choices(["up", "down"], k=len(rows)),
        "db": ["UniProt"] * len(rows),
        "note": [f"a remark on row {row}" for row in rows],
    }
    chosen = [*columns.items(), *rng.sample(list(others.items()), rng.randint(0, 3))]
    rng.shuffle(chosen)
    header, *lines = zip(*([name, *cells] for name, cells in chosen), strict=True)
    if writer := rng.choice(["", "pandas", "R"]):
        names = sorted(rng.sample(range(1, 500), len(rows)))
        lines = [(name, *line) for name, line in zip(names, lines, strict=True)]
        header = header if writer == "R" else ("", *header)
    title = rng.choice([[], [["Supplementary table 2"]], [["# made by our tool", *[""] * len(chosen)]]])
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice("\t,;")).writerows([*title, header, *lines])
    return text.getvalue()


def terms(human, rng, genes, ids):
    return {rng.choice(["GO", "term_id", "ID"]): ids}, human.read, ids


def groups(human, rng, genes, ids):
    columns = {rng.choice(["gene", "hit"]): genes, rng.choice(["module", "kind"]): ["blue", "brown"] * 4}
    return columns, human.groups, {"blue": genes[::2], "brown": genes[1::2]}


def pairs(human, rng, genes, ids):
    def read(source):
        return sorted(human.pair_similarity(source)[["gene_a", "gene_b"]].to_numpy().T.tolist())

    headers = rng.choice([("gene1", "gene2"), ("source", "target"), ("protein_a", "protein_b")])
    return dict(zip(headers, (genes[:4], genes[4:]), strict=True)), read, sorted([genes[:4], genes[4:]])


def annotations(human, rng, genes, ids):
    twice = sorted(genes[:4] * 2)
    columns = {rng.choice(["locus", "hit", "mine"]): twice, rng.choice(["GO", "annotation"]): ids}
    return columns, lambda source: pairs_of(read_annotations(source)), sorted(zip(twice, ids, strict=True))


@pytest.mark.parametrize("kind", [terms, groups, pairs, annotations])
@pytest.mark.slow
def test_every_layout_gives_what_was_put_in(human, kind):
    rng, answers = random.Random(kind.__name__), 0
    names, ids = human.genes()["id"].tolist(), human.ic()["term"].tolist()
    for _ in range(TRIALS):
        columns, read, expected = kind(human, rng, rng.sample(names, 8), rng.sample(ids, 8))
        text = among_others(rng, columns)
        try:
            assert read(upload(text)) == expected, text
            answers += 1
        except ChoiceError:
            assert "kind" in columns or "mine" in columns or "hit" in columns, text
    assert answers > 0.75 * TRIALS
