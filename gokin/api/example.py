"""The real example that ships in the package."""

from pathlib import Path

lazy from gokin.api.database import Database
lazy from gokin.store.releases.changes import Changes

_FOLDER = Path(__file__).parents[1] / "example"

ONTOLOGY = _FOLDER / "go.obo.gz"
ANNOTATIONS = _FOLDER / "human.gaf.gz"
IDS = _FOLDER / "human-ids.tsv.gz"
CREDIT = (
    "The example is human, from the Gene Ontology (release 2019-01-27) and UniProt-GOA (January 2019), "
    "both CC BY 4.0, with Entrez and Ensembl ids from NCBI Gene (September 2022)."
)

# No experiment: a table in DESeq2's layout, in which the genes of these processes were made to respond.
STUDY = _FOLDER / "simulated-study.csv.gz"
STUDY_UP = {"GO:0051607": "defense response to virus", "GO:0006695": "cholesterol biosynthetic process"}
STUDY_DOWN = {"GO:0006260": "DNA replication", "GO:0006119": "oxidative phosphorylation"}

# Model-labelled: well-known genes of three unrelated processes.
PROCESSES = {
    "DNA repair": "BRCA1 BRCA2 RAD51 XRCC1 XRCC4 LIG4 ERCC1 ERCC4 XPA XPC MSH2 MSH6 MLH1 OGG1 MUTYH PALB2",
    "glycolysis": "HK1 HK2 GCK GPI PFKM PFKL PFKP ALDOA ALDOC TPI1 PGK1 PGAM1 ENO1 ENO2 PKM PKLR",
    "muscle contraction": (
        "MYH2 MYH3 MYH6 MYH7 MYL1 MYL3 ACTA1 TNNT1 TNNT2 TNNT3 TNNI1 TNNI2 TNNC1 TNNC2 TPM2 MYBPC1"
    ),
}
GENES = [gene for genes in zip(*map(str.split, PROCESSES.values()), strict=True) for gene in genes]


def load_example(database: Database) -> Changes:
    """Load the example as the dataset "human". A database that holds an earlier example is updated."""
    if "human" in database.datasets():
        database.refresh(ONTOLOGY)
    return database.load(ANNOTATIONS, ontology=ONTOLOGY, ids=IDS, dataset="human")
