"""The web application: the page, its JSON API and that API's documentation."""

from collections.abc import Iterable
from pathlib import Path

import jinja2
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

import gokin
from gokin.api import example
from gokin.api.reporting import script, stylesheet
from gokin.errors import NothingLoadedError
from gokin.web.guard import REQUEST_BYTES, Guard, log_failure, problem
from gokin.web.inputs import NOTHING_LOADED
from gokin.web.routes import router

_FOLDER = Path(__file__).parent
_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER / "templates"), autoescape=True)


def create_app(database: gokin.Database, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names that the server answers to, besides those of loopback."""
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(title="gokin", version=gokin.__version__, docs_url=None, redoc_url=None)
    app.state.database = database
    app.include_router(router)
    app.add_middleware(Guard, hosts=list(hosts))
    app.add_exception_handler(gokin.GokinError, _known_failure)
    app.add_exception_handler(RequestValidationError, _malformed)

    @app.get("/", include_in_schema=False)
    def page() -> HTMLResponse:
        template = _templates.get_template("index.html")
        return HTMLResponse(template.render(example=" ".join(example.GENES), request_bytes=REQUEST_BYTES))

    @app.get("/docs", include_in_schema=False)
    def documentation() -> HTMLResponse:
        return HTMLResponse(_templates.get_template("docs.html").render(api=app.openapi()))

    @app.get("/report.css", include_in_schema=False)
    def report_style() -> Response:
        return Response(stylesheet(), media_type="text/css")

    @app.get("/tables.js", include_in_schema=False)
    def report_script() -> Response:
        return Response(script(), media_type="text/javascript")

    app.mount("/static", StaticFiles(directory=_FOLDER / "static"))
    return app


def _known_failure(request: Request, error: Exception) -> Response:
    """Only an error in the user's input is quoted. Any other is about the database, and names its address."""
    if not isinstance(error, gokin.InputError):
        log_failure(error)
        return problem(503, "the database cannot be read just now; `gokin status` on the server says why")
    if isinstance(error, NothingLoadedError):
        return problem(422, NOTHING_LOADED, "dataset")
    return problem(422, str(error), getattr(error, "argument", None))


def _malformed(request: Request, error: Exception) -> Response:
    # A field that takes several forms fails once for each. The deepest failure is in the form that was meant.
    faults = error.errors() if isinstance(error, RequestValidationError) else []
    fault = max(faults, key=lambda one: (one["type"] == "base64_decode", len(one["loc"])))
    field = next((part for part in fault["loc"][1:2] if isinstance(part, str)), None)
    return problem(422, fault["msg"], field)
