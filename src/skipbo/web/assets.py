"""The files in `static/`, made small as they are served, so that there is no build step."""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from posixpath import dirname, normpath
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.requests import HTTPConnection

FOLDER = Path(__file__).parent / "static"

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MOST_JOINED = 8
_NEEDLESS = re.compile(r"/\*[* ].*?\*/|^[ ]*//[^\n]*|^[ ]+", re.DOTALL | re.MULTILINE)
_ART = re.compile(r'url\("\.\./(art/[\w-]+\.svg)"\)')
_IMPORT = re.compile(r'^import (?:[^"]* from )?"(\.[^"]+)";', re.MULTILINE)
_ANY_IMPORT = re.compile(r'\b(?:import|from)[ (]"(\.[^"]+\.js)"')

router = APIRouter(include_in_schema=False)


@router.get("/static/{version}/{path:path}")
async def static(request: Request, version: str, path: str) -> Response:
    """`css/one+two.css` is both files, as one."""
    stem, dot, kind = path.rpartition(".")
    first, *others = stem.split("+")
    names = [f"{name}{dot}{kind}" for name in [first, *(f"{dirname(first)}/{n}" for n in others)]]
    if len(names) > _MOST_JOINED or not all(name in _files() for name in names):
        raise HTTPException(404)
    # A page from before an upgrade may still ask, but must not keep the answer.
    keeping = "max-age=31536000" if f"/static/{version}" == static_path() else "no-store"
    text = "".join(map(_files().__getitem__, names))
    return compressed(request, text, _TYPES[dot + kind], {"Cache-Control": keeping})


def compressed(request: HTTPConnection, text: str, kind: str, headers: dict[str, str]) -> Response:
    headers = headers | {"Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(text, headers=headers, media_type=kind)
    return Response(_gzip(text), headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)


@lru_cache(maxsize=256)
def _gzip(text: str) -> bytes:
    return gzip.compress(text.encode())


@cache
def _files() -> dict[str, str]:
    """Without comments or indents, and with a style's pictures inside it."""
    texts = {
        path.relative_to(FOLDER).as_posix(): _NEEDLESS.sub("", path.read_text("utf-8"))
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in _TYPES
    }

    def inline(art: re.Match[str]) -> str:
        svg = texts[art[1]].strip().replace('"', "'")
        return f'url("data:image/svg+xml,{quote(svg, safe=" <>=:/'")}")'

    return {name: _ART.sub(inline, text) for name, text in texts.items()}


@cache
def static_path() -> str:
    """It changes with any file, so browsers may keep each for ever."""
    return f"/static/{hashlib.sha256(repr(_files()).encode()).hexdigest()[:8]}"


def _reached(script: str, imports: re.Pattern[str]) -> list[str]:
    found = [script]
    for name in found:
        named = (normpath(f"{dirname(name)}/{path}") for path in imports.findall(_files()[name]))
        found += (path for path in named if path not in found)
    return found


@cache
def imports_of(script: str) -> list[str]:
    """All that a script needs to start, so that a browser can fetch it in one round trip."""
    return _reached(script, _IMPORT)[1:]


@cache
def source_of(script: str) -> str:
    """A script together with all that it may ever import."""
    return "".join(_files()[name] for name in _reached(script, _ANY_IMPORT))
