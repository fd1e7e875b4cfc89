"""The score pad, which is also how a round ends."""

from collections.abc import Sequence
from typing import ClassVar, override

from rich import box
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from .cards import FAINT, GOLD
from .sitting import Sitting
from .widgets import Dialog, Line, button
from .words import Json, _, ending, side_name


def sheet(names: Sequence[str], rounds: Sequence[Json], totals: Sequence[int]) -> Table:
    """A row for each round: the winner's points, and the cards left to the others."""
    pad = Table(box=box.SIMPLE_HEAD, border_style=FAINT, expand=True, show_edge=False)
    pad.add_column(Text(_("Round")), style=FAINT, min_width=7, no_wrap=True)
    for name in names:
        pad.add_column(Text(name), justify="right", ratio=1, overflow="ellipsis")
    for number, played in enumerate(rounds, 1):
        cells = (
            Text(f"+{points}", f"bold {GOLD}") if points else Text(f"({left})", FAINT)
            for points, left in zip(played["points"], played["cards_left"], strict=True)
        )
        pad.add_row(str(number), *cells, style="" if played.get("counted", True) else "strike")
    pad.add_row(Text(_("Total")), *map(str, totals), style="bold")
    return pad


class ScorePad(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "close")]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(_("Score pad"))
        self._sitting = sitting
        self._verdict, self._note = Line(classes="verdict"), Line(classes="faint")
        self._sheet = Static()
        self._scroll = VerticalScroll(self._sheet)

    @override
    def body(self) -> ComposeResult:
        yield from (self._verdict, self._scroll, self._note)

    @override
    def buttons(self) -> ComposeResult:
        scene = self._sitting.scene
        if scene.yours and scene.status == "round_over":
            yield button(_("Next round"), "next")
        if scene.yours and scene.status == "over":
            yield from (
                button(_("Rematch"), "rematch"),
                button(_("New game"), "leave_for('new_game')"),
            )
        yield button(_("Close"), "close")
        if scene.status == "playing":
            yield button(_("Keep score for real cards"), "leave_for('real_cards')")

    def on_mount(self) -> None:
        self.show()
        self._scroll.scroll_end(animate=False)

    def show(self) -> None:
        table = self._sitting.scene.table
        names = [side_name(table, side) for side in range(len(table["totals"]))]
        pad = sheet(names, table["rounds"], table["totals"])
        if any(table["tally"]):
            pad.add_row(Text(_("Games won")), *map(str, table["tally"]))
        self._sheet.update(pad)
        self._verdict.display = table["status"] != "playing"
        notes = [_("In brackets: stock cards left.")] if table["rounds"] else []
        if self._verdict.display:
            self._verdict.show(ending(table))
            if table["rounds"] and table["rounds"][-1]["blocked"]:
                notes.append(_("The round was blocked: the cards ran out."))
        if table["rules"]["target"]:
            notes.append(_("{points} points win.", points=table["rules"]["target"]))
        self._note.show(" ".join(notes))

    def action_next(self) -> None:
        self._deal("next")

    def action_rematch(self) -> None:
        self._deal("rematch")

    def _deal(self, route: str) -> None:
        self._sitting.wish(self._sitting.send, route)
        self.dismiss(None)

    def action_leave_for(self, action: str) -> None:
        self.dismiss(None)
        self.app.call_next(self.app.run_action, action)
