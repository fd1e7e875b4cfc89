"""The terminal program: it finds a table, or makes or joins one, and shows it."""

import os
from typing import ClassVar, override

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.theme import Theme

from ..errors import Refusal
from .cards import FAINT, GOLD, INK
from .client import Client, Invitation
from .dialogs import Ask
from .games import Games
from .setup import NewGame, setup_of
from .table import TableScreen
from .widgets import Line
from .words import Json, _, sentence

PACES = (0.0, 0.15, 0.3, 0.5, 0.8, 1.3)  # seconds between other players' moves
USUAL_PACE = 0.5
FELT = Theme(
    "felt",
    primary=GOLD,
    accent=GOLD,
    foreground="#e8f1ec",
    background="#10302a",
    surface="#1c463d",
    panel=INK,
    variables={"faint": FAINT},
)


class SkipBo(App[Refusal]):
    """It ends with a `Refusal` if there is no table to show."""

    CSS_PATH = "app.tcss"
    TITLE = "Skip-Bo"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self, server: str, key: str, invitation: Invitation | None = None, name: str | None = None
    ) -> None:
        # In ANSI mode Textual answers NO_COLOR with the terminal's own colours, not with greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.register_theme(FELT)
        self.theme = FELT.name
        self.client, self._invitation, self._player = Client(server, key), invitation, name
        self.pace = USUAL_PACE
        self.table: TableScreen | None = None

    @override
    def compose(self) -> ComposeResult:
        yield Line(f"Skip-Bo\n\n{_('Shuffling…')}", "splash")

    @work
    async def on_mount(self) -> None:
        try:
            self._sit_at(
                await (self._join(self._invitation) if self._invitation else self._resume())
            )
        except Refusal as refusal:
            self.exit(refusal)

    async def on_unmount(self) -> None:
        await self.client.close()

    async def _tables(self) -> list[Json]:
        return list((await self.client.get("/api/tables"))["tables"])

    async def _resume(self) -> str:
        """The latest unfinished game, or else a new one like the last, if that needs nobody."""
        last = next(iter(await self._tables()), None)
        if last and last["status"] != "over":
            return str(last["id"])
        setup = setup_of(last)
        name = self._player or setup["name"]
        if set(setup["seats"][1:]) & {"human", "local"}:
            setup = setup_of(None)
        return str((await self.client.post("/api/tables", **setup | {"name": name}))["id"])

    async def _join(self, invitation: Invitation) -> str:
        """Take a seat if one is open and this device has none; otherwise just look."""
        path, name, trouble = f"/api/tables/{invitation.table}", self._player, ""
        table = (await self.client.get(path))["table"]
        if invitation.secret:
            try:
                await self.client.post(f"{path}/claim", secret=invitation.secret)
            except Refusal:
                if not table["yours"]:  # else it is the same link again, used up by this device
                    raise
        while not invitation.secret and not table["yours"] and table["status"] == "waiting":
            if name is None or trouble:
                labels = {"deed": _("Join"), "way_out": _("Just watch"), "trouble": trouble}
                name = await self.push_screen_wait(Ask(_("Your name"), name or "", **labels))
            if name is None:
                break
            try:
                await self.client.post(f"{path}/join", name=name or None)
            except Refusal as refusal:
                trouble = sentence(refusal)
            table = (await self.client.get(path))["table"]
        return invitation.table

    def _sit_at(self, table_id: str | None) -> None:
        if table_id:
            show = self.switch_screen if self.table else self.push_screen
            self.table = TableScreen(self.client, table_id, lambda: self.pace)
            show(self.table)

    def _say(self, notice: str) -> None:
        if self.table:
            self.table.say(notice)

    def action_new_game(self) -> None:
        table = self.table.sitting.scene.table if self.table else None
        self.push_screen(NewGame(self.client, setup_of(table)), self._sit_at)

    @work(group="games", exclusive=True)
    async def action_games(self) -> None:
        try:
            tables = await self._tables()
        except Refusal as refusal:
            self._say(sentence(refusal))
        else:
            if self.screen is self.table:
                self.push_screen(Games(self.client, tables), self._sit_at)

    def action_pace(self, step: int) -> None:
        at = min(max(PACES.index(self.pace) + step, 0), len(PACES) - 1)
        self.pace = PACES[at]
        self._say(_("Speed {speed} of {fastest}", speed=len(PACES) - at, fastest=len(PACES)))
