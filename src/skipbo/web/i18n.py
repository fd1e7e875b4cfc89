"""The reader's language. Each `translations/<language>.po` is read as it is, with no build step."""

import gettext
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from ..errors import Refusal

FOLDER = Path(__file__).parent / "translations"
LANGUAGES = ("en", *sorted(path.stem for path in FOLDER.glob("*.po")))
COOKIE = "language"


def language_of(connection: HTTPConnection) -> str:
    """The language chosen on a page, or else the one that the browser asks for."""
    chosen = connection.cookies.get(COOKIE)
    if chosen in LANGUAGES:
        return chosen
    return _preferred(connection.headers.get("accept-language", "")[:200])


@lru_cache(maxsize=256)
def _preferred(accept_language: str) -> str:
    # Browsers list their languages best first, so the weights add nothing.
    for wish in accept_language.lower().split(","):
        language = wish.partition(";")[0].strip().partition("-")[0]
        if language in LANGUAGES:
            return language
    return "en"


def own_name(language: str) -> str:
    """What a language calls itself, such as Deutsch."""
    return Locale.parse(language).display_name or language


@cache
def _catalogue(language: str) -> Catalog:
    if language == "en":
        return Catalog("en")
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)


@cache
def translations(language: str) -> gettext.GNUTranslations:
    compiled = BytesIO()
    write_mo(compiled, _catalogue(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def say(refusal: Refusal, language: str) -> str:
    """The reason for a refusal, as `str(refusal)` gives it in English."""
    return translations(language).gettext(refusal.message).format(**refusal.params)


@cache
def script_words(language: str, source: str) -> dict[str, Any]:
    """What `words.js` needs: the messages in a script's `source`, and each count's plural form."""
    catalogue = _catalogue(language)
    plural, messages = gettext.c2py(catalogue.plural_expr), {}
    for message in catalogue:
        text = message.id if isinstance(message.id, str) else message.id[0]
        if text and not message.fuzzy and (f'"{text}"' in source or f"'{text}'" in source):
            messages[text] = message.string
    return {"plurals": "".join(str(plural(count)) for count in range(200)), "messages": messages}
