"""The options of questions to the graph, and of the web server."""

from gokin.options.dataset import RelationOptions, ReleaseOptions
from gokin.options.records import Options, Words, option


class RelativeOptions(ReleaseOptions, RelationOptions):
    """Which edges lead to a term's ancestors and descendants, and in which release."""


class CommonOptions(Options):
    disjunctive: bool = option(False, "Drop an ancestor if one other term lies on every path up to it.")


class CypherOptions(Options):
    write: bool = option(False, "Allow the query to change the graph.")


class WebOptions(Options):
    port: int = option(8000, "The port to listen on. 0 takes any free one.", least=0, most=65535)
    host: str = option(
        "127.0.0.1", "Where to listen. By default, only this computer can connect.", metavar="ADDRESS"
    )
    allow_host: Words | None = option(
        None, "A further name by which browsers may reach the server.", metavar="NAME", many=True
    )
    open: bool = option(False, "Open the page in a browser.")
