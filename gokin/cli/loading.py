"""The `load` and `refresh` commands."""

from typing import TYPE_CHECKING, Annotated

import typer

import gokin
from gokin.cli.options import Db
from gokin.cli.releases import AsJson, Force, print_changes

if TYPE_CHECKING:
    pass

app = typer.Typer()


@app.command()
def load(
    annotations: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|URL", help="GAF, GPAD, gene2go, eggNOG, InterProScan or a gene-to-GO table."
        ),
    ] = None,
    ontology: Annotated[
        str | None, typer.Option(metavar="FILE|URL", help="An OBO file. Only the first load needs one.")
    ] = None,
    dataset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The dataset to add or replace. Default: the only one, or the file's name."
        ),
    ] = None,
    species: Annotated[
        str | None, typer.Option(metavar="NAME", help="Download from GO's site: human, mouse, fly, yeast, …")
    ] = None,
    release: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="With --species, a dated release and not the current one."),
    ] = None,
    taxon: Annotated[int | None, typer.Option(metavar="N", help="Keep only this NCBI taxon.")] = None,
    ids: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="A table that adds symbols and further ids to genes."),
    ] = None,
    gpi: Annotated[str | None, typer.Option(metavar="FILE|URL", help="The GPI file of a GPAD file.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Load an ontology and annotations, plain or gzipped."""
    with gokin.connect(db) as database:
        changes = database.load(
            annotations,
            ontology=ontology,
            dataset=dataset,
            taxon=taxon,
            ids=ids,
            gpi=gpi,
            species=species,
            release=release,
            force=force,
        )
    print_changes(changes, as_json)


@app.command()
def refresh(
    ontology: Annotated[
        str | None, typer.Option(metavar="FILE|URL", help="Move every dataset to this ontology.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report the changes, and write nothing.")
    ] = False,
    force: Force = False,
    skip_missing: Annotated[
        bool, typer.Option("--skip-missing", help="Keep what is stored for a source file that is gone.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Also undo changes made by hand to gokin's own data.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Reread the recorded sources, and write what has changed."""
    with gokin.connect(db) as database:
        changes = database.refresh(
            ontology, force=force, dry_run=dry_run, skip_missing=skip_missing, repair=repair
        )
    print_changes(changes, as_json)
