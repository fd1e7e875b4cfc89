"""The last few turns in words, and the chat."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import override

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from ..errors import N_
from .cards import FAINT, GOLD, inline
from .scene import Scene
from .words import Json, _, seat_name

SHOWN_TURNS = 18
_NOTICES = {
    "joined": N_("{name} has joined."),
    "moved": N_("{name} has moved to another device."),
    "reissued": N_("The host has made a new link for {name}."),
    "bot": N_("A bot has taken a seat."),
    "resigned": N_("{name} has resigned."),
    "left": N_("{name} has left."),
    "settings": N_("{name} has changed the settings."),
}


def _deed(event: Json) -> Text:
    match event["type"]:
        case "play":
            card = inline(event["card"])
            if event["card"] != event["number"]:
                card.append(f"={event['number']}")
            stock = event["move"].startswith(("s", "ps"))
            return Text.assemble(("★", GOLD), card) if stock else card
        case "discard":
            return Text.assemble(("↓", FAINT), inline(event["card"]))
        case "pass":
            return Text(_("passes"), FAINT)
    return Text(_("(building piles reshuffled)"), FAINT)


def turns(scene: Scene) -> Iterator[Text]:
    """The draw for the deal, a line for each turn, and the reason for a hint."""
    table = scene.table
    if table["round"] == 1 and table["dealer_draw"]:
        yield Text(_("The highest card deals:"), FAINT)
        for seat, card in table["dealer_draw"]:
            yield Text.assemble(
                " " * (card < 10), inline(card), (f" {seat_name(table, seat)}", FAINT)
            )
    deeds = (it for it in scene.events if it["type"] in ("play", "discard", "pass", "sweep"))
    grouped = [(seat, list(turn)) for seat, turn in groupby(deeds, itemgetter("seat"))]
    for seat, turn in grouped[-SHOWN_TURNS:]:
        yield Text(" ").join([Text(f"{seat_name(table, seat)}:"), *map(_deed, turn)])
    if scene.hint:
        yield Text(f"\n{scene.reason}", f"bold {GOLD}")


def chat_lines(scene: Scene) -> Iterator[Text]:
    for line in scene.chat:
        name = line["name"] or _("Seat {number}", number=(line["seat"] or 0) + 1)
        if line["text"] is not None:
            yield Text.assemble((f"{name}: ", "bold"), line["text"])
        elif line["notice"] in _NOTICES:
            yield Text(_(_NOTICES[line["notice"]], name=name), FAINT)


class Log(VerticalScroll, can_focus=False):
    """Lines that stay scrolled to their end."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title
        self._lines = Static(markup=False)

    @override
    def compose(self) -> ComposeResult:
        yield self._lines

    def show(self, lines: Iterator[Text]) -> None:
        text = Text("\n").join(lines)
        if text != self._lines.content:
            self._lines.update(text)
            self._show_end()

    def on_mount(self) -> None:
        # Not `anchor`, which can push a short text down from the top.
        self.watch(self, "virtual_size", self._show_end)

    def on_resize(self) -> None:
        self._show_end()

    def _show_end(self) -> None:
        self.scroll_end(animate=False)


class Recap(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._turns, self._chat = Log(_("Turns")), Log(_("Chat"))
        self._turns.border_subtitle = _("★ stock  ↓ discard")

    @override
    def compose(self) -> ComposeResult:
        yield from (self._turns, self._chat)

    def show(self, scene: Scene) -> None:
        self._turns.show(turns(scene))
        wanted = scene.has_company or any(line["text"] for line in scene.chat)
        self._chat.display = wanted and not scene.hint
        self._chat.show(chat_lines(scene))
