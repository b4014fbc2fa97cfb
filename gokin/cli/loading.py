"""The `load` and `refresh` commands."""

from typing import Annotated

import typer

import gokin
from gokin.cli.groups import grouped
from gokin.cli.options import Db
from gokin.cli.releases import AsJson, print_changes
from gokin.options.loading import LoadOptions, RefreshOptions

app = typer.Typer()

Annotations = Annotated[
    str | None,
    typer.Option(metavar="FILE|URL", help="GAF, GPAD, gene2go, GFF3, GMT or a table of genes and GO ids."),
]
Ontology = Annotated[
    str | None, typer.Option(metavar="FILE|URL", help="Move every dataset to this ontology.")
]


@app.command()
@grouped
def load(
    *, annotations: Annotations = None, options: LoadOptions, as_json: AsJson = False, db: Db = None
) -> None:
    """Load an ontology, annotations or further gene ids."""
    with gokin.connect(db) as database:
        changes = database.load(annotations, **options.keywords)
    print_changes(changes, as_json)


@app.command()
@grouped
def refresh(
    *, ontology: Ontology = None, options: RefreshOptions, as_json: AsJson = False, db: Db = None
) -> None:
    """Reread the recorded sources, and write what has changed."""
    with gokin.connect(db) as database:
        changes = database.refresh(ontology, **options.keywords)
    print_changes(changes, as_json)
