"""Every annotation sample loads with its rows accounted for, and the example matches its source."""

import pandas as pd
import pyarrow.compute as pc
import pytest

import gokin
from gokin.api import example
from gokin.loader.annotations import read_annotations
from gokin.loader.categories.files import read_categories
from gokin.loader.obo import read_ontology
from tests.loader.reading import read_list
from tests.loader.samples import assert_accounted


@pytest.fixture(scope="module")
def human(shared):
    data = shared / "data"
    return read_annotations(data / "goa_human-2019-01.gaf.gz", ids=data / "gene-ids-human-2022-09.tsv.gz")


# Rows of the large files are from the data's README; the others from `grep -vc '^[!#]'`.
@pytest.mark.parametrize(
    ("name", "format_name", "rows", "used"),
    [
        ("goa_fly-2019-01.gaf.gz", "GAF", 119_735, 119_735),
        ("goa_mouse-2019-01.gaf.gz", "GAF", 396_273, 396_273),
        ("gene2go-human-2022-09.gz", "gene2go", 348_116, 348_116),
        ("formats/no-version.gaf", "GAF", 6, 6),
        ("formats/pombase.gaf", "GAF", 370, 370),
        ("formats/qualifiers-2.2.gaf", "GAF", 9, 9),
        ("formats/pombase.gpad", "GPAD", 1_984, 1_984),
        ("formats/arabidopsis-association.txt.gz", "table", 34_284, 34_284),
        ("formats/eggnog.emapper.annotations", "eggNOG-mapper", 2, 1),  # its first query has no GO id
    ],
)
def test_a_sample_loads(shared, name, format_name, rows, used):
    tables = read_annotations(shared / "data" / name)
    assert (tables.format, tables.rows_read, tables.rows_used) == (format_name, rows, used)
    assert_accounted(tables)


@pytest.mark.parametrize(
    ("names", "genes", "pairs"),
    [
        ("ontology-term.gff3 pannzer.GO.out bingo.txt bare-numbers-map.txt go-and-po.gaf", 4, 7),
        ("funannotate-three-columns.txt trinotate-with-log-lines.xls phytozome.annotation_info.txt", 4, 7),
        ("go-sets.gmt go-sets-gprofiler.gmt term-to-genes.tsv", 9, 9),
        ("passing/biomart-r.tsv passing/blast2go.annot passing/deepgoplus.tsv passing/plaza.tsv", 4, 7),
        ("passing/plaza-old.csv passing/sixteen.gaf passing/trinotate-report.xls", 4, 7),
        ("passing/quickgo.tsv passing/tair-goslim.txt cafa.txt", 4, 8),
        ("passing/blast2go-table.txt", 5, 7),
    ],
)
def test_small_files_in_other_tools_layouts(shared, names, genes, pairs):
    """The genes and pairs are counted in the files."""
    for name in names.split():
        tables = read_annotations(shared / "data/cases" / name)
        assert (name, len(tables.genes), len(tables.annotations)) == (name, genes, pairs)


def test_human_has_the_published_counts(human):
    """The counts are those of the data's README."""
    assert (human.rows_read, human.rows_used, len(human.genes)) == (475_402, 475_402, 19_739)
    roots = pc.field("term").isin(["GO:0008150", "GO:0003674", "GO:0005575"])
    counted = human.annotations.filter(~pc.field("negated") & (pc.field("evidence") != "ND") & ~roots)
    assert len(counted.group_by(["gene", "term"]).aggregate([])) == 277_343


def test_entrez_ids_and_symbols_meet(shared, human):
    data = shared / "data"
    entrez = read_annotations(data / "gene2go-human-2022-09.gz", ids=data / "gene-ids-human-2022-09.tsv.gz")
    symbols = {gene["id"]: gene["symbol"] for gene in entrez.genes.to_pylist()}
    products = human.genes.to_pylist()
    for number, symbol in {"7157": "TP53", "4193": "MDM2", "472": "ATM"}.items():
        assert symbols[number] == symbol
        assert {gene["symbol"] for gene in products if number in gene["xrefs"]} == {symbol}


def test_gpi_samples(shared):
    folder = shared / "data/formats"
    pombe = read_annotations(folder / "pombase.gpad", gpi=folder / "pombase.gpi")
    assert_accounted(pombe)
    assert {gene["id"]: gene["symbol"] for gene in pombe.genes.to_pylist()}["SPBP4H10.11c"] == "lcf2"
    mouse = read_annotations({"MGI:1918911": ["GO:0000001"]}, gpi=folder / "mgi-2.0.gpi")
    assert {gene["id"]: gene["symbol"] for gene in mouse.genes.to_pylist()}["MGI:1918911"] == "0610005C13Rik"


def test_list_samples(shared):
    folder = shared / "data/formats"
    genes = set(read_annotations(folder / "arabidopsis-association.txt.gz").genes["id"].to_pylist())
    study = folder / "arabidopsis-study.txt"
    assert read_list(study, known=genes.__contains__) == study.read_text().split()
    # zcat | grep -c .
    assert len(read_list(folder / "arabidopsis-population.txt.gz", known=genes.__contains__)) == 33239
    # The sheet has 401 rows and no header, and starts with an id that GOA does not know.
    mouse = read_list(folder / "mouse-genes.xlsx", known={"Pkm", "Eno1"}.__contains__)
    assert (len(mouse), mouse[:2]) == (401, ["ENSMUSG00000083773", "Pkm"])


def test_the_slim_sample_gives_a_category_for_each_term(shared):
    categories = read_categories(shared / "data/formats/goslim_generic.obo")
    assert len(categories) == 149  # grep -c '^\[Term\]'
    assert categories["reproduction"] == ["GO:0000003"]


def test_the_example_is_small():
    assert example.ONTOLOGY.stat().st_size + example.ANNOTATIONS.stat().st_size < 2_000_000
    assert example.IDS.stat().st_size + example.STUDY.stat().st_size < 250_000


@pytest.mark.slow
def test_the_example_study_is_enriched_in_what_was_planted(example_db):
    study = pd.read_csv(example.STUDY).dropna()
    with gokin.connect(example_db) as db:
        data = db.dataset("human")
        for sign, planted in ((1, example.STUDY_UP), (-1, example.STUDY_DOWN)):
            hits = study.loc[(study["padj"] <= 0.05) & (sign * study["log2FoldChange"] > 0), "gene_id"]
            found = data.enrich(list(hits), background=list(study["gene_id"])).set_index("term")
            assert found.loc[list(planted), "name"].to_dict() == planted
            assert (found.loc[list(planted), "p_adjusted"] < 1e-6).all()


def test_the_example_has_ncbis_ids():
    genes = read_annotations(example.ANNOTATIONS, ids=example.IDS).genes
    assert genes.filter(pc.field("symbol") == "TP53")["xrefs"][0].as_py() == ["7157", "ENSG00000141510"]
    assert pc.mean(pc.greater(pc.list_value_length(genes["xrefs"]), 0)).as_py() > 0.95


def test_the_example_keeps_every_annotation_and_ancestor(shared, human):
    cut = read_annotations(example.ANNOTATIONS)
    assert cut.annotations.drop_columns("references") == human.annotations.drop_columns("references")
    assert cut.genes.select(["id", "symbol"]) == human.genes.select(["id", "symbol"])
    small, full = read_ontology(example.ONTOLOGY), read_ontology(shared / "data/go-2019-01-27.obo.gz")
    assert small.edges == full.edges.filter(pc.field("child").isin(small.terms["id"]))
    covered = {*small.terms["id"].to_pylist(), *pc.list_flatten(small.terms["alt_ids"]).to_pylist()}
    assert {*human.annotations["term"].to_pylist(), "GO:0061706", "GO:0061284"} <= covered
