"""Score sheets for games played with real cards. The server works out the points."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import override

from textual import work
from textual.app import App, ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input, Static

from ..rules import MAX_PLAYERS, USUAL_TARGET
from .client import Client
from .games import Shelf
from .score import sheet
from .widgets import Choice, Dialog, Line, Tick, button, field_row, number_field, number_in
from .words import Json, _

_NEW = "new"


async def keep_score[T](app: App[T], client: Client) -> None:
    """Open a sheet from the list, or start one."""
    chosen: str | None = _NEW
    if (await client.get("/api/pads?limit=1"))["pads"]:
        chosen = await app.push_screen_wait(Pads(client))
    if chosen == _NEW:
        pad = await app.push_screen_wait(Heading(client))
    else:
        pad = await client.get(f"/api/pads/{chosen}") if chosen else None
    if pad:
        app.push_screen(Pad(client, pad))


class Pads(Shelf):
    def __init__(self, client: Client) -> None:
        super().__init__(client, "pads", _("Real cards"), _("Delete this sheet?"))

    @override
    def describe(self, item: Json) -> tuple[Iterable[str], str]:
        return item["names"], " : ".join(map(str, item["totals"]))

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("New sheet"), "new"), *super().buttons())

    def action_new(self) -> None:
        self.dismiss(_NEW)


class Heading(Dialog[Json]):
    """The names and the target of a new sheet, or of `pad`. Answers with the sheet."""

    def __init__(self, client: Client, pad: Json | None = None) -> None:
        super().__init__(_("Who is playing with real cards?"))
        self._client, self._pad = client, pad
        names = pad["names"] if pad else [""] * MAX_PLAYERS
        self._names = [Input(name, compact=True) for name in names]
        self._target = number_field(pad["target"] if pad else USUAL_TARGET, "target")
        self._teams = Tick(_("Each name is a team of two"), False, "teams")
        self._teams.display = not pad

    @override
    def body(self) -> ComposeResult:
        for number, name in enumerate(self._names, 1):
            yield field_row(f"{_('Name')} {number}", name)
        yield from (Line(classes="gap"), field_row(_("Points"), self._target), self._teams)

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Save"), "save"), button(_("Cancel"), "close"))

    def on_input_submitted(self) -> None:
        if sum(bool(name.value) for name in self._names) > 1 and not self._has_just_named():
            self.action_save()
        else:
            self.focus_next()

    def _has_just_named(self) -> bool:
        """Enter after a name goes on to the next; on an empty line it ends the list."""
        return any(name.has_focus and name.value for name in self._names)

    @work
    async def action_save(self) -> None:
        names = [name.value for name in self._names if name.value.strip()]
        path, more = "/api/pads", {"teams": self._teams.value}
        if self._pad:
            path, more = f"{path}/{self._pad['id']}/heading", {"version": self._pad["version"]}
        target = number_in(self._target) or 0
        if pad := await self.attempt(self._client.post(path, names=names, target=target, **more)):
            self.dismiss(pad)


class Pad(Dialog[None]):
    """A sheet, above a line on which a round is entered or corrected."""

    def __init__(self, client: Client, pad: Json) -> None:
        super().__init__(_("Score pad"))
        self._client, self._pad, self._path = client, pad, f"/api/pads/{pad['id']}"
        self._sheet, self._note = Static(), Line(classes="faint")
        self._scroll = VerticalScroll(self._sheet)
        self._round = Choice({1: "1"}, 1, "round")
        self._left = [number_field(None, f"left{side}") for side in range(len(pad["names"]))]
        self._remove = button(_("Remove round"), "remove")

    @override
    def body(self) -> ComposeResult:
        yield from (self._scroll, self._note)
        yield HorizontalGroup(self._round, *self._left, classes="entry")

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Save"), "save"), self._remove, button(_("Names"), "heading"))
        yield from (button("CSV", "export"), button(_("Close"), "close"))

    def on_mount(self) -> None:
        self._show(self._pad)

    def _show(self, pad: Json | None) -> None:
        if not pad:
            return
        self._pad, names = pad, pad["names"]
        self._sheet.update(sheet(names, pad["rounds"], pad["totals"]))
        self._scroll.scroll_end(animate=False)
        self._note.set_classes("faint" if pad["winner"] is None else "verdict")
        self._note.show(
            f"\n{_('Stock cards left, with 0 for whoever went out:')}"
            if pad["winner"] is None
            else _("The game goes to {name}.", name=names[pad["winner"]])
        )
        newest = len(pad["rounds"]) + (pad["winner"] is None)
        self._round.offer({number: str(number) for number in range(1, newest + 1)}, newest)
        self.on_select_changed()
        self._left[0].focus()

    def on_select_changed(self) -> None:
        entered = self._pad["rounds"][self._round.chosen - 1 :][:1]
        self._remove.display = bool(entered)
        for side, field in enumerate(self._left):
            field.placeholder = self._pad["names"][side]
            field.value = str(entered[0]["cards_left"][side]) if entered else ""

    def on_input_submitted(self) -> None:
        if self._left[-1].has_focus or self._remove.display:
            self.action_save()
        else:
            self.focus_next()

    def action_save(self) -> None:
        left = [number_in(field) for field in self._left]
        self._enter([count for count in left if count is not None])

    def action_remove(self) -> None:
        self._enter(None)

    @work
    async def _enter(self, cards_left: list[int] | None) -> None:
        path = f"{self._path}/rounds" + (f"/{self._round.chosen}" if self._remove.display else "")
        request = self._client.post(path, version=self._pad["version"], cards_left=cards_left)
        self._show(await self.attempt(request))

    def action_heading(self) -> None:
        self.app.push_screen(Heading(self._client, self._pad), self._show)

    @work
    async def action_export(self) -> None:
        if (csv := await self.attempt(self._client.download(f"{self._path}/csv"))) is not None:
            file = Path(f"skipbo-scores-{datetime.now():%Y%m%d-%H%M%S}.csv").absolute()
            try:
                file.write_bytes(csv)
                self.complain(_("Saved as {file}", file=file))
            except OSError as error:
                self.complain(_("Cannot write {file}: {why}", file=file, why=error.strerror))
