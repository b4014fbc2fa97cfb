"""The `report` and `web` commands."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import gokin
from gokin import progress
from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Background, ClusterCount, ColumnChoice, Db, List, optional_list, writable_as
from gokin.cli.scoring import GeneScoring
from gokin.errors import GokinError
from gokin.output.files import writing

app = typer.Typer()


@app.command()
@grouped
def report(
    data: DatasetChoice,
    scoring: GeneScoring,
    source: List,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", callback=writable_as(("html", "htm")), help="An html file."
        ),
    ],
    background: Background = None,
    categories: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|NAME", help="Default: processes, enzymes or locations, to fit the aspect."
        ),
    ] = None,
    k: ClusterCount = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The report's heading.")] = "Gene list report",
    column: ColumnChoice = None,
) -> None:
    """Write one HTML file with a list's clusters, categories and enriched terms."""
    with data.opened() as dataset:
        genes = gokin.Column(source, column)
        html = gokin.report_html(
            dataset, genes, optional_list(background), categories, title=title, k=k, **scoring.options
        )
    with writing(output) as temporary:
        temporary.write_text(html, encoding="utf-8", errors="replace")
    print(f"Wrote {output}. Open it in a web browser.", file=sys.stderr)


@app.command()
def web(
    db: Db = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. By default, only this computer can connect."),
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A further name by which browsers may reach the server. Repeatable."
        ),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve a web page for making reports, and for looking up terms and genes."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise GokinError("the web page needs FastAPI and uvicorn; add them with: pip install fastapi uvicorn")
    from gokin.web.server import Server, warm_up

    with gokin.connect(db) as database, Server(database, host, port, allow_host or []) as server:
        with progress.task("Warming up"):
            warm_up(database)
        print(f"gokin is at {server.url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if open_browser:
            typer.launch(server.url)
        server.run()
