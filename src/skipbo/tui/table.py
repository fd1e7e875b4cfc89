"""The screen of one table, and its keys."""

from collections.abc import Callable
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
from .scene import KEYS, PARTNERS
from .score import ScorePad
from .sitting import Sitting
from .widgets import Line
from .words import _

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_PLACES = {key: place for place, key in KEYS.items()}


class TableScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "go_on"),
        Binding("enter", "enter"),
        Binding("escape", "wish('put_down')"),
        Binding("u,U,backspace", "wish('undo')"),
        Binding("h,H", "wish('hint')"),
        Binding("left", "wish('point', -1, 0)"),
        Binding("right", "wish('point', 1, 0)"),
        Binding("up", "wish('point', 0, -1)"),
        Binding("down", "wish('point', 0, 1)"),
        Binding("p,P", "score"),
        Binding("v,V", "piles"),
        Binding("c,C", "chat"),
        Binding("i,I", "invite"),
        Binding("x,X", "resign"),
        Binding("question_mark,f1", "help"),
        Binding("n,N", "app.new_game"),
        Binding("m,M", "app.games"),
        Binding("plus,equals_sign", "app.pace(-1)"),
        Binding("minus", "app.pace(1)"),
    ]

    def __init__(self, client: Client, table_id: str, pace: Callable[[], float]) -> None:
        super().__init__()
        self.sitting, self.board = Sitting(client, table_id, pace, self._draw), Board()
        self._title, self._prompt = Line(classes="title"), Line(classes="prompt")
        self._keys = Line(classes="keys")
        self._status: str | None = None
        self._pressed: str | None = None
        self._dialog: Invite | ScorePad | None = None

    @override
    def compose(self) -> ComposeResult:
        yield from (self._title, self.board, Vertical(self._prompt, self._keys, id="foot"))

    def on_mount(self) -> None:
        self.run_worker(self.sitting.run)
        self.set_interval(1, self._draw_lines)  # for the turn timer
        self._draw()

    def on_resize(self) -> None:
        self._draw_lines()

    def say(self, notice: str) -> None:
        self.sitting.notice = notice
        self._draw_lines()

    def _draw(self) -> None:
        if not self.is_running:
            return
        scene = self.sitting.scene
        self.board.visible = bool(scene.view)
        if scene.view:
            self.board.show(scene)
        self._draw_lines()
        if scene.status != self._status:
            self._status = scene.status
            if self._dialog and self._dialog.is_active:
                self._dialog.dismiss(None)
            if scene.status and scene.to_play is None and self.is_active:
                self.action_go_on()
        elif self._dialog and self._dialog.is_active and self._dialog.is_mounted:
            self._dialog.show()

    def _draw_lines(self) -> None:
        sitting, scene, (width, height) = self.sitting, self.sitting.scene, self.app.size
        cramped = width < LEAST_WIDTH or height < LEAST_HEIGHT
        self._title.show(
            _("Make the window at least 80 by 24") if cramped else prompts.title(scene)
        )
        notice = _("No connection. Trying again…") if sitting.offline else sitting.notice
        clock = "" if scene.seconds_left is None else f"{scene.seconds_left} s · "
        self._prompt.show(clock + (notice or prompts.prompt(scene)))
        self._prompt.set_class(scene.to_play in scene.yours and not sitting.offline, "yours")
        self._keys.show(prompts.key_bar(prompts.keys(scene), width - 2))

    def on_key(self, event: events.Key) -> None:
        key, scene = event.character or "", self.sitting.scene
        if not (_PLACES.get(key) in PARTNERS and scene.view and scene.partner is not None):
            key = key.lower()  # Caps Lock
        if key in _PLACES:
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
        elif not place and not self._pressed:
            self.action_piles()

    def action_wish(self, deed: str, *args: int) -> None:
        self.sitting.wish(getattr(self.sitting, deed), *args)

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

    @work
    async def action_chat(self) -> None:
        if self.sitting.scene.yours and (text := await self.app.push_screen_wait(Ask(_("Chat")))):
            self.sitting.wish(self.sitting.say, text)

    @work
    async def action_resign(self) -> None:
        scene = self.sitting.scene
        question = Confirm(_("Give up this game?"), _("Resign"))
        if scene.yours and scene.status != "over" and await self.app.push_screen_wait(question):
            self.sitting.wish(self.sitting.resign)
