"""The user's language, from the browser's catalogues, and what people and options are called."""

import locale
import os
from functools import cache
from typing import Any

from ..errors import N_, Refusal
from ..tables.text import BOTS_BY_SEAT
from ..web.i18n import LANGUAGES, translations

type Json = dict[str, Any]

_LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "master": N_("Master")}


@cache
def language() -> str:
    wishes = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    wish = next(filter(None, wishes), None) or locale.getlocale()[0] or ""
    code = locale.normalize(wish.partition(":")[0].partition("_")[0])[:2]  # Windows says "German"
    return code if code in LANGUAGES else "en"


def _(message: str, /, **params: object) -> str:
    return translations(language()).gettext(message).format(**params)


def sentence(refusal: Refusal) -> str:
    text = str(refusal)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def card_text(card: int | None) -> str:
    return "?" if card is None else str(card or _("W"))


def level_name(level: str) -> str:
    return _(_LEVELS[level]) if level in _LEVELS else level


def bot_names() -> dict[str, str]:
    return {level: _("Computer: {level}", level=level_name(level)) for level in _LEVELS}


def seat_name(table: Json, seat: int) -> str:
    """As the pages have it, so that everybody at a table means the same player."""
    kind, name = table["seats"][seat]["kind"], table["seats"][seat]["name"]
    if kind == "open":
        return _("Open seat")
    if kind == "bot":
        return _(BOTS_BY_SEAT[seat])
    return name or (_("You") if table["yours"] == [seat] else _("Player {number}", number=seat + 1))


def side_name(table: Json, side: int) -> str:
    seats = [at for at, seat in enumerate(table["seats"]) if seat["side"] == side]
    return " & ".join(seat_name(table, seat) for seat in seats)


def ending(table: Json) -> str:
    """Who won the game or the round that has just ended."""
    over = table["status"] == "over"
    winner = table["winner"] if over else table["rounds"][-1]["winner"]
    if winner is None:
        return _("Nobody wins.")
    if {table["seats"][seat]["side"] for seat in table["yours"]} == {winner}:
        return _("You win!") if over else _("You win the round!")
    name = side_name(table, winner)
    return (
        _("The game goes to {name}.", name=name)
        if over
        else _("The round goes to {name}.", name=name)
    )
