"""The `web` command."""

import sys
from importlib.util import find_spec

import typer

import gokin
from gokin import progress
from gokin.cli.groups import grouped
from gokin.cli.options import Db
from gokin.errors import GokinError
from gokin.options.questions import WebOptions
lazy from gokin.web.server import Server, warm_up

app = typer.Typer()


@app.command()
@grouped
def web(options: WebOptions, db: Db = None) -> None:
    """Serve a web page for analyses and look-ups."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise GokinError("the web page needs FastAPI and uvicorn; add them with: pip install fastapi uvicorn")
    with gokin.connect(db) as database, Server(database, options) as server:
        with progress.task("Warming up"):
            warm_up(database)
        print(f"gokin is at {server.url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if options.open:
            typer.launch(server.url)
        server.run()
