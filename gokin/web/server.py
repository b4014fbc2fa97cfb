"""Listen on a port, and serve the application there."""

import contextvars
import socket
from contextlib import suppress
from typing import Self

import numpy as np
import pandas as pd
import uvicorn

import gokin
from gokin.errors import GokinError, InputError
from gokin.notices import collected_notices, log
from gokin.options.questions import WebOptions
from gokin.spelling import spelled
from gokin.vocabulary import words
from gokin.web.app import create_app
from gokin.web.guard import LOOPBACK

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_WARMING_GENES = 1000


class Server:
    """Takes its port at once, so that a busy one is reported before the warm-up."""

    def __init__(self, database: gokin.Database, options: WebOptions) -> None:
        host, port, allowed = options.host, options.port, words(options.allow_host)
        if host in _EVERY_ADDRESS and not allowed:
            raise InputError(
                f"to listen on every address, say with {spelled('allow_host')} by which name browsers ask",
                option="allow_host",
            )
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            raise GokinError(
                f"cannot listen there: {error.strerror}; try another {spelled('port')} or {spelled('host')}"
            ) from None
        if host not in LOOPBACK:
            log.warning("There is no login: whoever can reach this port can read the datasets.")
        names = [*allowed] if host in _EVERY_ADDRESS else [host, *allowed]
        name = f"[{names[0]}]" if ":" in names[0] else names[0]
        self.url = f"http://{name}:{self._socket.getsockname()[1]}/"
        # An access log would keep what people look up.
        config = uvicorn.Config(create_app(database, names), log_level="warning", access_log=False, ws="none")
        self._server = uvicorn.Server(config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._socket.close()

    def run(self) -> None:
        """Until Ctrl-C. A fresh context keeps requests from drawing the terminal's progress bars."""
        with suppress(KeyboardInterrupt):
            contextvars.Context().run(self._server.run, [self._socket])


def warm_up(database: gokin.Database) -> None:
    """Fetch the arrays, and load the kernels and fonts, before the first visitor has to wait for them."""
    names = database.datasets()
    with collected_notices():
        dataset = database.dataset(names[0] if names else None)
        for name in names[1:]:
            database.dataset(name)
        with suppress(InputError):  # a dataset may have no term in biological process
            genes = dataset.genes()["gene"].head(_WARMING_GENES).tolist()
            dataset.neighbours(genes[:1])
            dataset.prioritize(genes[:3], genes[3:6])
            gokin.report_html(dataset, _made_up_study(genes), table="study")


def _made_up_study(genes: list[str]) -> pd.DataFrame:
    """Its first twentieth are hits, so its report has every section."""
    steps = np.arange(1, len(genes) + 1) / len(genes)
    return pd.DataFrame({"gene": genes, "logFC": np.cos(np.arange(len(genes))), "padj": steps})
