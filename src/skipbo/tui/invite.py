"""The table's link, and who has come."""

from typing import override

from rich.text import Text
from textual import work
from textual.app import ComposeResult

from .cards import GOLD
from .sitting import Sitting
from .widgets import Dialog, Line, button
from .words import _, seat_name

FILL_LEVEL = "medium"


class Invite(Dialog[None]):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(_("Invite"))
        self._sitting, self._client = sitting, sitting.client
        self._link, self._seats, self._url = Line(), Line(), ""
        self._open = button(_("Open to the home network"), "open")
        self._fill = button(_("Fill with bots"), "fill")
        self._open.display = False

    @override
    def body(self) -> ComposeResult:
        yield from (self._link, self._seats)

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Copy"), "copy"), self._open, self._fill, button(_("Close"), "close"))

    def on_mount(self) -> None:
        self.show()
        self._fetch_link()

    def show(self) -> None:
        scene = self._sitting.scene
        self._fill.display = scene.status == "waiting" and scene.table["host"] in scene.yours
        names = (seat_name(scene.table, seat) for seat in range(len(scene.table["seats"])))
        self._seats.show("".join(f"\n{at}  {name}" for at, name in enumerate(names, 1)))

    @work(exclusive=True)
    async def _fetch_link(self) -> None:
        invite = await self.attempt(self._client.get(f"{self._sitting.path}/invite"))
        network = invite and await self.attempt(self._client.get("/api/network"))
        if not invite or not network:
            return
        self._url = invite["url"]
        how = _("Friends open this link in a browser, or give it to skipbo tui:")
        lines = [Text(how), Text(self._url, f"bold {GOLD}")]
        if invite["code"]:
            lines.append(Text(_("The table's code is {code}.", code=invite["code"])))
        self._open.display = network["can_open"] and not network["open"]
        if self._open.display:
            lines.append(Text(_("So far, the link works only on this computer.")))
        self._link.show(Text("\n").join(lines))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._url)
        self.complain(_("Copied, if your terminal allows that."))

    @work
    async def action_open(self) -> None:
        if await self.attempt(self._client.post("/api/network", open=True)):
            self._fetch_link()

    @work
    async def action_fill(self) -> None:
        for at, seat in enumerate(self._sitting.scene.table["seats"]):
            if seat["kind"] == "open":
                path = f"{self._sitting.path}/seats/{at}/bot"
                await self.attempt(self._client.post(path, level=FILL_LEVEL))
