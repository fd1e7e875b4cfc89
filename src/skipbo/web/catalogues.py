"""Bring the catalogues up to date: `python -m skipbo.web.catalogues [NEW_LANGUAGE]`."""

import sys
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from .i18n import FOLDER, LANGUAGES

PACKAGE = Path(__file__).parents[1]
_SOURCES = [
    *((f"{folder}/**", "ignore") for folder in ("arena", "bots", "cli", "envs", "training")),
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.js", "javascript"),
]
_OPTIONS: dict[str, dict[str, Any]] = {
    "**.html": {"trimmed": "true", "silent": "false"},
    "**.js": {"jsx": False, "parse_template_string": True},
}


def messages_in_use() -> Catalog:
    """Every message that can reach a page or the terminal table."""
    found = Catalog()
    for path, _, message, _, context in extract_from_dir(PACKAGE, _SOURCES, _OPTIONS):
        found.add(message, locations=[(Path(path).as_posix(), 0)], context=context)
    return found


def read(language: str) -> Catalog:
    path = FOLDER / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="skipbo", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def write(language: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{language}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    in_use = messages_in_use()
    for language in sorted({*LANGUAGES[1:], *sys.argv[1:]}):
        catalogue = read(language)
        catalogue.update(in_use, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalogue)
        left = sum(not message.string or not all(message.string) for message in catalogue)
        print(f"{FOLDER / language}.po: {left} to translate")


if __name__ == "__main__":
    main()
