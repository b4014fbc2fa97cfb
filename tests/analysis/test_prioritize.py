import io

import numpy as np
import pandas as pd
import pytest

from gokin import InputError
from gokin.api.example import PROCESSES
from tests.analysis.literal import Literal
from tests.analysis.toys import random_toy
from tests.support import run_gokin

REPAIR, SUGAR, MUSCLE = (genes.split() for genes in PROCESSES.values())


def dense_ridge(toy, seeds):
    """Each gene's features times their weights, and the intercept, as docs/methods.md defines them."""
    literal, genes = Literal(toy, "genes"), list(toy.genes)

    def row(terms):
        closed = set().union(*map(literal.above, terms))
        return [literal.ic[term] * ((term in closed) + (term in terms)) for term in literal.terms]

    x, y = np.array([row(toy.genes[gene]) for gene in genes]), np.isin(genes, seeds)
    x /= np.sqrt(np.linalg.norm(x, axis=1, keepdims=True))
    x /= np.sqrt((x**2).sum(axis=1).mean())
    centred = x - x.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + 30 * np.eye(x.shape[1]), centred.T @ y)
    return pd.DataFrame(x * weights, genes, literal.terms), y.mean() - x.mean(axis=0) @ weights


@pytest.mark.slow
def test_scores_and_terms_are_those_of_a_dense_ridge_regression(toy_db):
    toy, database = toy_db
    seeds, literal = list(toy.genes)[::13], Literal(toy)
    parts, intercept = dense_ridge(toy, seeds)
    found = database.dataset().prioritize(seeds)
    assert sorted(found["gene"]) == sorted(set(toy.genes) - set(seeds))
    assert found["score"].is_monotonic_decreasing
    assert found["rank"].tolist() == list(range(1, len(found) + 1))
    np.testing.assert_allclose(found["score"], parts.sum(axis=1)[found["gene"]] + intercept, atol=1e-4)
    for gene, text in zip(found["gene"][:20], found["terms"][:20], strict=True):
        left = parts.loc[gene]
        for term in text.split("|"):
            assert left[term] == pytest.approx(left.max(), abs=1e-5)
            left = left.drop([*literal.above(term) | literal.below(term)], errors="ignore")


def test_the_auc_is_that_of_leaving_each_seed_out(toy_db):
    toy, database = toy_db
    seeds, counts = (
        list(toy.genes)[::20],
        pd.Series({gene: len(set(some)) for gene, some in toy.genes.items()}),
    )

    def share(scores, seed):
        others = scores.drop(seeds).round(9)
        return ((others < round(scores[seed], 9)).mean() + (others <= round(scores[seed], 9)).mean()) / 2

    held_out = [share(dense_ridge(toy, [*set(seeds) - {one}])[0].sum(axis=1), one) for one in seeds]
    about = database.dataset().prioritize(seeds).attrs
    assert about["auc"] == pytest.approx(np.mean(held_out), abs=0.01)
    assert about["auc_by_term_count"] == pytest.approx(
        np.mean([share(counts, one) for one in seeds]), abs=1e-3
    )


def test_half_a_process_finds_the_rest_and_names_a_stranger(human, caplog):
    found = human.prioritize([*SUGAR[::2], "KRT5"], top=100)
    assert set(SUGAR[1::2]) <= set(found["symbol"])
    assert "glycoly" in found["term_names"][0]
    assert found.attrs["aspect"] == ["BP", "MF", "CC"]
    assert found.attrs["misfit_seeds"] == ["KRT5"]
    assert found.attrs["auc"] > found.attrs["auc_by_term_count"]
    assert "do not trust" not in caplog.text


def test_seeds_that_are_only_well_studied_get_a_warning(human, caplog):
    genes = human.genes().query("terms >= 30")["id"].sample(30, random_state=0)
    human.prioritize(genes, top=1)
    assert "do not trust this ranking" in caplog.text


def test_candidates_keep_their_scores_and_each_is_accounted_for(example, human, caplog):
    found = human.prioritize(REPAIR[:8], ["MYH7", "no-such-gene", "BRCA1", "MSH2"], validate=False)
    assert found["gene"].tolist() == ["MSH2", "MYH7", "no-such-gene"]
    assert found["status"].tolist() == ["ok", "ok", "unknown"]
    assert found["rank"].tolist() == [1, 2, pd.NA]
    assert "1 candidates are seeds, and are not ranked: BRCA1" in caplog.text
    whole = example.dataset("human", threads=1).prioritize(REPAIR[7::-1], validate=False).set_index("id")
    assert whole["score"][found["id"][:2]].tolist() == found["score"][:2].tolist()


def test_a_chosen_aspect_is_kept(example):
    found = example.dataset("human", aspect="CC").prioritize(MUSCLE, top=20, validate=False)
    terms = set("|".join(found["terms"]).split("|"))
    assert set(example.dataset("human").ic(sorted(terms))["aspect"]) == {"CC"}


def test_another_genome_is_ranked_by_the_same_weights(tmp_path):
    toy = random_toy(1)
    seeds = list(toy.genes)[:6]
    with toy.load(tmp_path / "db") as database:
        database.load({f"new-{gene}": terms for gene, terms in toy.genes.items()}, dataset="new")
        own, copied = (database.dataset("toy").prioritize(seeds, against=one) for one in (None, "new"))
        pairs = [(a, b) for a in seeds for b in ("new-g010", "new-g020")]
        across = database.dataset("toy").pair_similarity(pairs, against="new")
        every = database.dataset("toy").gene_similarity(against="new").to_numpy()
    assert len(copied) == len(toy.genes)
    np.testing.assert_allclose(
        copied.set_index("gene")["score"]["new-" + own["gene"]], own["score"], atol=1e-6
    )
    expected = [np.mean(every < score) for score in across["score"].to_numpy()]
    np.testing.assert_allclose(across["percentile"], expected, atol=1e-6)


def test_seeds_must_leave_something_to_learn_from(toy_db, caplog):
    toy, database = toy_db
    with pytest.raises(InputError, match="must be seeds, and some must not"):
        database.dataset().prioritize(list(toy.genes))
    assert "auc" not in database.dataset().prioritize(["g001"]).attrs
    assert "One seed cannot be cross-validated" in caplog.text


def test_the_command(example_db, human, tmp_path):
    (tmp_path / "locus.csv").write_text("position,gene\n100,MYH7\n200,XPC\n")
    arguments = "prioritize", "-", "--candidates", "locus.csv", "--db", example_db
    done = run_gokin(*arguments, stdin="\n".join(REPAIR[:8]), cwd=tmp_path)
    found, expected = (
        pd.read_csv(io.StringIO(done.stdout), sep="\t"),
        human.prioritize(REPAIR[:8], ["MYH7", "XPC"]),
    )
    assert found["symbol"].tolist() == ["XPC", "MYH7"]
    np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-6)
    assert f"AUC of {expected.attrs['auc']:.3f}" in done.stderr
