"""Refusals as HTTP answers."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response

from ..errors import N_, Refusal, brief
from ..tables import refusals
from .i18n import language_of, say
from .pages import render

_STATUSES = {
    refusals.Unknown: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Outdated: 409,
    refusals.TooLarge: 413,
    refusals.TooMany: 429,
    refusals.Unavailable: 503,
    refusals.DiskFull: 507,
}


class Refused(BaseModel):
    code: str
    params: dict[str, Any]
    message: str


def status_of(refusal: Refusal) -> int:
    return next((_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES), 422)


def answer(
    connection: HTTPConnection,
    refusal: Refusal,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    status = status or status_of(refusal)
    message, headers = say(refusal, language_of(connection)), dict(headers or {})
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(refusal.params.get("seconds", 1))
    if "text/html" in connection.headers.get("accept", ""):
        if refusal.code == "foreign_host":  # a page's styles would be refused too
            return PlainTextResponse(message, status, headers)
        page = render(connection, "problem.html", status, reason=message)
        page.headers.update(headers)
        return page
    body = {"code": refusal.code, "params": refusal.params, "message": message}
    return JSONResponse(body, status, headers)


def add_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(connection: HTTPConnection, refusal: Refusal) -> Response:
        return answer(connection, refusal)

    @app.exception_handler(RequestValidationError)
    async def misshapen(connection: HTTPConnection, error: RequestValidationError) -> Response:
        # Pydantic's own answer quotes the input, which may hold a secret or not be valid text.
        first = error.errors()[0]
        if first["type"] == "json_invalid" or len(first["loc"]) < 2:
            return answer(connection, _not_json())
        field = brief(".".join(map(str, first["loc"][1:])))
        message = N_("{field} is not right: {reason}")
        return answer(connection, Refusal("bad_field", message, field=field, reason=first["msg"]))

    @app.exception_handler(HTTPException)
    async def unanswered(connection: HTTPConnection, error: HTTPException) -> Response:
        if isinstance(error.__cause__, Refusal):  # raised while the body was being read
            return answer(connection, error.__cause__)
        if error.status_code == 400:
            return answer(connection, _not_json())
        if error.status_code == 404:
            refusal = Refusal("no_route", N_("there is nothing at this address"))
        else:
            refusal = Refusal("http", "{reason}", reason=error.detail)
        return answer(connection, refusal, error.status_code, error.headers)


def _not_json() -> Refusal:
    return Refusal("not_json", N_("the body must be a JSON object, sent as application/json"))
