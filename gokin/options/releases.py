"""The options of the commands that move between releases, and of the local server."""

from gokin.options.dataset import ReleaseOptions
from gokin.options.records import Options, option


class RemovalOptions(Options):
    force: bool = option(False, "Remove a dataset even if its annotations have properties of your own.")


class CopyOptions(ReleaseOptions):
    force: bool = option(False, "Replace the release that the other database holds.")


class ServerOptions(Options):
    port: int | None = option(None, "0 takes a free one. Default: the last, or 7687.", least=0, most=65535)
    heap: str = option("2g", "Java's largest heap.", metavar="SIZE")
