"""Themes, of gokin's own results and of other tools'."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

import gokin
from benchmarks.planting import planted_list, recovered
from gokin.analytics.arrays import Sets
from gokin.analytics.enrichment.themes import Findings, by_explained_hits, further_hits, shared_themes
from gokin.api.example import GENES, STUDY
from tests.support import run_gokin

_genes = st.sets(st.integers(0, 29), min_size=1)


def leaders(found):
    return found[found["term"] == found["representative"]]


def sign_of(names):
    return names.str.startswith("positive regulation").astype(int) - names.str.startswith(
        "negative regulation"
    )


@given(st.lists(st.tuples(_genes, st.integers(-1, 1)), min_size=1, max_size=8), _genes)
def test_each_theme_is_the_best_set_once_the_earlier_ones_genes_are_gone(drawn, hits):
    sets, signs = [one | {min(hits)} for one, _ in drawn], np.array([sign for _, sign in drawn])

    def p_value(genes, left):
        return hypergeom.sf(len(genes & hits & left) - 1, len(left), len(genes & left), len(hits & left))

    left = set(range(60))
    plain = np.array([p_value(one, left) for one in sets])
    flat = Sets.of_sizes(np.array([len(one) for one in sets]), np.concatenate([sorted(one) for one in sets]))
    found = Findings(np.log(plain), flat, np.array(sorted(hits)), len(left))
    grouping = by_explained_hits(found, signs)
    for theme, log_p, count in zip(*grouping[:2], further_hits(found, grouping.themes), strict=True):
        best = min((p_value(one, left) for one in sets if one & hits & left), default=np.inf)
        assert count == len(sets[theme] & hits & left)
        if log_p < 0:
            assert np.exp(log_p) == pytest.approx(best) == p_value(sets[theme], left)
            assert best <= plain.max() * (1 + 1e-6)
        left -= sets[theme]
    assert set(grouping.leader) == set(grouping.themes)
    assert (signs * signs[grouping.leader] >= 0).all()


def test_a_theme_that_two_lists_share_is_shown_once():
    one = ["a", "b"], {"a": {"1", "2"}, "b": {"3"}}
    other = ["like a", "c"], {"like a": {"1", "2", "4"}, "a": {"1", "2"}, "c": {"5"}}
    assert shared_themes([one, other]) == ["a", "c", "b"]


def test_three_unrelated_processes_are_the_first_three_themes(human):
    found = human.enrich(GENES, reduce=True)
    themes = leaders(found)
    assert themes["term"].tolist() == found["representative"].unique().tolist()
    # The list has 16 genes of each process.
    assert themes["further_hits"].tolist()[:3] == [16, 16, 16]
    assert "canonical glycolysis" in set(themes["name"])  # and not its parent with the same genes
    plain = human.enrich(GENES, max_p=0.05).set_index("term")["p_value"]
    assert found.set_index("term")["p_value"].sort_index().equals(plain.sort_index())


@pytest.mark.parametrize("options", [{"reduce": True}, {"reduce_above": 0.3}], ids=str)
def test_no_term_or_set_goes_under_one_of_the_opposite_sign(human, options):
    found = human.enrich(STUDY, max_p=0.5, **options)
    assert set(sign_of(found["name"])) == {-1, 0, 1}
    assert (sign_of(found["name"]) * sign_of(found["representative_name"]) >= 0).all()
    sets = {"POSITIVE_REGULATION_OF_X": GENES[:12], "NEGATIVE_REGULATION_OF_X": GENES[:11], "X": GENES[:10]}
    found = human.enrich(GENES[:12], sets={**sets, "rest": GENES[12:]}, **options)
    assert len(found) == 3
    assert leaders(found)["term"].tolist() == ["POSITIVE_REGULATION_OF_X", "NEGATIVE_REGULATION_OF_X"]


@pytest.mark.slow
def test_planted_terms_are_recovered(full):
    human = full.dataset("human")
    genes_of = {term: set(genes) for term, genes in human.sets().items()}
    genes = sorted(set().union(*genes_of.values()))
    planted, lists = zip(*(planted_list(genes_of, genes, seed) for seed in range(30)), strict=True)
    found = human.enrich({f"{seed:02}": hits for seed, hits in enumerate(lists)}, reduce=True)
    answers = found.groupby("list")["representative"].agg(list)
    assert np.mean([recovered(genes_of, *pair) for pair in zip(planted, answers, strict=True)]) >= 0.9


def test_summarize_keeps_aspects_and_lists_apart(example):
    table = example.dataset("human", aspect="all").enrich(STUDY)
    for terms in (table, table[["term", "list", "p_adjusted"]]):
        found = example.dataset("human").summarize(terms)
        keys = ["list", "term"]
        assert set(map(tuple, found[keys].values)) == set(
            map(tuple, table.query("p_adjusted <= 0.05")[keys].values)
        )
        aspects = found.set_index(keys)["aspect"]
        assert aspects[list(zip(found["list"], found["representative"], strict=True))].tolist() == list(
            aspects
        )
        assert ("further_hits" in found) == ("genes" in terms)
    assert set(example.dataset("human").summarize(table, "CC")["aspect"]) == {"CC"}


def test_without_genes_terms_are_grouped_by_meaning_under_small_ones(human, caplog):
    table = human.enrich(GENES, max_p=1e-6)
    found = human.summarize(table[["term", "p_value"]])
    sizes = table.set_index("term")["background_count"]
    small = (sizes[leaders(found)["term"]] <= 500).tolist()
    assert small == sorted(small, reverse=True)
    assert small[0]
    assert not small[-1]
    assert len(small) < len(found) / 2
    assert human.summarize(list(table["term"]))["representative"].tolist() == found["representative"].tolist()
    assert "no p-values" in caplog.text
    assert len(human.summarize(table, max_p=0)) == 0
    with pytest.raises(gokin.InputError, match="p-values, which lie between 0 and 1"):
        human.summarize(pd.DataFrame({"term": table["term"], "x": np.log10(table["p_value"])}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "first"),
    [  # each file's best term of at most 500 genes
        ("clusterprofiler", "mitotic nuclear division"),
        ("david", "innate immune response"),
        ("enrichr", "regulation of cell migration"),
        ("and-p-values", None),
    ],
)
def test_other_tools_tables_are_read_as_they_are(human_embedded, shared, tmp_path, name, first):
    source = shared / f"data/studies/terms-{name}.txt.gz"
    run_gokin("summarize", source, "--db", human_embedded, "--dataset", "human", "-o", tmp_path / "out.tsv")
    found = pd.read_csv(tmp_path / "out.tsv", sep="\t", comment="#")
    assert found["term"].is_unique
    assert 2 <= len(leaders(found)) < 0.6 * len(found)
    assert found["representative_name"][0] == first if first else found["p_value"][0] == 1e-300
