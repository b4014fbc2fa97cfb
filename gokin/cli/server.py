"""`gokin neo4j`: a local Neo4j without Docker."""

import typer

from gokin.api import server
from gokin.cli.groups import grouped
from gokin.options.releases import ServerOptions

app = typer.Typer(help="Run a Neo4j server on this machine. Needs Java and Maven.", no_args_is_help=True)


@app.command()
@grouped
def start(options: ServerOptions) -> None:
    """Fetch Neo4j Community if need be, and start it on the loopback interface."""
    if not server.start_neo4j(options):
        print("Neo4j was started earlier.")
    status()


@app.command()
def stop() -> None:
    """Stop the server. Its data stays."""
    print("Neo4j has stopped." if server.stop_neo4j() else "Neo4j was not running.")


@app.command()
def status() -> None:
    """Say whether the server runs, and where. Exits with 1 if it does not."""
    running = server.neo4j_status()
    if running is None:
        print("Neo4j is not running. `gokin neo4j start` starts it.")
        raise typer.Exit(1)
    print(f"Neo4j is running at {running.address} (process {running.process}, log {running.log_file}).")
    print(
        f"gokin finds the password itself. Other tools log in as {running.user}, with the password in "
        f"{running.password_file}"
    )
    print(f"To use it, add --db {running.address} to a command, or:\n  export GOKIN_DB={running.address}")
