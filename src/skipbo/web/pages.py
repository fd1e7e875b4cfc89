"""The HTML pages, and the files that they load."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from ..rules import MAX_PLAYERS, MAX_STOCK, MAX_TARGET, MIN_PLAYERS, Rules
from ..tables.text import LONGEST_LINE, LONGEST_NAME
from .i18n import LANGUAGES, language_of, own_name, script_words, translations

STATIC = Path(__file__).parent / "static"
THEMES = ("auto", "light", "dark")

_IMPORT = re.compile(r'^import (?:[^"]* from )?"(\.[^"]+)";', re.MULTILINE)

router = APIRouter(include_in_schema=False)


@router.get("/")
async def front(request: Request) -> Response:
    stocks = {count: Rules(count).stock[0] for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    return render(request, "front.html", stocks=stocks, most_stock=MAX_STOCK, most_points=MAX_TARGET)


@router.get("/t/{id}")
async def table(request: Request, id: str) -> Response:
    """The same for every table and reader. Cards come over the socket alone."""
    return render(request, "table.html")


@router.get("/rules")
async def rules(request: Request) -> Response:
    return render(request, "rules.html")


def render(request: HTTPConnection, template: str, status: int = 200, **values: Any) -> Response:
    """A page in the reader's language and colours."""
    theme = request.cookies.get("theme")
    page = _templates(language_of(request)).get_template(template)
    body = page.render(theme=theme if theme in THEMES else THEMES[0], **values).encode()
    headers = {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 6), "gzip"
    return HTMLResponse(body, status, headers)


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
        script_words=script_words(language),
        static=_static_path(),
        imports_of=imports_of,
        longest_name=LONGEST_NAME,
        longest_line=LONGEST_LINE,
    )
    return templates


@cache
def imports_of(script: str) -> list[str]:
    """All that a script imports, so that a browser can fetch it in one round trip."""
    found = [(STATIC / script).resolve()]
    for file in found:
        named = ((file.parent / name).resolve() for name in _IMPORT.findall(file.read_text("utf-8")))
        found += [path for path in named if path not in found]
    return [file.relative_to(STATIC.resolve()).as_posix() for file in found[1:]]


@cache
def _static_path() -> str:
    """It changes with any file, so browsers may keep each for ever."""
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return f"/static/{hashlib.sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:8]}"


class _LastingFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        for needless in ("ETag", "Last-Modified", "Accept-Ranges"):
            del response.headers[needless]
        return response


def add_pages(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say otherwise
    app.include_router(router)
    app.mount(_static_path(), GZipMiddleware(_LastingFiles(directory=STATIC), minimum_size=300))
