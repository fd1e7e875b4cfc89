"""The HTML pages."""

from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import HTTPConnection

from ..rules import MAX_PLAYERS, MAX_STOCK, MIN_PLAYERS, Rules
from ..tables.credentials import TABLE_ID
from ..tables.text import LONGEST_LINE, LONGEST_NAME
from . import assets
from .i18n import LANGUAGES, language_of, own_name, script_words, translations

THEMES = ("auto", "light", "dark")

router = APIRouter(include_in_schema=False)


@router.get("/")
async def front(request: Request) -> Response:
    stocks = {count: Rules(count).stock[0] for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    return render(request, "front.html", stocks=stocks, most_stock=MAX_STOCK)


@router.get("/t/{id}")
async def table(request: Request, id: str) -> Response:
    """The same for every table and reader. Cards come over the socket alone."""
    return tidied_link("/t", id) or render(request, "table.html")


@router.get("/rules")
async def rules(request: Request) -> Response:
    return render(request, "rules.html")


def tidied_link(folder: str, id: str) -> Response | None:
    """A redirect, if the link has brought a full stop or a bracket along from its sentence."""
    found = TABLE_ID.match(id.lower())
    return RedirectResponse(f"{folder}/{found[0]}") if found and found[0] != id else None


def render(request: HTTPConnection, template: str, status: int = 200, **values: Any) -> Response:
    """A page in the reader's language and colours."""
    theme = request.cookies.get("theme")
    page = _templates(language_of(request)).get_template(template)
    text = page.render(theme=theme if theme in THEMES else THEMES[0], **values)
    response = assets.compressed(request, text, "text/html", {"Cache-Control": "private, no-cache"})
    response.status_code = status
    return response


@cache
def _templates(language: str) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["ext.i18n.trimmed"] = True
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.install_gettext_translations(translations(language))  # type: ignore[attr-defined]
    templates.globals.update(
        language=language,
        languages=[(code, own_name(code)) for code in LANGUAGES],
        words_for=lambda script: script_words(language, assets.source_of(script)),
        static=assets.static_path(),
        imports_of=assets.imports_of,
        longest_name=LONGEST_NAME,
        longest_line=LONGEST_LINE,
    )
    return templates


def add_pages(app: FastAPI) -> None:
    app.include_router(router)
    app.include_router(assets.router)
