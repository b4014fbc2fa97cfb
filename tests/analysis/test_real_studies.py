"""Published tables run as they are, and equal the same lists filtered here with pandas."""

import io

import pandas as pd
import pytest
from scipy.stats import hypergeom

import gokin
from gokin.api.example import ONTOLOGY
from tests.support import run_gokin


@pytest.fixture(scope="module")
def current(current_db):
    return current_db.dataset("human")


def opened(shared, name):
    path = shared / "data" / "studies" / name
    is_csv = ".csv" in name
    unnamed = 0 if is_csv and "pbmc" not in name else None
    return path, pd.read_csv(path, sep="," if is_csv else "\t", index_col=unnamed, low_memory=False)


def assert_same(found, expected):
    """Genes within a cell may be in another order, so their symbols are compared by length."""
    assert len(found) > 100
    pd.testing.assert_frame_equal(
        *(
            table.drop(columns="genes").assign(symbols=table["symbols"].str.len())
            for table in (found, expected)
        )
    )


@pytest.mark.parametrize(
    ("name", "names", "adjusted", "effect"),
    [
        ("deseq2-human-macrophage-ifng.tsv.gz", ["gene", "SYMBOL"], "padj", "log2FoldChange"),
        ("deseq2-human-sars-cov-2.tsv.gz", ["gene"], "padj", "log2FoldChange"),
        ("deseq2-human-mov10.csv.gz", [], "padj", "log2FoldChange"),
        ("deseq2-human-dht.csv.gz", [], "padj", "log2FoldChange"),
        ("deseq2-human-hoxa1.csv.gz", ["symbol", "entrez"], "padj", "log2FoldChange"),
        ("goat-wingo-2020-mass-spec.tsv.gz", ["gene", "Protein"], "pvalue_adjust", "log2fc"),
    ],
)
def test_whole_studies(current, shared, name, names, adjusted, effect):
    path, table = opened(shared, name)
    hits, tested = table[table[adjusted] <= 0.05], table.dropna(subset=adjusted)
    parts = hits[hits[effect] > 0], hits[hits[effect] < 0], tested
    up, down, background = (part[names] if names else part.index.tolist() for part in parts)
    assert_same(current.enrich(path), current.enrich({"up": up, "down": down}, background))


@pytest.mark.parametrize(
    ("name", "effect"),
    [("seurat-pbmc-all-markers.csv.gz", "avg_logFC"), ("seurat-signed-markers.csv.gz", "avg_log2FC")],
)
def test_markers(current, shared, name, effect):
    path, table = opened(shared, name)
    hits = table[(table["p_val_adj"] <= 0.05) & (table[effect] > 0)]
    lists = hits.groupby("cluster", sort=False)["gene"].agg(list).to_dict()
    assert_same(current.enrich(path, max_p=0.05), current.enrich(lists, max_p=0.05))


def test_a_crispr_screen(current, shared):
    """These are mouse genes, which match the human ones of the same symbol."""
    path, table = opened(shared, "mageck-gene-summary.txt.gz")
    lists = {
        name: table.loc[table[f"{side}|fdr"] <= 0.05, "id"] for name, side in [("up", "pos"), ("down", "neg")]
    }
    assert_same(current.enrich(path), current.enrich(lists, table["id"]))


def test_protein_groups(current, shared):
    path, table = opened(shared, "maxquant-proteinGroups.txt.gz")
    flagged = table[["Reverse", "Potential contaminant", "Only identified by site"]].eq("+").any(axis=1)
    found = current.enrich(path)
    assert found.attrs["flagged_rows"] == flagged.sum()
    assert_same(
        found, current.enrich(table.loc[~flagged, ["Majority protein IDs", "Protein IDs", "Gene names"]])
    )


def test_interferon_induces_the_response_to_interferon(current, shared):
    path, table = opened(shared, "deseq2-human-macrophage-ifng.tsv.gz")
    found = current.enrich(path, column="SYMBOL", max_p=0.05).set_index(["list", "name"])
    row = found.loc["up", "response to type II interferon"]
    # The same table counted from the annotations, with scipy's tail.
    up = table[(table["padj"] <= 0.05) & (table["log2FoldChange"] > 0)]
    tested, hits = (
        set(current.genes(some["SYMBOL"].dropna()).query("status == 'ok'")["id"]) for some in (table, up)
    )
    members = set(current.annotations([row["term"]])["id"])
    expected = hypergeom.sf(len(hits & members) - 1, len(tested), len(tested & members), len(hits))
    assert row["p_value"] == pytest.approx(expected, rel=1e-8)
    assert expected < 1e-10
    pathways = current.enrich(path, sets=shared / "data/truth/reactome-2022.gmt.gz", reduce=True)
    assert pathways.loc[0, ["list", "term"]].tolist() == ["up", "Interferon Signaling"]


def test_the_hoxa1_knockdown_lowers_the_cell_cycle(current, shared):
    path, table = opened(shared, "deseq2-human-hoxa1.csv.gz")
    found = current.enrich(table, reduce=True)
    assert "cell cycle" in found.loc[found["list"] == "down", "name"].iloc[0]
    assert_same(found, current.enrich(path, reduce=True))


def test_small_cases(shared, tmp_path):
    data = shared / "data"
    with gokin.connect(tmp_path / "db") as database:
        database.load(data / "cases/ranked.tsv", ontology=ONTOLOGY, dataset="ranked")
        database.load(data / "cases/two-aspects.tsv", dataset="aspects")

    def enrich(line, status=0):
        return run_gokin("enrich", *line.split(), "--db", tmp_path / "db", cwd=data / "cases", status=status)

    assert "gokin gsea" in enrich("ranked.rnk --dataset ranked", status=2).stderr
    for aspect in ("BP", "BP,CC"):
        done = enrich(f"two-aspects-list.txt --dataset aspects --aspect {aspect} --max-p 0.05")
        assert pd.read_csv(io.StringIO(done.stdout), sep="\t").empty


def test_clusters_saved_by_pandas(human, shared):
    path = shared / "data/cases/clusters-from-pandas.csv"
    expected = human.enrich({"1": ["BRCA1", "RAD51", "XPA"], "2": ["HK1", "PKM", "PFKM"]})
    assert human.enrich(path).equals(expected)
    assert human.enrich(pd.read_csv(path)).equals(expected)
