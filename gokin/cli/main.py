"""The `gokin` command: its subcommands, notices and exit codes."""

import gc
import logging
import signal
import sys
from collections import deque
from typing import Annotated

import typer

from gokin import progress
from gokin.cli.catalogue import Catalogue
from gokin.errors import GokinError, InputError
from gokin.spelling import as_flag, spelling
from gokin.version import __version__
lazy from gokin.cli.progress_bars import ProgressBars

app = typer.Typer(
    name="gokin",
    cls=Catalogue,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gokin {__version__}")
        raise typer.Exit


@app.callback()
def _gokin(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Gene Ontology analytics on a graph database. New here? Run `gokin demo`."""


class _Notices(logging.Handler):
    """Looks standard error up for each notice, as a progress bar redirects it."""

    def __init__(self) -> None:
        super().__init__()
        self._recent: deque[str] = deque(maxlen=20)

    def emit(self, record: logging.LogRecord) -> None:
        # A command may pass one list to the API twice, as for a table and its picture.
        if (message := record.getMessage()) not in self._recent:
            print(message, file=sys.stderr)
            self._recent.append(message)


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    notices, handler = logging.getLogger("gokin"), _Notices()
    level = notices.level
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)
    try:
        with spelling(as_flag):
            app(arguments, prog_name="gokin")
    except SystemExit as stop:
        return int(stop.code or 0)
    except (GokinError, OSError, MemoryError) as error:
        print(f"Error: {'out of memory' if isinstance(error, MemoryError) else error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    finally:
        notices.removeHandler(handler)
        notices.setLevel(level)
    return 0


def main() -> None:
    # Imports make many objects and no garbage. Searching them, again at exit, slows a short command.
    gc.set_threshold(500_000)
    for name in ("SIGTERM", "SIGHUP"):  # an orderly exit clears partial files away
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as by nohup
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    if sys.stderr.isatty():
        progress.display.set(ProgressBars())
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
