"""From a mirror of GO's site, whose human file is half RNAs, to the terms of a list of Ensembl ids."""

import io
import random

import pandas as pd
import pytest

import gokin
from tests.storage.mirror import write_gpi
from tests.storage.small import ROOT, Term, go, write_obo
from tests.support import run_gokin

DNA_REPAIR, SILENCING = "GO:0006281", "GO:0035195"


def publish(site, rows, ensembl, rna_terms, rna_count):
    """`rows` are protein, symbol, term, evidence and qualifier. Each RNA has two or three terms."""
    chance = random.Random(1)
    cells = [("UniProtKB", *row, "protein") for row in rows]
    for number in range(rna_count):
        name = f"URS{number:010X}_9606"
        cells += [
            ("RNAcentral", name, name, term, "IEA", "", "miRNA")
            for term in chance.sample(rna_terms, 2 + number % 2)
        ]
    site.gaf.write_text(
        "!gaf-version: 2.2\n"
        + "".join(
            f"{db}\t{one}\t{symbol}\t{qualifier}\t{term}\tPMID:1\t{evidence}\t\tP\t\t\t{kind}\ttaxon:9606\t20260101\tX\t\t\n"
            for db, one, symbol, term, evidence, qualifier, kind in cells
        )
    )
    write_gpi(
        site.gpi,
        {
            f"UniProtKB:{one}": "|".join(f"Ensembl:{gene}.8" for gene in genes)
            for one, genes in ensembl.items()
        },
    )


def enriched(address, genes):
    printed = run_gokin("enrich", "-", "--db", address, stdin="\n".join(genes)).stdout
    table = pd.read_csv(io.StringIO(printed), sep="\t")
    return table[table["p_adjusted"] <= 0.05]


@pytest.mark.slow
def test_a_small_release(empty_db, site):
    """Protein n has the term 1 + n % 10. Were the RNAs in the background, all ten would be enriched."""
    write_obo(site.obo, {ROOT: Term(), **{number: Term((ROOT,)) for number in range(1, 14)}})
    ensembl = {f"P{number:05d}": [f"ENSG{number:011d}"] for number in range(300)}
    rows = [(one, f"S{number}", go(1 + number % 10), "IDA", "") for number, one in enumerate(ensembl)]
    publish(site, rows, ensembl, [go(11), go(12), go(13)], 3000)
    summary = run_gokin("load", "--species", "human", "--db", empty_db).stdout
    assert "3,000 of the 3,300 objects are RNAs or complexes" in summary
    ids = [genes[0] for genes in ensembl.values()]
    assert list(enriched(empty_db, ids[:200:10])["term"]) == [go(1)]
    assert enriched(empty_db, random.Random(1).sample(ids, 100)).empty
    with gokin.connect(empty_db) as db:
        attrs = db.dataset().enrich(ids[:200:10]).attrs
    assert (attrs["go_release"], attrs["ontology"]) == ("2020-02-10", "2020-01-01")


@pytest.fixture(scope="module")
def human_2026(shared):
    """NCBI's annotations of 2026 under a UniProt id of each protein-coding gene, and their Ensembl ids."""
    data = shared / "data"
    ids = pd.read_csv(data / "gene-ids-human-2026-03.tsv.gz", sep="\t", dtype=str)
    ids = ids[ids["gene_type"] == "protein-coding"].dropna(subset=["uniprot", "ensembl"])
    ids = ids.assign(uniprot=ids["uniprot"].str.partition("|")[0]).drop_duplicates("uniprot")
    rows = pd.read_csv(data / "gene2go-human-2026-03.gz", sep="\t", dtype=str)
    rows = rows.merge(ids, left_on="GeneID", right_on="entrez").assign(qualifier="")
    columns = ["uniprot", "symbol", "GO_ID", "Evidence", "qualifier", "Category"]
    return rows[columns], dict(zip(ids["uniprot"], ids["ensembl"].str.split("|"), strict=True))


@pytest.mark.slow
def test_the_human_release_of_2026(engine, empty_db, site, shared, human_2026):
    rows, ensembl = human_2026
    proteins = sorted(set(rows["uniprot"]))
    if engine == "neo4j":  # where writing and wiping the other aspects takes long, and shows nothing more
        rows = rows[rows["Category"] == "Process"]
    rows = rows.drop(columns="Category")
    site.obo.write_bytes((shared / "data/go-basic-2026-05-19.obo.gz").read_bytes())
    # GO's file has 19,126 such objects. Their usual terms: silencing by miRNA, RNA processing and splicing.
    publish(site, rows.to_numpy().tolist(), ensembl, [SILENCING, "GO:0006396", "GO:0000398"], 19_126)
    summary = run_gokin("load", "--species", "human", "--db", empty_db).stdout
    assert "19,126 of the " in summary
    repair = sorted(set(rows.loc[rows["GO_ID"] == DNA_REPAIR, "uniprot"]))
    found = enriched(empty_db, [ensembl[one][0] for one in random.Random(1).sample(repair, 60)])
    assert found["term"].iloc[0] == DNA_REPAIR
    lists = {
        seed: [ensembl[one][0] for one in random.Random(seed).sample(proteins, 300)] for seed in range(3)
    }
    with gokin.connect(empty_db) as db:
        data = db.dataset()
        assert [int((data.enrich(genes)["p_adjusted"] <= 0.05).sum()) for genes in lists.values()] == [
            0,
            0,
            0,
        ]
