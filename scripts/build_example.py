"""Derive the demo's data from a GO release, a human GAF file and a table of NCBI's ids.

    pip install deflate
    python scripts/build_example.py go.obo.gz goa_human.gaf.gz gene-ids.tsv.gz

The table has the columns GeneID, Symbol, Ensembl and UniProt, with | between the ids of a cell.

Kept: every gene with its id and symbol; every annotation with its evidence code, qualifier and
negation; every annotated term and its ancestors over all five relations, with names, secondary ids and
subsets; a few obsolete terms; and each gene's Entrez and Ensembl ids. Information content from
annotations, and the similarities built on it, equal those of the full files.

Dropped, so that the ontology and the annotations stay under 2 MB: terms with no human annotation at or
below them (so measures that count a term's children or descendants differ); definitions and synonyms of
terms; names and synonyms of genes; references, with/from, extensions, and each annotation's own date and
source.
"""

import argparse
import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import deflate

from gokin.atomic import replacing
from gokin.loader.annotations import read_annotations
from gokin.loader.obo import read_ontology
from gokin.loader.schema import AnnotationTables, OntologyTables
from gokin.vocabulary import ASPECTS

FOLDER = Path(__file__).parents[1] / "gokin" / "example"
MOST_BYTES = 2_000_000
# Two terms with very many paths to the root, which try the search for disjunctive common ancestors.
MANY_PATHS = ("GO:0061706", "GO:0061284")
# Obsolete terms whose terms to consider have human genes, and so are kept anyway.
OBSOLETE = ("GO:0000067", "GO:0000072", "GO:0000189")
LICENCE = "under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)"
GAF_ASPECTS = {"BP": "P", "MF": "F", "CC": "C"}


def obo_lines(ontology: OntologyTables, annotated: set[str]) -> Iterator[str]:
    terms = {term["id"]: term for term in ontology.terms.to_pylist()}
    primary = {alt_id: term["id"] for term in terms.values() for alt_id in term["alt_ids"]}
    parents = defaultdict(list)
    for edge in ontology.edges.to_pylist():
        parents[edge["child"]].append((edge["relation"], edge["parent"]))

    kept, waiting = set(), [*annotated, *MANY_PATHS, *OBSOLETE]
    while waiting:
        term_id = waiting.pop()
        term_id = primary.get(term_id, term_id)
        if term_id in terms and term_id not in kept:
            kept.add(term_id)
            waiting += [parent for _, parent in parents[term_id]] + terms[term_id]["replaced_by"]

    yield "format-version: 1.2"
    yield f"data-version: releases/{ontology.version}"
    yield f"remark: From the Gene Ontology, by the Gene Ontology Consortium, {LICENCE}."
    yield "remark: Cut down for gokin's demo to the terms of human genes, without definitions or synonyms."
    yield "ontology: go"
    for term in (terms[term_id] for term_id in sorted(kept)):
        yield from ("", "[Term]", f"id: {term['id']}", f"name: {term['name']}")
        yield f"namespace: {ASPECTS[term['aspect']]}"
        yield from (f"alt_id: {alt_id}" for alt_id in term["alt_ids"])
        yield from (f"subset: {subset}" for subset in term["subsets"])
        for relation, parent in sorted(parents[term["id"]]):
            yield f"is_a: {parent}" if relation == "is_a" else f"relationship: {relation} {parent}"
        if term["obsolete"]:
            yield "is_obsolete: true"
            yield from (f"replaced_by: {other}" for other in term["replaced_by"])
            yield from (f"consider: {other}" for other in term["consider"])
            yield f"comment: {term['comment']}"


def gaf_lines(source: AnnotationTables, ontology: OntologyTables) -> Iterator[str]:
    aspects = {
        term_id: GAF_ASPECTS[term["aspect"]]
        for term in ontology.terms.to_pylist()
        for term_id in (term["id"], *term["alt_ids"])
    }
    genes = {gene["id"]: gene for gene in source.genes.to_pylist()}
    yield "!gaf-version: 2.1"
    yield f"!From the human annotations of UniProt-GOA and the Gene Ontology Consortium, {LICENCE}."
    yield "!Cut down for gokin's demo: rows are merged, and references and several other columns are empty."
    yield f"!Generated: {source.date}"
    # In this order neighbouring rows are most alike, and pack best.
    for row in sorted(
        source.annotations.to_pylist(),
        key=lambda row: (genes[row["gene"]]["symbol"], row["gene"], row["term"], row["evidence"]),
    ):
        gene = genes[row["gene"]]
        qualifier = "|".join(filter(None, ["NOT" if row["negated"] else "", row["qualifier"]]))
        cells = [gene["namespace"], gene["id"], gene["symbol"], qualifier, row["term"], "", row["evidence"]]
        yield "\t".join(
            [*cells, "", aspects.get(row["term"], ""), "", "", "protein", f"taxon:{gene['taxon']}", "", ""]
        )


def id_lines(source: AnnotationTables, table: Path) -> Iterator[str]:
    """A gene takes the rows that hold its accession and its symbol, or failing that either of them."""
    by_accession, by_symbol = defaultdict(set), defaultdict(set)
    with gzip.open(table, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            ids = (int(row["GeneID"]), row["Ensembl"])
            by_symbol[row["Symbol"]].add(ids)
            for accession in row["UniProt"].split("|"):
                by_accession[accession].add(ids)
    rows = []
    for gene in source.genes.to_pylist():
        same_accession, same_symbol = by_accession[gene["id"]], by_symbol[gene["symbol"]]
        rows += [(*ids, gene["id"]) for ids in same_accession & same_symbol or same_accession or same_symbol]
    yield "UniProt\tGeneID\tEnsembl"
    yield from (f"{accession}\t{entrez}\t{ensembl}" for entrez, ensembl, accession in sorted(rows))


def packed(lines: Iterator[str]) -> bytes:
    """Gzip without a time stamp. libdeflate packs tighter than zlib, whose best would not fit."""
    return bytes(deflate.gzip_compress("".join(f"{line}\n" for line in lines).encode(), 12))


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive the demo's data.")
    parser.add_argument("obo")
    parser.add_argument("gaf")
    parser.add_argument("ids", type=Path)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    ontology, annotations = read_ontology(arguments.obo), read_annotations(arguments.gaf)
    files = {
        "go.obo.gz": packed(obo_lines(ontology, set(annotations.annotations["term"].to_pylist()))),
        "human.gaf.gz": packed(gaf_lines(annotations, ontology)),
    }
    if sum(map(len, files.values())) >= MOST_BYTES:
        raise SystemExit(f"Terms and annotations exceed {MOST_BYTES:,} bytes, so nothing was written.")
    files["human-ids.tsv.gz"] = packed(id_lines(annotations, arguments.ids))
    for name, content in files.items():
        print(f"{name}: {len(content):,} bytes")
        with replacing(arguments.folder / name) as temporary:
            temporary.write_bytes(content)


if __name__ == "__main__":
    main()
