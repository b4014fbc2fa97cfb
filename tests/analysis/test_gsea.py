"""From a table to its ranked enrichment."""

import io

import numpy as np
import pandas as pd
import pytest

import gokin
from gokin.api.example import ONTOLOGY, STUDY, STUDY_DOWN, STUDY_UP
from tests.support import run_gokin

FEW = {"min_genes": 20, "max_genes": 24}


@pytest.fixture(scope="module")
def study():
    return pd.read_csv(STUDY, index_col=0)


@pytest.fixture(scope="module")
def ranked(human):
    return human.ranked_test(STUDY)


def scores_of(human, table, **options):
    walk = human.ranked_test(table, **FEW, **options).running_score(top=1)
    return walk.set_index("gene")["score"], walk.attrs["ranked_by"]


@pytest.mark.slow
def test_the_planted_processes_lead_the_themes(ranked):
    found, themes = ranked.result().to_frame(), ranked.themes().to_frame()
    assert found["p_value"].is_monotonic_increasing
    assert found["size"].between(10, 500).all()
    assert set(themes["term"]) == set(found["term"][found["p_adjusted"] <= 0.05])
    nes = themes.set_index("term")["nes"]
    assert (nes[list(STUDY_UP)] > 0).all()
    assert (nes[list(STUDY_DOWN)] < 0).all()
    assert (themes["nes"] * nes[themes["representative"]].to_numpy() > 0).all()
    planted = themes.set_index("term")["representative"][[*STUDY_UP, *STUDY_DOWN]]
    assert set(planted) == set(themes["representative"].unique()[:4])


def test_the_running_score_peaks_at_the_leading_edges_end(ranked):
    row = ranked.result().to_frame().set_index("term").loc["GO:0051607"]
    walk = ranked.running_score("go:0051607")
    peak = walk["running_score"].idxmax()
    assert walk.at[peak, "running_score"] == pytest.approx(row["es"])
    edge = walk[: peak + 1].query("member")
    assert ("|".join(edge["gene"]), "|".join(edge["symbol"])) == (
        row["leading_edge"],
        row["leading_edge_symbols"],
    )
    with pytest.raises(gokin.InputError, match="not among the tested terms"):
        ranked.running_score("GO:0008150")


def test_the_order_of_rows_changes_nothing(human, study):
    scores = study["stat"].round(1)
    scores = pd.concat([scores, scores[:500] / 3, scores[:500] / 7])
    found = human.gsea(scores, **FEW)
    assert len(found) > 10
    pd.testing.assert_frame_equal(
        found, human.gsea(scores.sample(frac=1, random_state=1), **FEW), check_exact=True
    )


def test_a_file_a_series_and_a_mapping_agree(human, study, tmp_path):
    study["stat"].to_csv(tmp_path / "genes.rnk", sep="\t", header=False)
    expected = human.gsea(STUDY, **FEW)
    for given in (tmp_path / "genes.rnk", study["stat"], study["stat"].to_dict(), human.study(STUDY)):
        pd.testing.assert_frame_equal(human.gsea(given, **FEW), expected)


def test_the_score_is_a_signed_statistic_or_else_the_signed_p_or_else_the_effect(human, study):
    table = study.assign(stat=study["stat"] ** 2 - 1e-3)  # like a likelihood ratio, with rounding errors
    table.loc[table["pvalue"].idxmin(), "pvalue"] = 0
    p_values = table["pvalue"].clip(lower=table["pvalue"][table["pvalue"] > 0].min())
    signed = -np.log10(p_values) * np.sign(table["log2FoldChange"])
    for given, options, expected in [
        (study, {}, study["stat"]),
        (table, {}, signed),
        (table, {"rank_column": "pvalue"}, signed),
        (signed.rename("pvalue"), {}, signed),
        (study[["baseMean", "log2FoldChange"]], {}, study["log2FoldChange"]),
        (study, {"rank_column": "log2FoldChange"}, study["log2FoldChange"]),
    ]:
        scores, _ = scores_of(human, given, **options)
        assert scores.to_numpy() == pytest.approx(expected[scores.index].to_numpy())


def test_a_repeated_gene_takes_its_mean_and_odd_scores_are_reported(human, study, caplog):
    given, known = study["stat"].copy(), scores_of(human, study)[0].index
    given[known[0]], given[known[1]], given[known[2]] = np.inf, np.nan, 1
    scores, _ = scores_of(human, pd.concat([given, pd.Series({known[2]: 2.0})]))
    assert scores[known[0]] == given.replace(np.inf, 0).abs().max()
    assert known[1] not in scores
    assert scores[known[2]] == 1.5
    assert "1 infinite scores" in caplog.text
    assert "1 rows have no score" in caplog.text


def test_each_group_is_a_ranking(human, study):
    flipped = study.assign(stat=-study["stat"], log2FoldChange=-study["log2FoldChange"])
    found = human.gsea(pd.concat([study.assign(cluster=10), flipped.assign(cluster=2)]), **FEW)
    assert found["list"].unique().tolist() == ["2", "10"]
    es = found.pivot(index="term", columns="list", values="es")
    assert es["2"].to_numpy() == pytest.approx(-es["10"].to_numpy(), abs=1e-3)
    pd.testing.assert_frame_equal(found, human.gsea({"2": flipped, "10": study}, **FEW))
    assert "list" not in human.gsea(study.assign(label=np.where(study["stat"] > 0, "up", "down")), **FEW)


def test_what_is_no_ranking_is_refused(human, study):
    hits = study[study["padj"] < 0.05]
    for given, message in [
        (hits, "was filtered.*gokin enrich"),
        (list(hits.index), "no scores to rank by"),
        (study[["baseMean", "lfcSE"]], "several columns may hold the scores"),
        ({}, "empty"),
    ]:
        with pytest.raises(gokin.InputError, match=message):
            human.gsea(given)
    assert len(human.gsea(hits, unfiltered=True, **FEW))


def test_given_sets_rank_every_name(human):
    scores = {f"made{number}": 20.5 - number for number in range(40)}
    sets = {"top": list(scores)[:10], "all": list(scores)}
    found = human.gsea(scores, sets=sets)
    assert found[["term", "size", "es"]].to_numpy().tolist() == [["top", 10, 1]]
    assert found.attrs["ranked_genes"] == 40


def test_the_command_writes_the_table_and_its_pictures(example_db, human, tmp_path):
    options = "--db", example_db, "--min-genes", 20, "--max-genes", 24
    plots = "--plot", "nes.svg", "--plot", "running=running.svg"
    done = run_gokin("gsea", STUDY, *options, *plots, cwd=tmp_path)
    table = pd.read_csv(io.StringIO(done.stdout), sep="\t", comment="#")
    assert table["term"].tolist() == human.gsea(STUDY, **FEW)["term"].tolist()
    assert "ranked by stat" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["nes.svg", "running.svg"]
    assert "--plot running" in run_gokin("gsea", STUDY, *options, "--terms", "GO:0006260", status=2).stderr


def test_fgseas_example_gives_its_authors_results(human, shared):
    studies = shared / "data/studies"
    found = human.gsea(
        studies / "fgsea-naive.vs.th1.rnk.gz", sets=studies / "fgsea-mouse.reactome.gmt.gz", min_genes=15
    )
    found.index = found["term"].str.partition("_")[0].astype(int)
    theirs = pd.read_csv(studies / "fgsea-fgsea_res.tsv.gz", sep="\t", index_col=0).loc[found.index]
    assert len(found) == 586
    assert found["size"].tolist() == theirs["size"].tolist()
    assert found["es"].to_numpy() == pytest.approx(theirs["ES"].to_numpy(), abs=1e-6)
    assert found["nes"].to_numpy() == pytest.approx(theirs["NES"].to_numpy(), rel=0.05)
    # Their table has 100,000 samples, and their README the value of set 5990979.
    assert (found["p_value"] / theirs["pval"])[theirs["pval"] > 1e-4].between(0.5, 2).all()
    assert 1 / 5 < found.at[5990979, "p_value"] / 4.4e-26 < 5


def test_a_small_ranking_finds_its_top_term(shared, tmp_path):
    cases = shared / "data/cases"
    with gokin.connect(tmp_path / "db") as db:
        db.load(cases / "ranked.tsv", ontology=ONTOLOGY, dataset="made")
        found = db.dataset().gsea(cases / "ranked.rnk", reduce=True)
    # The file's top genes are those of DNA repair.
    assert found[found["nes"] > 0]["representative_name"].iloc[0] == "DNA repair"
