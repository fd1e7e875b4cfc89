"""Setting up a game. The server checks the choices, and fills in what is left empty."""

from typing import override

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Input

from ..errors import N_
from ..rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from .client import Client
from .widgets import Choice, Dialog, Line, Tick, button, field_row, number_field, number_in
from .words import Json, _, bot_names

USUAL_BOT = "medium"
USUAL_STAND_IN = 60
_SWITCHES = {
    "teams": N_("Play in pairs (4 or 6 players)"),
    "discard_wilds": N_("Wilds may be discarded"),
    "open_discards": N_("Covered discards can be seen"),
}


def setup_of(table: Json | None) -> Json:
    """The request that would set up a table like this one, with your seat first."""
    if not table or not table["yours"]:
        seats = {"seats": ["human", USUAL_BOT], "names": [None, None]}
        return {"name": None, **seats, "rules": {}, "settings": {}}
    seats, yours, rules = table["seats"], table["yours"], table["rules"]
    order = [(yours[0] + step) % len(seats) for step in range(len(seats))]
    people = {at: "local" if at in yours[1:] else "human" for at in order}
    return {
        "name": seats[yours[0]]["name"],
        "seats": [seats[at]["level"] if seats[at]["kind"] == "bot" else people[at] for at in order],
        "names": [seats[at]["name"] if at in yours[1:] else None for at in order],
        "rules": rules | {"stock": [rules["stock"][at] for at in order]},
        "settings": table["settings"],
    }


class SeatRow(HorizontalGroup):
    def __init__(self, seat: int, kind: str, name: str | None, stock: int | None) -> None:
        super().__init__()
        kinds = bot_names() | {"human": _("A friend, by link")}
        kinds["local"] = _("A friend at this keyboard")
        self._seat = seat
        self.kind = Choice(kinds, kind if kind in kinds else USUAL_BOT, f"kind{seat}")
        self.called = Input(name or "", _("Name"), id=f"name{seat}", classes="name", compact=True)
        self.stock = number_field(stock, f"stock{seat}")

    @override
    def compose(self) -> ComposeResult:
        yield Line(_("Seat {number}", number=self._seat + 1), "caption")
        yield self.kind if self._seat else Line(_("You"), "you")
        yield from (self.called, Line(_("Stock"), "aside"), self.stock)

    @property
    def player(self) -> str:
        return self.kind.chosen if self._seat else "human"

    @property
    def player_name(self) -> str | None:
        return self.called.value if self.called.visible else None


class NewGame(Dialog[str]):
    """Answers with the new table's id."""

    AUTO_FOCUS = "#start"

    def __init__(self, client: Client, last: Json) -> None:
        super().__init__(_("New game"))
        self._client = client
        self._rules = rules = Rules.from_json({"players": len(last["seats"])} | last["rules"])
        alike = len(set(rules.stock)) == 1
        unusual = alike and rules.stock != Rules(rules.players).stock
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        self._players = Choice(counts, rules.players, "players")
        self._stock = number_field(rules.stock[0] if unusual else None, "stock")
        names = [last["name"], *last["names"][1:]]
        self._seats = [
            SeatRow(at, last["seats"][at], names[at], None if alike else rules.stock[at])
            if at < rules.players
            else SeatRow(at, USUAL_BOT, None, None)
            for at in range(MAX_PLAYERS)
        ]
        self._target = number_field(rules.target, "target", "-")
        settings = last["settings"]
        self._invites = "human" in last["seats"][1:]
        self._hints = Tick(_("Hints are allowed"), settings.get("hints", True), "hints")
        self._timer = number_field(settings.get("turn_seconds"), "turn_seconds", "-")
        waits = settings.get("stand_in_seconds", USUAL_STAND_IN)
        self._stand_in = number_field(waits, "stand_in_seconds", "-")

    @override
    def body(self) -> ComposeResult:
        yield field_row(_("Players"), self._players)
        yield field_row(
            _("Stock"), self._stock, Line(_("cards each; 10 makes a short game"), "aside")
        )
        yield field_row(
            _("Match"), self._target, Line(_("points, usually 500; empty: one round"), "aside")
        )
        yield Line(classes="gap")
        yield from self._seats
        yield Line(classes="gap")
        for option, label in _SWITCHES.items():
            yield Tick(_(label), getattr(self._rules, option), option)
        yield self._hints
        yield field_row(_("Turn timer"), self._timer, Line(_("seconds"), "aside"))
        waits = Line(_("seconds until a bot plays for somebody who is away"), "aside")
        yield field_row(_("Stand-in"), self._stand_in, waits)

    @override
    def buttons(self) -> ComposeResult:
        yield from (button(_("Deal"), "start"), button(_("Cancel"), "close"))

    def on_select_changed(self) -> None:
        self._show_what_applies()

    def on_input_changed(self) -> None:
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        players = self._players.chosen
        self._stock.placeholder = str(Rules(players).stock[0])
        for at, seat in enumerate(self._seats):
            seat.display = at < players
            seat.called.visible = at == 0 or seat.player == "local"
            seat.stock.placeholder = self._stock.value or self._stock.placeholder
        invites = any(seat.player == "human" for seat in self._seats[1:players])
        if invites != self._invites:  # among friends, hints are something to agree on
            self._invites, self._hints.value = invites, not invites

    def _request(self) -> Json:
        seats = self._seats[: self._players.chosen]
        ticked = {tick.id: tick.value for tick in self.query(Tick)}
        stocks = [int(seat.stock.value or seat.stock.placeholder) for seat in seats]
        return {
            "name": seats[0].player_name,
            "seats": [seat.player for seat in seats],
            "names": [None, *(seat.player_name for seat in seats[1:])],
            "rules": {option: ticked[option] for option in _SWITCHES}
            | {"stock": stocks, "target": number_in(self._target)},
            "settings": {"hints": ticked["hints"]}
            | {field.id: number_in(field) for field in (self._timer, self._stand_in)},
        }

    def on_input_submitted(self) -> None:
        self.action_start()

    @work
    async def action_start(self) -> None:
        if table := await self.attempt(self._client.post("/api/tables", **self._request())):
            self.dismiss(table["id"])
