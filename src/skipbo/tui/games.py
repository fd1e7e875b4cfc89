"""The list of this device's games, or of anything else that the server keeps for it."""

from collections.abc import Iterable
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
from .words import Json, _, language, level_name, seat_name

PAGE = 50


class Shelf(Dialog[str]):
    """Answers with the id of the item to open."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "delete")]

    def __init__(self, client: Client, kind: str, heading: str, warning: str) -> None:
        super().__init__(heading)
        self._client, self._kind, self._warning = client, kind, warning
        self._list, self._ids = OptionList(compact=True), list[str]()
        self._has_more = False

    def describe(self, item: Json) -> tuple[Iterable[str], str]:
        """Who plays, and how it stands."""
        raise NotImplementedError

    @override
    def body(self) -> ComposeResult:
        yield self._list

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Open"), "open"), button(_("Delete"), "delete"))
        yield button(_("Close"), "close")

    def on_mount(self) -> None:
        self._fetch_more()

    def on_option_list_option_highlighted(self) -> None:
        if self._has_more and self._list.highlighted == len(self._ids) - 1:
            self._fetch_more()

    @work
    async def _fetch_more(self) -> None:
        path = f"/api/{self._kind}?limit={PAGE}&offset={len(self._ids)}"
        if found := await self.attempt(self._client.get(path)):
            items = found[self._kind]
            self._has_more = len(items) == PAGE
            self._ids += [item["id"] for item in items]
            self._list.add_options(map(self._entry, items))
            self._list.highlighted = self._list.highlighted or 0

    def _entry(self, item: Json) -> Table:
        when, (names, state) = datetime.fromtimestamp(item["updated"]), self.describe(item)
        row = Table.grid(padding=(0, 1), expand=True)
        row.add_column(width=14)
        row.add_column(ratio=1, no_wrap=True)
        day = format_skeleton("MMMd", when, locale=language())
        row.add_row(f"{day} {when:%H:%M}", Text(", ".join(names)), Text(state))
        return row

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self._list.highlighted is not None:
            self.dismiss(self._ids[self._list.highlighted])

    @work
    async def action_delete(self) -> None:
        at, question = self._list.highlighted, Confirm(self._warning, _("Delete"))
        if at is None or not await self.app.push_screen_wait(question):
            return
        path = f"/api/{self._kind}/{self._ids[at]}"
        if await self.attempt(self._client.delete(path)) is not None:
            del self._ids[at]
            self._list.remove_option_at_index(at)


class Games(Shelf):
    def __init__(self, client: Client) -> None:
        warning = _("Delete this game? If it is unfinished, you resign.")
        super().__init__(client, "tables", _("Your games"), warning)

    @override
    def describe(self, item: Json) -> tuple[Iterable[str], str]:
        states = {"waiting": _("Waiting"), "over": _("Finished")}
        state = _("Your turn") if item["your_turn"] else states.get(item["status"], _("Under way"))
        names = (
            seat_name(item, at) + (f" ({level_name(seat['level'])})" if seat["level"] else "")
            for at, seat in enumerate(item["seats"])
        )
        return names, state
