"""The real example that ships in the package."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "example"

ONTOLOGY = _FOLDER / "go.obo.gz"
ANNOTATIONS = _FOLDER / "human.gaf.gz"
CREDIT = (
    "The example is human, from the Gene Ontology (release 2019-01-27) and UniProt-GOA (January 2019), "
    "both CC BY 4.0."
)

# Model-labelled: well-known genes of three unrelated processes.
PROCESSES = {
    "DNA repair": "BRCA1 BRCA2 RAD51 XRCC1 XRCC4 LIG4 ERCC1 ERCC4 XPA XPC MSH2 MSH6 MLH1 OGG1 MUTYH PALB2",
    "glycolysis": "HK1 HK2 GCK GPI PFKM PFKL PFKP ALDOA ALDOC TPI1 PGK1 PGAM1 ENO1 ENO2 PKM PKLR",
    "muscle contraction": (
        "MYH2 MYH3 MYH6 MYH7 MYL1 MYL3 ACTA1 TNNT1 TNNT2 TNNT3 TNNI1 TNNI2 TNNC1 TNNC2 TPM2 MYBPC1"
    ),
}
GENES = [gene for genes in zip(*map(str.split, PROCESSES.values()), strict=True) for gene in genes]
