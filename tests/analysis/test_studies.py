"""What a table is taken for. Every expected list is filtered here with pandas, apart from gokin's reader."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, norm

import gokin
from gokin import InputError
from gokin.api.example import GENES, STUDY, STUDY_DOWN, STUDY_UP
from tests.support import run_gokin


@pytest.fixture(scope="module")
def symbols(human):
    found = human.genes()
    return found.loc[~found["symbol"].duplicated(keep=False), "symbol"].to_numpy(object)


@pytest.fixture
def study(symbols):
    """1,200 genes, of which 100 rise and 100 fall, and 50 were not tested."""
    rng = np.random.default_rng(0)
    z = rng.normal(size=1200) + np.r_[[5] * 100, [-5] * 100, [0] * 1000]
    p = 2 * norm.sf(abs(z))
    frame = pd.DataFrame({"gene": rng.choice(symbols, 1200, replace=False), "logFC": z / 4, "pvalue": p})
    frame["padj"] = np.r_[false_discovery_control(p[:-50]), [np.nan] * 50]
    return frame.sample(frac=1, random_state=0, ignore_index=True)


@pytest.fixture
def markers():
    rows = [
        *(("T", gene, 1e-9, 1e-5, 1.0) for gene in GENES[:8]),
        ("T", GENES[8], 1e-12, 1e-8, 3.0),
        ("T", GENES[9], 1e-9, 1e-5, -2.0),
        ("T", GENES[10], 1e-3, 1.0, 2.0),
        *(("B", gene, 1e-9, 1e-5, -1.0) for gene in GENES[20:26]),
    ]
    return pd.DataFrame(rows, columns=["cluster", "gene", "p_val", "p_val_adj", "avg_log2FC"])


def as_sets(lists):
    return {name: set(genes) for name, genes in lists.items()}


def up_and_down(hits, effect="logFC"):
    return {"up": set(hits.loc[hits[effect] > 0, "gene"]), "down": set(hits.loc[hits[effect] < 0, "gene"])}


def test_a_whole_study_equals_its_lists_against_its_tested_genes(human, study, caplog):
    caplog.set_level("INFO", "gokin")
    hits = study[study["padj"] <= 0.05].sort_values("pvalue")
    lists = {"up": hits.loc[hits["logFC"] > 0, "gene"], "down": hits.loc[hits["logFC"] < 0, "gene"]}
    found = human.enrich(study)
    [notice] = [message for message in caplog.messages if "whole study" in message]
    assert all(words in notice for words in ("padj ≤ 0.05", "logFC", f"up ({len(lists['up'])})", "1,150"))
    assert found.equals(human.enrich(lists, study.dropna()["gene"]))
    assert found.attrs["list_sizes"] == {name: len(genes) for name, genes in lists.items()}
    expected = {"p_adjusted_column": "padj", "effect_column": "logFC", "hit_p": 0.05, "background": "table"}
    assert expected.items() <= found.attrs.items()


def test_a_file_a_frame_and_a_read_study_agree_whatever_the_order_of_rows(human, study, tmp_path):
    study.set_index("gene").rename_axis(None).iloc[::-1].to_csv(tmp_path / "study.csv", na_rep="NA")
    found = human.enrich(study)
    assert found.equals(human.enrich(tmp_path / "study.csv"))
    assert found.equals(human.enrich(human.study(study)))


def test_the_example_finds_what_was_planted(human):
    found = human.enrich(STUDY, max_p=0.05)
    assert set(STUDY_UP) <= set(found.loc[found["list"] == "up", "term"]) - set(STUDY_DOWN)
    assert set(STUDY_DOWN) <= set(found.loc[found["list"] == "down", "term"])
    typed, named = (found.loc[0, column].split("|") for column in ("genes", "symbols"))
    assert all(gene.startswith("ENSG") for gene in typed)
    assert human.genes(typed)["symbol"].tolist() == named


def test_options_set_the_cut_offs(human, study):
    hits = study[(study["padj"] <= 0.001) & (study["logFC"].abs() >= 1.3)]
    assert as_sets(human.study(study, hit_p=0.001, min_effect=1.3).lists) == up_and_down(hits)
    raw = human.study(study, adjust=False)
    assert as_sets(raw.lists) == up_and_down(study[study["pvalue"] <= 0.05])
    assert len(raw.background) == len(study)
    best = study[study["logFC"] < 0].dropna().nsmallest(7, "pvalue")
    assert human.study(study, top_genes=7, markers="negative").lists == {"down": best["gene"].tolist()}
    assert human.study(study, table="list").lists == {"list": study["gene"].tolist()}


def test_only_a_whole_studys_raw_p_values_are_adjusted(human, study):
    raw = study.drop(columns="padj")
    assert as_sets(human.study(raw).lists) == up_and_down(raw[false_discovery_control(raw["pvalue"]) <= 0.05])
    filtered = raw[raw["pvalue"] <= 0.1]
    assert human.study(filtered).hits == filtered["gene"].tolist()
    assert set(human.study(filtered, hit_p=0.05).hits) == set(raw.loc[raw["pvalue"] <= 0.05, "gene"])
    assert human.study(filtered).background is None
    assert "filtered already" in human.study(filtered).summary


def test_hits_without_a_direction(human, study, caplog):
    hits = study[study["padj"] <= 0.05]
    assert as_sets(human.study(study.drop(columns="logFC")).lists) == {"hits": set(hits["gene"])}
    study.loc[hits.index[0], "logFC"] = np.nan
    found = human.study(study)
    assert set(found.hits) == set(hits["gene"][1:])
    assert found.attrs["without_a_sign"] == 1
    assert "1 hits have no sign in logFC" in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.rename(
            columns={"pvalue": "KO_vs_WT.P.Value", "padj": "KO.FDR", "logFC": "KO_logFC"}
        ),
        lambda table: table.assign(**{"-log10(padj)": -np.log10(table["padj"])}),
        lambda table: pd.DataFrame(
            {
                "Gene names": table["gene"],
                "Student's T-test Difference a_b": table["logFC"],
                "-Log Student's T-test p-value a_b": -np.log10(table["pvalue"]),
                "neg_log10_padj": -np.log10(table["padj"]),
            }
        ),
        lambda table: table.assign(FoldChange=2 ** table["logFC"]).drop(columns="logFC"),
        lambda table: table.assign(group=np.where(table["padj"] <= 0.05, "changed", "ns")),
        lambda table: table.assign(label=table["gene"].where(table["padj"] <= 1e-6)),
    ],
    ids=[
        "headers with a contrast",
        "a repeat as a logarithm",
        "only logarithms",
        "ratios",
        "a label for a plot",
        "a sparse label",
    ],
)
def test_other_layouts_of_the_same_study(human, study, change):
    assert human.study(change(study)).lists == human.study(study).lists


def test_several_contrasts_need_a_choice(human, study):
    two = study[["gene"]].assign(padj_a=study["padj"], padj_b=1.0, logFC_a=study["logFC"], logFC_b=0.0)
    with pytest.raises(InputError, match=r"(?s)`p_column`.*padj_a.*padj_b"):
        human.enrich(two)
    with pytest.raises(InputError, match=r"(?s)`effect_column`.*logFC_a.*logFC_b"):
        human.enrich(two, p_column="padj_a")
    found = human.study(two, p_column="padj_a", effect_column="logFC_a")
    assert as_sets(found.lists) == as_sets(human.study(study).lists)


def test_a_short_table_with_large_p_values_needs_a_choice(human, study):
    short = study.head(500)
    with pytest.raises(InputError, match=r"table='study'.*table='list'"):
        human.enrich(short)
    assert as_sets(human.study(short, table="study").lists) == up_and_down(short[short["padj"] <= 0.05])
    assert len(human.study(short, table="list").hits) == 500


def test_a_given_background_replaces_the_studys(human, study, symbols):
    found = human.enrich(study, symbols)
    assert set(found["background_size"]) == {len(symbols)}
    assert set(found["list"]) == {"up", "down"}


def test_markers_are_positive_where_a_group_has_both_signs(human, markers):
    found = human.study(markers)
    assert (found.kind, found.background) == ("markers", None)
    assert found.lists == {"T": [GENES[8], *GENES[:8]], "B": list(GENES[20:26])}
    assert human.study(markers, markers="negative").lists == {"T": [GENES[9]], "B": list(GENES[20:26])}
    assert human.study(markers, top_genes=2).lists == {"T": [GENES[8], GENES[0]], "B": list(GENES[20:22])}
    assert human.study(markers, groups=True).lists == found.lists
    assert human.study(markers, groups=True, table="list").attrs["list_sizes"] == {"T": 11, "B": 6}
    markers.loc[0, "avg_log2FC"] = np.nan
    assert human.study(markers).attrs["without_a_sign"] == 1


def test_unfiltered_markers_are_adjusted_within_each_group(human, study):
    one = study.drop(columns="padj")
    stacked = pd.concat([one.assign(group="a"), one.assign(group="b", pvalue=one["pvalue"] ** 0.5)])
    stacked["q"] = stacked.groupby("group")["pvalue"].transform(false_discovery_control)
    hits = stacked[(stacked["q"] <= 0.05) & (stacked["logFC"] > 0)]
    assert as_sets(human.study(stacked.drop(columns="q")).lists) == dict(
        hits.groupby("group")["gene"].agg(set)
    )
    assert list(human.study(stacked, table="study").lists) == ["a up", "a down", "b up", "b down"]


def test_only_clusters_divide_a_plain_list_unasked(human):
    table = pd.DataFrame({"gene": GENES[:6], "category": list("aaabbb")})
    assert human.study(table).lists == {"list": list(GENES[:6])}
    halves = {"a": list(GENES[:3]), "b": list(GENES[3:6])}
    assert human.study(table, group_column="category").lists == halves
    assert human.study(table.rename(columns={"category": "cluster"})).lists == halves
    assert human.study(dict(table.to_numpy()), groups=True).lists == halves


def test_flagged_proteins_are_left_out_and_counted(human):
    table = pd.DataFrame({"Gene names": GENES[:4], "Reverse": ["+", "", "", ""]})
    found = human.study(table.assign(**{"Potential contaminant": ["+", "+", "", ""]}))
    assert (found.hits, found.attrs["flagged_rows"]) == (list(GENES[2:4]), 2)


def test_a_ranking_is_sent_to_gsea(human, symbols, caplog):
    ranking = pd.Series(np.linspace(3, -3, len(symbols)), symbols)
    for given in (ranking, {"a": GENES, "b": ranking}):
        with pytest.raises(InputError, match=r"gsea.*table='list'"):
            human.enrich(given)
    assert human.study(ranking, symbols).kind == human.study(ranking, table="list").kind == "list"
    assert human.study(ranking.head(200)).kind == "list"
    assert "of all genes" not in caplog.text
    assert human.study(symbols).kind == "list"
    assert "of all genes" in caplog.text


def test_several_studies_keep_their_own_backgrounds(human, study):
    other = study.head(1100).assign(logFC=-study["logFC"])
    found = human.enrich({"a": study, "b": other, "c": GENES}, max_p=0.9, correction="holm")
    for name, alone in (("a", study), ("b", other)):
        expected = human.enrich(alone, max_p=0.9, correction="holm")
        expected["list"] = f"{name} " + expected["list"]
        assert found[found["list"].str.startswith(name)].reset_index(drop=True).equals(expected)
        assert found.attrs["tables"][name]["background_genes"] == len(alone.dropna())
    assert list(found.attrs["list_sizes"]) == ["a up", "a down", "b up", "b down", "c"]


@pytest.mark.parametrize("more", [[], ["--reduce", "--plot", "empty.svg"], ["--test", "elim"]])
def test_a_study_without_hits_gives_an_empty_table(example_db, study, tmp_path, more):
    study.assign(padj=0.9).to_csv(tmp_path / "study.csv", index=False)
    done = run_gokin("enrich", "study.csv", "--db", example_db, *more, cwd=tmp_path)
    [header] = done.stdout.splitlines()
    assert header.startswith("term\tname\tlist\t")
    assert "gokin gsea" in done.stderr


def test_a_piped_study_is_read_once_for_its_table_and_its_picture(example_db, tmp_path):
    text = pd.read_csv(STUDY).to_csv(index=False)
    done = run_gokin("enrich", "-", "--plot", tmp_path / "a.svg", "--db", example_db, stdin=text)
    assert "representative" not in done.stdout
    assert done.stderr.count("whole study") == 1
    assert "virus" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"pvalue": [0.01, 7.5]}, {}, "7.5 in column 2 .* is no p-value"),
        ({"padj": ["0.01", "ns"]}, {}, "'ns' in column 2 .* is not a number"),
        ({"pvalue": [0.01, 0.02]}, {"min_effect": 1}, "needs a column of effects"),
        ({"logFC": [1.0, 2.0]}, {"hit_p": 0.01}, "needs a column of p-values"),
        ({"logFC": [1.0, 2.0]}, {"table": "study"}, "needs p-values"),
        ({"pvalue": [0.01, 0.02]}, {"table": "list", "hit_p": 0.01}, "takes every row"),
        ({"pvalue": [0.01, 0.02]}, {"p_column": "fdr"}, "no column 'fdr'"),
    ],
)
def test_bad_tables_and_options_name_the_cause(human, columns, options, message):
    text = pd.DataFrame({"gene": GENES[:2], **columns}).to_csv(index=False)
    with pytest.raises(InputError, match=message):
        human.enrich(gokin.Upload("table.csv", text.encode()), **options)


@pytest.mark.parametrize("option", ["background", "sets"])
def test_an_error_names_the_input_that_caused_it(human, option):
    with pytest.raises(InputError) as raised:
        human.enrich(GENES, **{option: gokin.Upload("empty.txt", b"")})
    assert raised.value.option == option


def test_a_piped_list_among_several_serves_the_picture_too(example_db, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(GENES[::3]))
    line = "enrich", "a.txt", "-", "--plot", "a.svg", "--db", example_db
    done = run_gokin(*line, stdin="\n".join(GENES[1::3]), cwd=tmp_path)
    assert {row.split("\t")[2] for row in done.stdout.splitlines()} == {"list", "a", "-"}
    assert (tmp_path / "a.svg").exists()
