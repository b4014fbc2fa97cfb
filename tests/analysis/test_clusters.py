import random

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.spatial.distance import pdist, squareform

from gokin import InputError
from gokin.analytics.similarity.clustering import readable_count, ward
from gokin.api.example import GENES, PROCESSES, STUDY
from tests.analysis.literal import Literal


def test_defaults_separate_three_processes_and_name_them(human):
    found = human.clustering(GENES)
    process_of = {gene: name for name, genes in PROCESSES.items() for gene in genes.split()}
    processes = found.members["gene"].map(process_of).groupby(found.members["cluster"]).unique()
    assert processes.map(len).tolist() == [1] * 5  # round(√(48 / 2)) clusters, none mixed
    word = {"DNA repair": "DNA", "glycolysis": "glycol", "muscle contraction": "muscle"}
    assert all(word[one[0]] in label for one, label in zip(processes, found.summary["label"], strict=True))
    assert found.summary["label"].is_unique


def test_the_best_silhouette_is_the_best_of_every_cut(toy_db):
    toy, database = toy_db
    dataset, genes = database.dataset(), list(toy.genes)[:30]
    means = {k: dataset.cluster(genes, k=k).attrs["silhouette"] for k in range(2, 30)}
    assert dataset.cluster(genes, k="silhouette").attrs["silhouette"] == pytest.approx(max(means.values()))


@pytest.mark.parametrize("items", [2, 3, 40, 450])
def test_the_tree_is_scipys(items):
    apart = np.random.default_rng(items).random(items * (items - 1) // 2, np.float32)
    np.testing.assert_allclose(ward(squareform(apart)), linkage(apart, "ward"), rtol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_many_ties_still_give_wards_tree(seed):
    points = np.random.default_rng(seed).integers(0, 3, (300, 4))
    tree = ward(squareform(pdist(points)))
    assert is_valid_linkage(tree)
    # A merge at height h adds h²/2 to the sum of squares within clusters (Ward 1963).
    assert (tree[:, 2] ** 2).sum() / 2 == pytest.approx(((points - points.mean(axis=0)) ** 2).sum())


def test_the_default_cut_parts_no_equal_items():
    two_kinds = np.repeat([[0], [1]], 20, axis=0)
    assert readable_count(ward(squareform(pdist(two_kinds)))) == 2
    assert readable_count(ward(np.zeros((8, 8)))) == 1


def test_a_cut_by_height_is_scipys(human):
    found = human.clustering(GENES, height=0.7)
    ours = found.members.set_index("gene")["cluster"][found.similarity.index].to_numpy(int)
    theirs = fcluster(found.linkage, 0.7, "distance")
    np.testing.assert_array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_input_order_changes_no_cluster(toy_db):
    toy, database = toy_db

    def groups(genes):
        return set(database.dataset().cluster(genes, combine="max").groupby("cluster")["gene"].agg(frozenset))

    assert groups(list(toy.genes)) == groups(random.Random(1).sample(list(toy.genes), len(toy.genes)))


def test_an_evaluation_by_its_definition(human):
    groups = {
        "repair": ["BRCA1", "XPA", "MSH2", "HK1"],
        "sugar": ["PKM", "ENO1", "no-such-gene"],
        "one": ["MYH7"],
    }
    found, scores = (
        human.evaluation(groups),
        human.gene_similarity([g for some in groups.values() for g in some]),
    )
    inside = scores.iloc[:4, :4].to_numpy()[np.triu_indices(4, 1)]
    repair = found.summary.set_index("cluster").loc["repair"]
    assert found.summary["size"].tolist() == [4, 2, 1]
    assert repair["median"] == pytest.approx(np.median(inside))
    assert repair["mad"] == pytest.approx(1.4826 * np.median(abs(inside - np.median(inside))))
    assert repair["medoid"] == scores.iloc[:4, :4].sum().idxmax()
    own, other = 1 - scores.loc["HK1"].iloc[:3].mean(), 1 - scores.loc["HK1", ["PKM", "ENO1"]].mean()
    members = found.members.set_index("gene")
    assert members.at["HK1", "silhouette"] == pytest.approx((other - own) / max(own, other), abs=1e-6)
    assert members.at["MYH7", "silhouette"] == 0
    assert members.at["no-such-gene", "status"] == "unknown"


def test_evaluate_takes_what_cluster_gives(human):
    found = human.clustering([*GENES, "no-such-gene"], k=3)
    np.testing.assert_allclose(human.evaluate(found.members)["silhouette"], found.summary["silhouette"])


def test_terms_can_be_clustered(human):
    repair, sugar = ["GO:0006302", "GO:0006289", "GO:0006298"], ["GO:0006096", "GO:0061621", "GO:0061615"]
    found = human.clustering(repair + sugar)
    assert found.members["cluster"].tolist() == [1, 1, 1, 2, 2, 2]
    assert found.summary["label"].tolist() == ["DNA repair", "glycolytic process"]


def test_an_unbounded_similarity_is_normalised_first(human):
    found = human.clustering(GENES, measure="resnik")
    np.testing.assert_allclose(
        found.similarity, human.gene_similarity(found.similarity.index, measure="resnik", normalize=True)
    )


def test_prototype_scores_do_not_depend_on_the_list(human):
    pair = human.gene_similarity(["MAPK1", "MAPK3"], combine="prototypes").iat[0, 1]
    assert pair > 0.9
    assert (
        human.gene_similarity([*GENES, "MAPK1", "MAPK3"], combine="prototypes").at["MAPK1", "MAPK3"] == pair
    )
    vectors = human.features(["MAPK1", "MAPK3"], components=True).to_numpy()
    assert vectors[0] @ vectors[1] / np.linalg.norm(vectors, axis=1).prod() == pytest.approx(pair, abs=1e-6)


def test_a_fit_on_the_query_counts_each_gene_once(human):
    options = {"combine": "prototypes", "fit": "query"}
    whole = human.gene_similarity(GENES, **options)
    again = human.gene_similarity([*GENES, "P38398"], **options)  # BRCA1's id
    np.testing.assert_allclose(again.loc[GENES, GENES], whole, atol=1e-6)
    np.testing.assert_allclose(
        human.gene_similarity(GENES, GENES[:3], **options), whole[GENES[:3]], atol=1e-6
    )


def test_the_components_share_is_of_all_the_features_variance(human):
    features = human.features(GENES, fit="query").to_numpy(np.float64)
    variances = np.linalg.svd(features - features.mean(axis=0), compute_uv=False) ** 2
    found = human.clustering(GENES, combine="prototypes", fit="query").components.attrs["variance_shares"]
    assert found == pytest.approx(variances[:2] / variances.sum())


@pytest.mark.slow
def test_explain_names_the_most_informative_ancestor_under_wang_too(example, human):
    ic = human.ic().set_index("term")["ic"]
    for row in human.explain("BRCA1", "TP53", measure="wang").itertuples():
        assert ic[row.ancestor] == ic[example.common(row.term_a, row.term_b)["term"]].max()


def test_features_are_similarities_to_the_best_annotated_genes(human):
    features = human.features(GENES)
    most_terms = human.genes().sort_values(["terms", "id"], ascending=[False, True])["id"].head(250)
    np.testing.assert_array_equal(
        features, human.gene_similarity(GENES, most_terms, measure="jiang", combine="max")
    )
    assert list(features.columns) == most_terms.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda human: human.cluster(["TP53"]), "from 2 to"),
        (lambda human: human.cluster(GENES, k=49), "cannot make 49"),
        (lambda human: human.cluster(GENES, k="many"), "or silhouette"),
        (lambda human: human.cluster(GENES, k=2, height=1), "not both"),
        (lambda human: human.evaluate({"a": ["TP53", "ATM"], "b": ["P04637"]}), "two groups"),
        (lambda human: human.gene_similarity(GENES[:9], combine="prototypes", fit="query"), "needs 10 genes"),
        (lambda human: human.gene_similarity(GENES, combine="simgic", measure="wang"), "combine by bma"),
        (lambda human: human.gene_similarity(GENES, measure="cosine"), "choose from lin"),
        (lambda human: human.gene_similarity(GENES, alpha=1), "without measure='fussimeg'"),
        (lambda human: human.gene_similarity(GENES, fit="query"), "without combine='prototypes'"),
        (lambda human: human.gene_similarity(GENES, weights="MF=2"), "`aspect` does not"),
        (lambda human: human.cluster(["GO:0006281", "GO:0006096"], combine="bma"), "between terms"),
        (lambda human: human.explain("TP53", "ATM", combine="simgic"), "no terms to explain"),
    ],
)
def test_what_has_no_meaning_is_refused(human, call, message):
    with pytest.raises(InputError, match=message):
        call(human)


def test_a_cluster_of_terms_is_labelled_by_an_ancestor_that_its_members_share(toy_db):
    toy, database = toy_db
    literal, found = Literal(toy), database.dataset().clustering(list(toy.parents)[1:], k=12)
    for row in found.summary.itertuples():
        members = set(found.members["term"][found.members["cluster"] == row.cluster])
        covered = {term: len(members & literal.below(term)) for term in literal.terms if term != literal.root}
        label = row.terms.split("|")[0]
        shared = [term for term in covered if covered[term] == len(members)]
        assert row.label_members == covered[label]
        if shared:
            assert label in shared
            assert len(literal.below(label)) == min(len(literal.below(term)) for term in shared)
        hedge = "" if shared else "mostly " if 2 * covered[label] > len(members) else "partly "
        assert row.label.startswith(f"{hedge}term {label[3:]}")


def test_a_label_says_when_it_is_broad_or_not_shared(human):
    repair = ["GO:0006302", "GO:0006289", "GO:0006298"]  # three kinds of DNA repair
    # In GO of 2019, glycolysis is a metabolic process like them, and muscle contraction shares only the root.
    groups = {"broad": [*repair, "GO:0006096"]}, {"apart": [*repair, "GO:0006936"]}
    broad, apart = (human.evaluate(one)["label"].item() for one in groups)
    assert broad.endswith("metabolic process (mostly DNA repair)")
    assert apart == "mostly DNA repair"


def test_a_whole_study_gives_its_hits(human, caplog):
    caplog.set_level("INFO", "gokin")
    hits = pd.read_csv(STUDY).query("padj <= 0.05")["gene_id"].tolist()
    found = human.clustering(STUDY)
    assert found.members["gene"].tolist() == human.gene_matrix(STUDY).rows == hits
    assert found.members.attrs["hit_p"] == 0.05
    assert f"took the {len(hits)} of 4,000 rows" in caplog.text
    assert found.summary["medoid_symbol"].tolist() == human.genes(found.summary["medoid"])["symbol"].tolist()
    assert "ENSG" not in "".join(found.summary["label"])


def test_groups_may_be_long_or_wide(human):
    wide = pd.DataFrame({name: genes.split() for name, genes in PROCESSES.items()})
    long = wide.melt(var_name="process", value_name="gene").assign(batch=[1, 2] * 24)
    assert human.evaluate(wide).equals(human.evaluate(long, group_column="process"))


def test_pairs_carry_a_tables_other_columns(human):
    given = pd.DataFrame(
        {"score": [7, 9], "gene1": ["P04637", "HK1"], "gene2": ["MDM2", "nobody"], "assay": "Y2H"}
    )
    found = human.pair_similarity(given)
    assert found[["symbol_a", "input_score", "assay"]].to_numpy().tolist() == [
        ["TP53", 7, "Y2H"],
        ["HK1", 9, "Y2H"],
    ]
    assert found["score"][0] == human.gene_similarity(["TP53"], ["MDM2"]).iat[0, 0]
