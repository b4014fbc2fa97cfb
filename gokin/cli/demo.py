"""The `demo` command."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import gokin
from gokin import progress
from gokin.api import example
from gokin.cli.printing import emit
from gokin.folders import data_folder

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
    """Try gokin on real example data, in a database of its own."""
    folder = folder or data_folder() / "demo"
    folder.mkdir(parents=True, exist_ok=True)
    db, genes = folder / "demo-db", folder / "demo-genes.txt"
    print(
        f"{example.CREDIT}\nThe first run also compiles the kernels, which takes some seconds.",
        file=sys.stderr,
    )
    with progress.task("Preparing the demo"), gokin.connect(db) as database:
        example.load_example(database)
        scores = database.dataset("human").gene_similarity(_SCORED)
    if not genes.exists():
        genes.write_text("\n".join(example.GENES) + "\n", encoding="utf-8")
    print("How alike these genes are in biological process, from 0 to 1:\n", file=sys.stderr)
    emit(scores, None)
    listed = shlex.quote(str(genes.absolute()))
    print(
        f"\nTo go on, with {len(example.GENES)} genes from three processes:\n\n"
        f"  export GOKIN_DB={shlex.quote(str(db.absolute()))}\n"
        f"  gokin cluster {listed} --plot clusters.png\n"
        f"  gokin enrich {listed} --reduce\n"
        f"  gokin report {listed} -o report.html\n"
        "  gokin sim genes BRCA1 RAD51 --explain\n\n"
        "For today's data, unset GOKIN_DB and run `gokin load --species human`.",
        file=sys.stderr,
    )
