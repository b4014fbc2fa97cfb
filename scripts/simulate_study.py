"""Simulate the example study: a table in DESeq2's layout, for some of the example's genes.

    python scripts/simulate_study.py

A gene's estimate is its true log2 fold change plus normal noise, which is greater for rare transcripts.
The true change is 0, but for most genes of the planted processes and for a few others.
"""

import gzip
import tempfile

import numpy as np
import pandas as pd
from scipy import stats

import gokin
from gokin.api import example

SEED = 1
GENES = 4000
MEASURED_MEMBERS = 0.6  # the share of a planted process that is in the table
RESPONDING_MEMBERS = 0.6
RESPONDING_OTHERS = 0.03
LEAST_MEAN = 10  # below it, DESeq2's independent filtering leaves no adjusted p-value
MEMBERS = (
    "MATCH (g:Gene)-[:ANNOTATED_WITH]->(:Term)-[:IS_A|PART_OF*0..]->(:Term {id: $term}) "
    "RETURN DISTINCT g.id AS gene"
)


def planted_signs() -> pd.Series[int]:
    """For each Ensembl id that names one gene of the example: 1 for up, -1 for down, and otherwise 0."""
    ids = pd.read_csv(example.IDS, sep="\t", dtype=str).dropna()
    ids = ids.assign(Ensembl=ids["Ensembl"].str.split("|")).explode("Ensembl")
    ids = ids.drop_duplicates("Ensembl", keep=False).drop_duplicates("UniProt")
    signs = pd.Series(0, index=ids["Ensembl"].to_numpy())
    with tempfile.TemporaryDirectory() as folder, gokin.connect(f"{folder}/db") as db:
        example.load_example(db)
        for sign, terms in ((1, example.STUDY_UP), (-1, example.STUDY_DOWN)):
            for term in terms:
                signs[ids["UniProt"].isin(db.cypher(MEMBERS, {"term": term})["gene"]).to_numpy()] = sign
    return signs.sort_index()


def simulate(signs: pd.Series[int]) -> pd.DataFrame:
    chance = np.random.default_rng(SEED)
    members = signs[signs != 0].sample(frac=MEASURED_MEMBERS, random_state=chance)
    others = signs[signs == 0].sample(GENES - len(members), random_state=chance)
    signs = pd.concat([members, others]).sort_index()

    responds = chance.random(GENES) < np.where(signs != 0, RESPONDING_MEMBERS, RESPONDING_OTHERS)
    direction = np.where(signs != 0, signs, chance.choice([-1, 1], GENES))
    mean = chance.lognormal(5.5, 1.9, GENES)
    error = np.sqrt(0.04 + 3 / mean) * chance.lognormal(0, 0.15, GENES)
    change = responds * direction * chance.gamma(5, 0.3, GENES) + chance.normal(0, error)
    p_values = 2 * stats.norm.sf(np.abs(change / error))
    adjusted = np.full(GENES, np.nan)
    adjusted[mean >= LEAST_MEAN] = stats.false_discovery_control(p_values[mean >= LEAST_MEAN])
    columns = {
        "baseMean": mean.round(1),
        "log2FoldChange": change.round(3),
        "lfcSE": error.round(3),
        "stat": (change / error).round(5),
        "pvalue": [f"{value:.3g}" for value in p_values],
        "padj": ["NA" if np.isnan(value) else f"{value:.3g}" for value in adjusted],
    }
    return pd.DataFrame(columns, index=pd.Index(signs.index, name="gene_id"))


def main() -> None:
    text = simulate(planted_signs()).to_csv(lineterminator="\n")
    example.STUDY.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
