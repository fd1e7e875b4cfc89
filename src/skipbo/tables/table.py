"""A table as its log leaves it."""

import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..rules import Rules

if TYPE_CHECKING:
    from ..game import Game

STAND_IN = "medium"
CHAT_SHOWN = 100

MOVES = ("move", "finish")  # "finish" is a round's last move, which carries the score too
WITHIN_ROUND = ("move", "undo")  # needed only until the next deal
VERSIONED = (*MOVES, "undo", "deal", "resign")

type Json = dict[str, Any]
type Status = Literal["waiting", "playing", "round_over", "over"]


class Entry(NamedTuple):
    seq: int
    version: int
    kind: str
    data: Json
    at: float


class Seat(NamedTuple):
    kind: Literal["open", "person", "bot"] = "open"
    name: str | None = None
    level: str | None = None
    resigned: bool = False
    # Hashes of what holds the seat, and of a private link that can claim it.
    token: str | None = None
    device: str | None = None
    link: str | None = None


class Settings(NamedTuple):
    hints: bool = True
    turn_seconds: int | None = None
    stand_in_seconds: int | None = 60


class Table(NamedTuple):
    """Never changed, and nor is its `game`: each entry of the log gives a new one."""

    id: str
    entry: Entry  # the latest
    rules: Rules
    settings: Settings
    seats: tuple[Seat, ...]
    host: int
    invite_code: str | None
    tally: tuple[int, ...]
    game_number: int = 0
    round_number: int = 0
    status: Status = "waiting"
    game: Game | None = None  # the round in play, or just ended
    earlier: tuple[Game, ...] = ()  # the positions that undo can go back to
    rewritten: int = 0  # the entry since which the round's events have only been added to
    dealer_draw: Sequence[Sequence[int]] = ()
    rounds: tuple[Json, ...] = ()  # the lines of the score pad
    totals: tuple[int, ...] = ()
    winner: int | None = None
    chat: tuple[Json, ...] = ()
    notes: int = 0  # entries that are not play
    undos: int = 0  # in this round

    @property
    def version(self) -> int:
        return self.entry.version

    @property
    def turn(self) -> int | None:
        return self.game.current_seat if self.game and self.status == "playing" else None

    @property
    def code(self) -> str | None:
        """Short codes can be guessed in the end, so one works only while it is needed."""
        return self.invite_code if self.status == "waiting" else None

    def seats_held(self, keys: Sequence[str]) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.token in keys or seat.device in keys]

    def seats_of_kind(self, kind: str) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.kind == kind]

    def then(self, kind: str, data: Json, game: Game | None = None) -> Table:
        """The table after a new entry. `game` is where a deal or a move has led."""
        version = self.entry.version + (kind in VERSIONED)
        return self._after(Entry(self.entry.seq + 1, version, kind, data, time.time()), game)

    def replaying(self, entry: Entry) -> Table:
        """The table after a stored entry."""
        from ..game import Game  # loads Numba

        data, game = entry.data, None
        if entry.kind == "deal":
            totals = self.totals if data["round"] > 1 else None
            game = Game(self.rules, dealer=data["dealer"], deck=data["deck"], totals=totals)
        elif entry.kind in MOVES:
            assert self.game
            game = self.game.copy()
            game.play(data["move"], shuffle=data.get("shuffle"))
        return self._after(entry, game)

    def _after(self, entry: Entry, game: Game | None) -> Table:
        data = entry.data
        match entry.kind:
            case "move":
                undoable = self.game and game and game.can_undo
                earlier = (*self.earlier, self.game) if self.game and undoable else ()
                return self._replace(entry=entry, game=game, earlier=earlier)
            case "undo":
                return self._replace(
                    entry=entry,
                    game=self.earlier[-1],
                    earlier=self.earlier[:-1],
                    rewritten=entry.seq,
                    undos=self.undos + 1,
                )
            case "deal":
                table = self._dealt(data)._replace(game=game, rewritten=entry.seq)
            case "finish":
                rounds, totals = (*self.rounds, data["score"]), tuple(data["totals"])
                table = self._replace(
                    game=game, earlier=(), rounds=rounds, totals=totals, status="round_over"
                )
            case "resign":
                table = self
            case _:
                table = self._replace(notes=self.notes + 1)
        return table._replace(entry=entry)._with_news(entry)

    def _dealt(self, data: Json) -> Table:
        table = self._replace(status="playing", round_number=data["round"], earlier=(), undos=0)
        if data["round"] > 1:
            return table
        return table._replace(
            game_number=data["game"],
            seats=tuple(seat._replace(resigned=False) for seat in self.seats),
            dealer_draw=data["dealer_draw"],
            rounds=(),
            totals=(0,) * self.rules.sides,
            winner=None,
        )

    def _with_news(self, entry: Entry) -> Table:
        """Whatever an entry of any kind says about seats, settings, the game's end and the chat."""
        data, table = entry.data, self
        if "seats" in data:
            seats = list(self.seats)
            for number, changes in data["seats"]:
                seats[number] = seats[number]._replace(**changes)
            table = table._replace(seats=tuple(seats), host=data.get("host", self.host))
        if "settings" in data:
            table = table._replace(settings=self.settings._replace(**data["settings"]))
        if "winner" in data:
            tally = tuple(wins + (side == data["winner"]) for side, wins in enumerate(self.tally))
            table = table._replace(status="over", winner=data["winner"], tally=tally, earlier=())
        if "text" in data or "notice" in data:
            line = {
                "id": entry.seq,
                "seat": data["seat"],
                "name": table.seats[data["seat"]].name or self.seats[data["seat"]].name,
                "at": entry.at,
                "text": data.get("text"),
                "notice": data.get("notice"),
            }
            table = table._replace(chat=(*self.chat[1 - CHAT_SHOWN :], line))
        return table


def opened(table_id: str, entry: Entry) -> Table:
    """The table after its first entry."""
    data = entry.data
    rules = Rules.from_json(data["rules"])
    seats = tuple(Seat(**seat) for seat in data["seats"])
    nothing = (0,) * rules.sides
    settings = Settings(**data["settings"])
    return Table(
        table_id, entry, rules, settings, seats, data["seat"], data["code"], nothing, totals=nothing
    )


def replayed(table_id: str, log: Iterable[Entry]) -> Table:
    """The table after a whole log. Only the last round's cards are played through."""
    first, *entries = log
    table = opened(table_id, first)
    last_deal = max((entry.seq for entry in entries if entry.kind == "deal"), default=0)
    for entry in entries:
        if entry.seq >= last_deal:
            table = table.replaying(entry)
        elif entry.kind not in WITHIN_ROUND:
            table = table._after(entry, None)
    return table
