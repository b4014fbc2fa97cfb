"""The web application: the page, its JSON API and that API's documentation."""

from collections.abc import Iterable
from pathlib import Path

import jinja2
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

import gokin
from gokin.api.reporting import script, stylesheet
from gokin.vocabulary import ASPECTS
from gokin.web import analyses, examples, lookups, requests
from gokin.web.fields import control, label_of
from gokin.web.guard import REQUEST_BYTES, Guard
from gokin.web.problems import handle_failures

_FOLDER = Path(__file__).parent
# The request that each view's form fills in.
_FORMS: dict[str, type[requests.OfDataset]] = {
    "analyse": requests.ReportRequest,
    "rank": requests.PrioritizeRequest,
    "summarize": requests.SummarizeRequest,
}
_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER / "templates"), autoescape=True)
_templates.globals.update(
    form_field=lambda form, name: control(_FORMS[form], name),
    label_of=label_of,
    aspects=ASPECTS,
    examples=examples.FORMS,
    request_bytes=REQUEST_BYTES,
)


def create_app(database: gokin.Database, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names that the server answers to, besides those of loopback."""
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(title="gokin", version=gokin.__version__, docs_url=None, redoc_url=None)
    app.state.database = database
    app.include_router(analyses.router)
    app.include_router(lookups.router)
    app.add_middleware(Guard, hosts=list(hosts))
    handle_failures(app)

    @app.get("/", include_in_schema=False)
    def page() -> HTMLResponse:
        return HTMLResponse(_templates.get_template("index.html").render())

    @app.get("/docs", include_in_schema=False)
    def documentation(request: Request) -> HTMLResponse:
        commands = examples.commands(str(request.base_url))
        return HTMLResponse(_templates.get_template("docs.html").render(api=app.openapi(), commands=commands))

    @app.get("/report.css", include_in_schema=False)
    def report_style() -> Response:
        return Response(stylesheet(), media_type="text/css")

    @app.get("/tables.js", include_in_schema=False)
    def report_script() -> Response:
        return Response(script(), media_type="text/javascript")

    app.mount("/static", StaticFiles(directory=_FOLDER / "static"))
    return app
