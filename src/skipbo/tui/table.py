"""The screen of one table, and its keys."""

import time
from typing import ClassVar, override

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen

from . import prompts
from .board import Board, Spot
from .client import Client
from .dialogs import Ask, Confirm, Help, Piles
from .invite import Invite
from .preferences import Preferences
from .scene import KEYS, PARTNERS
from .score import ScorePad
from .sitting import Sitting
from .widgets import Line
from .words import _

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
REMARK_SECONDS = 2
_PLACES = {key: place for place, key in KEYS.items()}


class TableScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "go_on"),
        Binding("enter", "enter"),
        Binding("escape", "wish('put_down')"),
        Binding("u,U,backspace", "wish('undo')"),
        Binding("h,H", "wish('hint')"),
        Binding("left", "point(-1, 0)"),
        Binding("right", "point(1, 0)"),
        Binding("up", "point(0, -1)"),
        Binding("down", "point(0, 1)"),
        Binding("p,P", "score"),
        Binding("v,V", "piles"),
        Binding("c,C", "chat"),
        Binding("i,I", "invite"),
        Binding("x,X", "resign"),
        Binding("question_mark,f1", "help"),
        Binding("n,N", "app.new_game"),
        Binding("m,M", "app.games"),
        Binding("k,K", "app.real_cards"),
        Binding("plus,equals_sign", "app.speed(1)"),
        Binding("minus", "app.speed(-1)"),
        Binding("b,B", "app.toggle_bell"),
    ]

    def __init__(self, client: Client, table_id: str, preferences: Preferences) -> None:
        super().__init__()
        self.sitting = Sitting(client, table_id, preferences, self._draw)
        self.board, self._preferences, self._your_turn = Board(), preferences, False
        self._title, self._prompt = Line(classes="title"), Line(classes="prompt")
        self._keys = Line(classes="keys")
        self._status: str | None = None
        self._remark = "", 0.0
        self._pressed: str | None = None
        self._dialog: Invite | ScorePad | None = None

    @override
    def compose(self) -> ComposeResult:
        yield from (self._title, self.board, Vertical(self._prompt, self._keys, id="foot"))

    def on_mount(self) -> None:
        self._sit()
        self.set_interval(1, self._draw_lines)  # for the turn timer and remarks
        self._draw()

    @work
    async def _sit(self) -> None:
        await self.sitting.run()

    def on_resize(self) -> None:
        self._draw_lines()

    def say(self, remark: str) -> None:
        """Show it for a moment in place of the prompt."""
        self._remark = remark, time.monotonic() + REMARK_SECONDS
        self._draw_lines()

    def _draw(self) -> None:
        if not self.is_running:
            return
        scene = self.sitting.scene
        self.board.visible = bool(scene.view)
        if scene.view:
            self.board.show(scene)
        self._draw_lines()
        was_yours, self._your_turn = self._your_turn, scene.to_play in scene.yours
        if self._your_turn and not was_yours and scene.has_company and self._preferences.bell:
            self.app.bell()
        if scene.status != self._status:
            self._status = scene.status
            if self._dialog in self.app.screen_stack:  # it is out of date, as is any on top of it
                self.pop_until_active()
            self._dialog = None
            self.app.call_next(self._show_what_is_awaited)
        elif self._dialog and self._dialog.is_running and self._dialog.is_mounted:
            self._dialog.show()

    def _show_what_is_awaited(self) -> None:
        if self.is_active and self.sitting.scene.to_play is None:
            self.action_go_on()

    def _draw_lines(self) -> None:
        sitting, scene, (width, height) = self.sitting, self.sitting.scene, self.app.size
        cramped = width < LEAST_WIDTH or height < LEAST_HEIGHT
        self._title.show(
            _("Make the window at least 80 by 24") if cramped else prompts.title(scene, width - 2)
        )
        remark, until = self._remark
        notice = remark if time.monotonic() < until else sitting.notice
        if sitting.offline:
            notice = _("No connection. Trying again…")
        clock = "" if scene.seconds_left is None else f"{scene.seconds_left} s · "
        self._prompt.show(clock + (notice or prompts.prompt(scene)))
        self._prompt.set_class(scene.to_play in scene.yours and not sitting.offline, "yours")
        self._keys.show(prompts.key_bar(prompts.keys(scene), width - 2))

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_active  # keys typed ahead still come here once a dialog has opened

    def on_key(self, event: events.Key) -> None:
        key, scene = event.character or "", self.sitting.scene
        if not (_PLACES.get(key) in PARTNERS and scene.view and scene.partner is not None):
            key = key.lower()  # Caps Lock
        if key in _PLACES and self.is_active:
            scene.cursor = None
            self.sitting.wish(self.sitting.touch, _PLACES[key])

    def on_spot_touched(self, touch: Spot.Touched) -> None:
        sitting, place = self.sitting, touch.place
        if not touch.released:
            self._pressed = place
            if place:
                sitting.wish(sitting.press, place)
        elif place and self._pressed:
            sitting.wish(sitting.release, self._pressed, place)
        elif not place and not self._pressed and self.is_active:
            self.action_piles()

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):  # of a key in the bar
            await self.run_action(action)

    def action_wish(self, deed: str) -> None:
        self.sitting.wish(getattr(self.sitting, deed))

    def action_point(self, across: int, down: int) -> None:
        self.sitting.wish(self.sitting.point, across, down)

    def action_go_on(self) -> None:
        if self.sitting.scene.status == "waiting":
            self.action_invite()
        elif self.sitting.scene.to_play is None:
            self.action_score()
        else:
            self.action_wish("go_on")

    def action_enter(self) -> None:
        if self.sitting.scene.to_play is None:
            self.action_go_on()
        else:
            self.action_wish("enter")

    def action_score(self) -> None:
        if self.sitting.scene.view:
            self._dialog = ScorePad(self.sitting)
            self.app.push_screen(self._dialog)

    def action_invite(self) -> None:
        if self.sitting.scene.table:
            self._dialog = Invite(self.sitting)
            self.app.push_screen(self._dialog)

    def action_piles(self) -> None:
        if self.sitting.scene.view:
            self.app.push_screen(Piles(self.sitting.scene))

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def action_chat(self) -> None:
        if self.sitting.scene.yours:
            self.app.push_screen(Ask(_("Chat"), _("Send"), self.sitting.say))

    @work
    async def action_resign(self) -> None:
        scene = self.sitting.scene
        question = Confirm(_("Give up this game?"), _("Resign"))
        if scene.yours and scene.status != "over":
            agreed = await self.app.push_screen_wait(question)
            if agreed:
                self.sitting.wish(self.sitting.resign)
