"""The `demo` command."""

import gzip
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import gokin
from gokin import progress
from gokin.api import example
from gokin.cli.printing import emit, show
from gokin.folders import data_folder
from gokin.notices import collected_notices

app = typer.Typer()

_SCORED = ["BRCA1", "BRCA2", "RAD51", "HK1", "PFKM", "MYH7", "TNNT2"]


@app.command()
def demo(
    folder: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", file_okay=False, help="Keep the demo's database and files here."
        ),
    ] = None,
) -> None:
    """Try gokin on example data, in a database of its own."""
    folder = folder or data_folder() / "demo"
    folder.mkdir(parents=True, exist_ok=True)
    db, study, genes = (folder.absolute() / name for name in ("demo-db", "demo-study.csv", "demo-genes.txt"))
    print(
        f"{example.CREDIT}\nThe first run also compiles the kernels, which takes some seconds.",
        file=sys.stderr,
    )
    if not study.exists():
        study.write_bytes(gzip.decompress(example.STUDY.read_bytes()))
    if not genes.exists():
        genes.write_text("\n".join(example.GENES) + "\n", encoding="utf-8")
    with progress.task("Preparing the demo"), gokin.connect(db) as database, collected_notices():
        example.load_example(database)
        dataset = database.dataset("human")
        themes = dataset.enrich(example.STUDY, reduce=True).query("term == representative")
        scores = dataset.gene_similarity(_SCORED)
    print(f"\nWhat the hits of {study.name}, a simulated DESeq2 table, have in common:\n", file=sys.stderr)
    show(themes[["list", "name", "study_count", "background_count", "p_adjusted"]], stderr=True)
    print("\nHow alike some genes are in biological process, from 0 to 1:\n", file=sys.stderr)
    emit(scores, None)
    table, listed = shlex.quote(str(study)), shlex.quote(str(genes))
    print(
        f"\nTo go on, with that study and with {len(example.GENES)} genes from three processes:\n\n"
        f"  export GOKIN_DB={shlex.quote(str(db))}\n"
        f"  gokin report {table} -o report.html\n"
        f"  gokin enrich {table} --reduce --plot bars=themes.png\n"
        f"  gokin gsea {table} --reduce\n"
        f"  gokin cluster {listed} --plot clusters.png\n"
        "  gokin sim genes BRCA1 RAD51 --explain\n\n"
        "For today's data, unset GOKIN_DB and run `gokin load --species human`.",
        file=sys.stderr,
    )
