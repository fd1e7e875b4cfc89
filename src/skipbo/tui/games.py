"""The list of this device's games."""

from datetime import datetime
from typing import ClassVar, override

from babel.dates import format_skeleton
from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from .client import Client
from .dialogs import Confirm
from .widgets import Dialog, button
from .words import Json, _, language, seat_name


def _entry(table: Json) -> Table:
    when = datetime.fromtimestamp(table["updated"])
    names = ", ".join(seat_name(table, seat) for seat in range(len(table["seats"])))
    state = {"waiting": _("Waiting"), "over": _("Finished")}.get(table["status"], _("Under way"))
    row = Table.grid(padding=(0, 1), expand=True)
    row.add_column(width=14)
    row.add_column(ratio=1, no_wrap=True)
    day = format_skeleton("MMMd", when, locale=language())
    row.add_row(
        f"{day} {when:%H:%M}", Text(names), Text(_("Your turn") if table["your_turn"] else state)
    )
    return row


class Games(Dialog[str]):
    """Answers with the id of the table to go to."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "close"), Binding("delete", "delete")]

    def __init__(self, client: Client, tables: list[Json]) -> None:
        super().__init__(_("Your games"))
        self._client, self._tables = client, tables
        self._list = OptionList(*map(_entry, tables), compact=True)

    @override
    def body(self) -> ComposeResult:
        yield self._list

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Open"), "open"), button(_("Delete"), "delete"))
        yield button(_("Close"), "close")

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self._list.highlighted is not None:
            self.dismiss(self._tables[self._list.highlighted]["id"])

    @work
    async def action_delete(self) -> None:
        at = self._list.highlighted
        question = Confirm(_("Delete this game? If it is unfinished, you resign."), _("Delete"))
        if at is None or not await self.app.push_screen_wait(question):
            return
        path = f"/api/tables/{self._tables[at]['id']}"
        if await self.attempt(self._client.delete(path)) is not None:
            del self._tables[at]
            self._list.remove_option_at_index(at)
