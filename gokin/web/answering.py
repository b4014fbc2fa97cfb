"""What every route shares: the database, the request's own notices and words, and the answer's basis."""

import functools
import inspect
import json
import logging
from collections.abc import Callable
from typing import Annotated, Any, cast

from fastapi import APIRouter, Depends, Request, Response

import gokin
from gokin.notices import collected_notices
from gokin.spelling import spelling
from gokin.web.answers import Answer, Basis, Problem
from gokin.web.fields import as_field


def _database(request: Request) -> gokin.Database:
    return request.app.state.database


Db = Annotated[gokin.Database, Depends(_database)]


def api_router() -> APIRouter:
    return APIRouter(prefix="/api", responses={422: {"model": Problem, "description": "Bad input."}})


def basis_header(basis: Basis) -> dict[str, str]:
    return {"Gokin-Basis": json.dumps(basis.model_dump())}


def answering[Route: Callable[..., Any]](route: Route) -> Route:
    """Run a route with messages that name fields. Its notices go into its answer, and reach no log."""

    @functools.wraps(route)
    def run(response: Response, **arguments: Any) -> Any:
        with spelling(as_field), collected_notices() as notices:
            answer = route(**arguments)
        if isinstance(answer, Answer):
            answer.notices = list(dict.fromkeys(notice.getMessage() for notice in notices))
            answer.warnings = list(
                dict.fromkeys(one.getMessage() for one in notices if one.levelno >= logging.WARNING)
            )
            response.headers.update(basis_header(answer.basis))
        return answer

    own = inspect.signature(route)
    response = inspect.Parameter("response", inspect.Parameter.KEYWORD_ONLY, annotation=Response)
    vars(run)["__signature__"] = own.replace(parameters=[*own.parameters.values(), response])
    return cast(Route, run)
