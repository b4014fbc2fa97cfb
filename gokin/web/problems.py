"""Every failure as a `Problem`, in plain words and with the field at fault."""

import logging
import traceback
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, cast

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from gokin.errors import GokinError, InputError, NothingLoadedError
from gokin.notices import log
from gokin.web.answers import Problem
from gokin.web.fields import as_field

NOTHING_LOADED = "the database holds no dataset yet; whoever runs this server can add one with `gokin load`"
# By the start of pydantic's name for the fault.
_FAULTS = {
    "missing": "is needed",
    "string_too_short": "is needed",
    "string_too_long": "may have at most {max_length} letters",
    "string": "must be text",
    "int": "must be a whole number",
    "float": "must be a number",
    "bool": "must be true or false",
    "literal": "must be {expected}",
    "base64": "holds a file that is not valid Base64",
    "extra_forbidden": "is no field of this request; /docs lists them",
    "": "does not have the form that /docs describes",
}


def problem_of(error: InputError) -> Problem:
    if isinstance(error, NothingLoadedError):  # its message has the database's address
        return Problem(field="dataset", message=NOTHING_LOADED)
    return Problem(field=error.option, message=_sendable(str(error)), datasets=getattr(error, "datasets", []))


def refusal(status: int, message: str, field: str | None = None) -> JSONResponse:
    named = field and _sendable(field)
    return JSONResponse(Problem(field=named, message=_sendable(message)).model_dump(), status)


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()


def log_failure(error: BaseException) -> None:
    """Its kind and place only. The message may hold a path, an address or somebody's genes."""
    places = [
        f"{PurePath(one.filename).name}:{one.lineno}" for one in traceback.extract_tb(error.__traceback__)
    ]
    log.log(logging.ERROR, "A request failed: %s at %s", type(error).__name__, " > ".join(places[-4:]))


def handle_failures(app: FastAPI) -> None:
    app.add_exception_handler(GokinError, _known_failure)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.add_exception_handler(HTTPException, _not_served)


def _known_failure(request: Request, error: Exception) -> JSONResponse:
    """Only an error in the user's input is quoted. Any other is about the database, and names its address."""
    if isinstance(error, InputError):
        return JSONResponse(problem_of(error).model_dump(), 422)
    log_failure(error)
    return refusal(503, "the database cannot be read just now; `gokin status` on the server says why")


def _malformed(request: Request, error: Exception) -> JSONResponse:
    # A field that takes several forms fails once for each. The deepest failure is in the form that was meant.
    faults: list[Mapping[str, Any]] = list(cast(RequestValidationError, error).errors())
    fault = max(faults, key=lambda one: (one["type"] == "base64_decode", len(one["loc"])))
    name = next((part for part in fault["loc"][1:2] if isinstance(part, str)), None)
    if name is None:
        return refusal(422, "the request must be a JSON object, sent as application/json")
    is_about_a_part = len(fault["loc"]) > 2 and fault["type"] in ("missing", "extra_forbidden")
    kind = "" if is_about_a_part else next(start for start in _FAULTS if fault["type"].startswith(start))
    return refusal(422, f"{as_field(name)} {_FAULTS[kind].format(**fault.get('ctx', {}))}", name)


def _not_served(request: Request, error: Exception) -> JSONResponse:
    failure = cast(HTTPException, error)
    answer = refusal(failure.status_code, f"{failure.detail.lower()}; /docs lists the routes")
    answer.headers.update(failure.headers or {})
    return answer
