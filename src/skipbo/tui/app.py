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
from .pads import keep_score
from .preferences import PACES, Preferences
from .setup import NewGame, setup_of
from .table import TableScreen
from .widgets import Line
from .words import Json, _, sentence

FELT = Theme(
    "felt",
    primary=GOLD,
    accent=GOLD,
    foreground="#e8f1ec",
    background="#0f2925",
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
        self.preferences = Preferences.load()
        self.table: TableScreen | None = None

    @override
    def compose(self) -> ComposeResult:
        yield Line(f"SKIP-BO\n\n{_('Shuffling…')}", "splash")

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

    async def _resume(self) -> str:
        """The latest unfinished game, or else a new one like the last, if that needs nobody."""
        last = next(iter((await self.client.get("/api/tables?limit=1"))["tables"]), None)
        if last and last["status"] != "over":
            return str(last["id"])
        setup = setup_of(last and (await self.client.get(f"/api/tables/{last['id']}"))["table"])
        name = self._player or setup["name"]
        if set(setup["seats"][1:]) & {"human", "local"}:
            setup = setup_of(None)
        return str((await self.client.post("/api/tables", **setup | {"name": name}))["id"])

    async def _join(self, invitation: Invitation) -> str:
        """Take a seat if one is open and this device has none; otherwise just look."""
        path = f"/api/tables/{invitation.table}"
        table = (await self.client.get(path))["table"]
        if invitation.secret:
            try:
                await self.client.post(f"{path}/claim", secret=invitation.secret)
            except Refusal:
                if not table["yours"]:  # else it is the same link again, used up by this device
                    raise
        elif not table["yours"] and table["status"] == "waiting":

            async def join(name: str) -> Json:
                return await self.client.post(f"{path}/join", name=name)

            if self._player:
                await join(self._player)
            else:
                await self.push_screen_wait(
                    Ask(_("Your name"), _("Join"), join, way_out=_("Just watch"))
                )
        return invitation.table

    def _sit_at(self, table_id: str | None) -> None:
        if table_id:
            while self.table and self.screen is not self.table:
                self.pop_screen()
            show = self.switch_screen if self.table else self.push_screen
            self.table = TableScreen(self.client, table_id, self.preferences)
            show(self.table)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("new_game", "games", "real_cards") or self.screen is self.table

    def _say(self, notice: str) -> None:
        if self.table:
            self.table.say(notice)

    def action_new_game(self) -> None:
        table = self.table.sitting.scene.table if self.table else None
        self.push_screen(NewGame(self.client, setup_of(table)), self._sit_at)

    def action_games(self) -> None:
        self.push_screen(Games(self.client), self._sit_at)

    @work(group="pads", exclusive=True)
    async def action_real_cards(self) -> None:
        try:
            await keep_score(self, self.client)
        except Refusal as refusal:
            self._say(sentence(refusal))

    def action_speed(self, step: int) -> None:
        self.preferences.speed = speed = min(max(self.preferences.speed + step, 1), len(PACES))
        self.preferences.save()
        self._say(_("Speed {speed} of {fastest}", speed=speed, fastest=len(PACES)))

    def action_toggle_bell(self) -> None:
        self.preferences.bell = on = not self.preferences.bell
        self.preferences.save()
        self._say(_("The bell rings when friends are waiting for you.") if on else _("No bell."))
