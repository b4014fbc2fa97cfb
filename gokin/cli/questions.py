"""Commands that ask the graph about terms, and `cypher`."""

import json
import sys
from typing import Annotated, Any

import typer

import gokin
from gokin.cli.groups import grouped
from gokin.cli.options import Db, Output
from gokin.cli.pictures import GraphPlot, draw
from gokin.cli.printing import emit
from gokin.options.dataset import RelationOptions, ReleaseOptions
from gokin.options.questions import CommonOptions, CypherOptions, RelativeOptions

app = typer.Typer()

TermId = Annotated[str, typer.Argument(metavar="ID", help="A GO id, such as GO:0006915.")]


@app.command()
@grouped
def term(
    words: Annotated[list[str], typer.Argument(metavar="ID|TEXT", help="A GO id, or words to search for.")],
    options: ReleaseOptions,
    db: Db = None,
    output: Output = None,
) -> None:
    """Show a term, or search names and synonyms, best match first."""
    with gokin.connect(db) as database:
        terms = database.term(" ".join(words), **options.keywords)
    if len(terms) > 1 and output is None and sys.stdout.isatty():
        terms = terms[["term", "name", "aspect", "obsolete"]]
    emit(terms, output)


@app.command()
@grouped
def ancestors(
    term: TermId, options: RelativeOptions, plot: GraphPlot = None, db: Db = None, output: Output = None
) -> None:
    """List the terms above a term, nearest first."""
    with gokin.connect(db) as database:
        emit(database.ancestors(term, **options.keywords), output)
        _draw_above(database, [term], plot, **options.keywords)


def _draw_above(database: gokin.Database, terms: list[str], plot: GraphPlot, **options: Any) -> None:
    name = next(iter(database.datasets()), None) if plot else None  # every dataset has the same graph
    draw(plot, lambda: database.dataset(name, **options).term_graph(terms))


@app.command()
@grouped
def descendants(term: TermId, options: RelativeOptions, db: Db = None, output: Output = None) -> None:
    """List the terms below a term, nearest first."""
    with gokin.connect(db) as database:
        emit(database.descendants(term, **options.keywords), output)


@app.command()
@grouped
def common(
    a: TermId,
    b: TermId,
    options: CommonOptions,
    edges: RelationOptions,
    plot: GraphPlot = None,
    db: Db = None,
    output: Output = None,
) -> None:
    """List the common ancestors of two terms, nearest first."""
    with gokin.connect(db) as database:
        emit(database.common(a, b, **options.keywords, **edges.keywords), output)
        _draw_above(database, [a, b], plot, **edges.keywords)


@app.command()
@grouped
def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The query, or - for standard input.")],
    options: CypherOptions,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="K=V", help="The value of $K: JSON if V is valid JSON, or else the text."),
    ] = None,
    db: Db = None,
    output: Output = None,
) -> None:
    """Run a Cypher query. It is read-only unless given --write."""
    parameters = dict(map(_parameter, param or []))
    with gokin.connect(db) as database:
        table = database.cypher(sys.stdin.read() if query == "-" else query, parameters, **options.keywords)
    if len(table.columns) or output is not None:
        emit(table, output)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise gokin.InputError(f"--param takes NAME=VALUE, not {text!r}")
    try:
        parsed = json.loads(value, parse_constant=str)
    except ValueError:
        return name, value
    # The gene 2E4 is not the number 20000.
    return name, value if isinstance(parsed, float) and "e" in value.lower() and "." not in value else parsed
