"""Questions, the help, and the discard piles in full."""

from collections.abc import Callable, Coroutine
from typing import Any, ClassVar, override

from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from .cards import FAINT, GOLD, inline
from .scene import DISCARDS, Scene
from .widgets import Dialog, Line, button
from .words import _, seat_name


class Confirm(Dialog[bool]):
    AUTO_FOCUS = "#close"

    def __init__(self, question: str, deed: str) -> None:
        super().__init__(deed)
        self._question, self._deed = question, deed

    @override
    def body(self) -> ComposeResult:
        yield Line(self._question)

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(self._deed, "agree"), button(_("Cancel"), "close"))

    def action_agree(self) -> None:
        self.dismiss(True)


class Ask(Dialog[bool]):
    """One line of text, for `send`. If that is refused, the text stays to be put right."""

    def __init__(
        self,
        heading: str,
        deed: str,
        send: Callable[[str], Coroutine[Any, Any, object]],
        text: str | None = None,
        way_out: str | None = None,
    ) -> None:
        super().__init__(heading)
        self._input, self._send = Input(text, compact=True), send
        self._labels = deed, way_out or _("Cancel")

    @override
    def body(self) -> ComposeResult:
        yield self._input

    @override
    def buttons(self) -> ComposeResult:
        yield from map(button, self._labels, ("answer", "close"), strict=True)

    @work
    async def action_answer(self) -> None:
        if await self.attempt(self._send(self._input.value)) is not None:
            self.dismiss(True)

    def on_input_submitted(self) -> None:
        self.action_answer()


class _Page(Dialog[None]):
    """Something to read, which scrolls if it must."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space,enter,v,question_mark", "close")]

    def __init__(self, heading: str, *content: Table | Text) -> None:
        super().__init__(heading)
        self._content = content

    @override
    def body(self) -> ComposeResult:
        yield VerticalScroll(*map(Static, self._content))

    @override
    def buttons(self) -> ComposeResult:
        yield button(_("Close"), "close")


class Help(_Page):
    def __init__(self) -> None:
        goal = _(
            "Be the first to play every card of your stock. Building piles run from 1 to 12, and"
            " a W is wild. Play from your hand, stock and discard piles, then end your turn by"
            " discarding from your hand."
        )
        keys = Table.grid(padding=(0, 2))
        keys.add_column(style=f"bold {GOLD}", no_wrap=True)
        for key, meaning in (
            ("a s d f g", _("Pick a card from your hand")),
            ("t", _("Pick your stock card")),
            ("q w e r", _("Pick from a discard pile, or discard on it")),
            ("1 2 3 4", _("Build with the picked card, or press its key again")),
            ("Q W E R T", _("Pick from your partner's piles")),
            ("← ↑ → ↓ Enter", _("Point at a card or pile; or click or drag with the mouse")),
            (_("Space"), _("Skip ahead, pass, or go on")),
            ("u  h", _("Undo; hint")),
            ("v  p", _("All discard piles in full; the score pad")),
            ("+  -  b", _("Other players' moves faster; slower; the bell on or off")),
            ("c  i  x", _("Chat; invite and seats; resign")),
            ("n  m  k", _("New game; your games; keep score for real cards")),
            ("Ctrl+Q", _("Quit. Every move is saved already.")),
        ):
            keys.add_row(Text(key), Text(meaning))
        super().__init__(_("Help"), Text(f"{goal}\n"), keys)


class Piles(_Page):
    def __init__(self, scene: Scene) -> None:
        piles = Table.grid(padding=(0, 2))
        players = len(scene.view["players"])
        for step in range(1, players + 1):
            seat = (scene.seat + step) % players
            for number, place in enumerate(DISCARDS):
                name = Text("" if number else seat_name(scene.table, seat), "bold")
                name.truncate(18, overflow="ellipsis")
                cards = Text(" ").join(map(inline, scene.pile(seat, place)[::-1]))
                piles.add_row(name, cards or Text("·", FAINT))
        super().__init__(_("Discard piles, top card first"), piles)
