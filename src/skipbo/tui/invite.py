"""The table's link, and who sits where."""

from typing import override

import segno
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import OptionList

from .cards import FAINT, GOLD, INK, WHITE
from .dialogs import Ask
from .setup import USUAL_BOT
from .sitting import Sitting
from .widgets import Choice, Dialog, Line, button
from .words import Json, _, bot_names, level_name, seat_name


def _qr_code(url: str) -> Text:
    """The light modules are the ones drawn, so that it scans on a dark terminal without colour."""
    rows = [list(row) for row in segno.make_qr(url, "L").matrix_iter(border=1)]
    rows.append([1] * len(rows))
    lines = (
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n".join(lines), f"{WHITE} on {INK}")


class _WithLink(Dialog[None]):
    _url = ""

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._url)
        self.complain(_("Copied, if your terminal allows that."))


class Link(_WithLink):
    AUTO_FOCUS = "#close"

    def __init__(self, heading: str, url: str) -> None:
        super().__init__(heading)
        self._url = url

    @override
    def body(self) -> ComposeResult:
        yield HorizontalGroup(Line(_qr_code(self._url), "code"), Line(self._url, "url"))

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Copy"), "copy"), button(_("Close"), "close"))


def _entry(table: Json, at: int) -> Text:
    seat = table["seats"][at]
    notes = [_("host")] if at == table["host"] else []
    notes += [level_name(seat["level"])] if seat["kind"] == "bot" else []
    notes += [_("away")] if seat["kind"] == "person" and not seat["present"] else []
    return Text.assemble(f" {at + 1}  {seat_name(table, at)}  ", (", ".join(notes), FAINT))


class Invite(_WithLink):
    """The buttons under the list act on the seat that is chosen in it."""

    AUTO_FOCUS = "#close"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(_("Invite"))
        self._sitting, self._client = sitting, sitting.client
        self._link, self._last_kinds = Line(), list[str]()
        self._seats = OptionList(compact=True)
        self._level = Choice(bot_names(), USUAL_BOT, "level")
        self._bot = button(_("Give it to:"), "bot")
        self._reissue = button(_("New link for this seat"), "reissue")
        self._own = button(_("Rename"), "rename"), button(_("Move to another device"), "move")
        self._open = button(_("Open to the home network"), "open")
        self._open.display = False

    @override
    def body(self) -> ComposeResult:
        yield from (self._link, Line(classes="gap"), self._seats)
        yield HorizontalGroup(self._bot, self._level, self._reissue, *self._own, classes="deeds")

    @override
    def buttons(self) -> ComposeResult:
        yield from (self._open, button(_("Copy"), "copy"), button(_("QR code"), "code"))
        yield button(_("Close"), "close")

    def on_mount(self) -> None:
        self.show()
        self._fetch_link()

    def show(self) -> None:
        table, at = self._sitting.scene.table, self._seats.highlighted
        kinds = [seat["kind"] for seat in table["seats"]]
        self._seats.set_options(_entry(table, seat) for seat in range(len(kinds)))
        # When a friend takes the chosen seat, the next press must not give it to a bot.
        if at is None or self._last_kinds[at] == "open" != kinds[at]:
            at = kinds.index("open") if "open" in kinds else self._sitting.scene.seat
        self._seats.highlighted, self._last_kinds = at, kinds
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        scene, at = self._sitting.scene, self._seats.highlighted or 0
        seat, hosting = scene.table["seats"][at], scene.table["host"] in scene.yours
        self._bot.display = self._level.display = hosting and not seat["present"]
        self._reissue.display = self._bot.display and seat["kind"] == "person"
        for own in self._own:
            own.display = at in scene.yours

    @work(exclusive=True, group="link")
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

    def action_code(self) -> None:
        if self._url:
            self.app.push_screen(Link(_("Invite"), self._url))

    @work
    async def action_open(self) -> None:
        if await self.attempt(self._client.post("/api/network", open=True)):
            self._fetch_link()

    async def _about_seat(self, route: str, **body: object) -> Json:
        path = f"{self._sitting.path}/seats/{self._seats.highlighted}/{route}"
        return await self._client.post(path, **body)

    @work
    async def action_bot(self) -> None:
        await self.attempt(self._about_seat("bot", level=self._level.chosen))

    def action_rename(self) -> None:
        name = self._sitting.scene.table["seats"][self._seats.highlighted]["name"]
        self.app.push_screen(
            Ask(_("Your name"), _("Rename"), lambda new: self._about_seat("name", name=new), name)
        )

    def action_move(self) -> None:
        self._show_private_link("link")

    def action_reissue(self) -> None:
        self._show_private_link("reissue")

    @work
    async def _show_private_link(self, route: str) -> None:
        if link := await self.attempt(self._about_seat(route)):
            self.app.push_screen(Link(_("Whoever opens this gets the seat"), link["url"]))
