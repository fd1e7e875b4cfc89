"""What is on show: the server's state, and the card that the player has picked up.

A *place* is named as in a move (`b1`, `d1`, `s`, `pd1`, `ps`), or is `hand0` to `hand4`.
"""

import time
from collections import Counter
from dataclasses import dataclass, field

from .words import Json

BUILDING = ("b1", "b2", "b3", "b4")
DISCARDS = ("d1", "d2", "d3", "d4")
OWN = (*DISCARDS, "s")
PARTNERS = tuple(f"p{place}" for place in OWN)
HAND = tuple(f"hand{slot}" for slot in range(5))

# The keyboard's rows lie as the cards do, and Shift reaches across to the partner.
KEYS = dict(zip((*BUILDING, *OWN, *HAND, *PARTNERS), "1234qwertasdfgQWERT", strict=True))


def key_text(place: str) -> str:
    """Not as a capital, since a W would look like a wild."""
    return f"⇧{KEYS[place].lower()}" if place in PARTNERS else KEYS[place]


@dataclass
class Scene:
    table: Json = field(default_factory=dict)
    view: Json = field(default_factory=dict)  # empty until the first deal
    version: int = 0
    legal: list[str] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)
    chat: list[Json] = field(default_factory=list)
    can_undo: bool = False
    compiling: bool = False
    deadline: float | None = None  # of the turn timer, by time.monotonic
    hand: dict[str, int] = field(default_factory=dict)
    _drawn: dict[str, int] = field(default_factory=dict)  # the hand as it lay after the last draw

    picked: str | None = None
    cursor: str | None = None
    held: str | None = None  # the pile that the picked card is about to be discarded on
    hint: list[str] = field(default_factory=list)  # the moves of it that are still to be made
    reason: str = ""  # for the hint
    last_built: str | None = None

    def apply(self, message: Json, arrived: float) -> None:
        """Take in a message from the table's socket."""
        if message["type"] == "chat":
            self.chat = [*self.chat[-99:], message["line"]]
            return
        self.table = message.get("table") or self.table
        self.chat = self.table.pop("chat", self.chat)
        self.view, self.legal = message["view"] or {}, message["legal"]
        self.events[message["events_from"] :] = self.view.get("events", [])
        self.can_undo, left = message["can_undo"], message["seconds_left"]
        self.compiling = message.get("compiling", False)
        self.deadline = None if left is None else arrived + left
        self._arrange([] if self.covered else self.view.get("hand", []), message.get("cause"))
        if message["version"] != self.version or not self.legal:
            self.picked = self.held = None
            self.hint = self.hint[1:] if self.legal and message.get("move") in self.hint[:1] else []
            target = (message.get("move") or "").partition("-")[2]
            self.last_built = target if target in BUILDING else None
        self.version = message["version"]

    def _arrange(self, cards: list[int], cause: str | None) -> None:
        """Cards keep their keys from one draw to the next, so that fingers can run ahead."""
        before, now = Counter(self.hand.values()), Counter(cards)
        if cause == "undo":
            missing = (it for it in self._drawn.items() if it[0] not in self.hand)
            self.hand |= dict([it for it in missing if it[1] in now - before][:1])
            before = Counter(self.hand.values())
        if now - before:
            self._drawn = dict(zip(HAND, sorted(cards), strict=False))
            self.hand = self._drawn.copy()
            return
        for card in (before - now).elements():
            alike = [place for place in self.hand if self.hand[place] == card]
            del self.hand[self.picked if self.picked in alike else alike[0]]

    @property
    def status(self) -> str | None:
        return self.table.get("status")

    @property
    def yours(self) -> list[int]:
        return list(self.table.get("yours", []))

    @property
    def has_company(self) -> bool:
        """Whether people play at this table from other devices."""
        return sum(seat["kind"] != "bot" for seat in self.table["seats"]) > len(self.yours)

    @property
    def to_play(self) -> int | None:
        return self.view["current_seat"] if self.status == "playing" else None

    @property
    def seat(self) -> int:
        """The seat at the bottom of the screen: in pass and play, the next of yours to move."""
        current, players = self.view.get("current_seat", 0), len(self.table["seats"])
        return min(self.yours or [0], key=lambda seat: (seat - current) % players)

    @property
    def covered(self) -> bool:
        """Whether the hand is to stay hidden, since several people share this terminal."""
        return len(self.yours) > 1 and not self.view.get("seat") == self.to_play == self.seat

    @property
    def partner(self) -> int | None:
        sides = [seat["side"] for seat in self.table["seats"]]
        allies = (at for at, side in enumerate(sides) if side == sides[self.seat])
        return next((at for at in allies if at != self.seat), None)

    @property
    def seconds_left(self) -> int | None:
        return None if self.deadline is None else max(round(self.deadline - time.monotonic()), 0)

    def pile(self, seat: int, place: str) -> list[int | None]:
        """A player's discard pile from the bottom up, or the top of their stock."""
        player = self.view["players"][seat]
        if place == "s":
            return [] if player["stock_top"] is None else [player["stock_top"]]
        return list(player["discards"][DISCARDS.index(place)])

    def card_at(self, place: str) -> int | None:
        """The card that could be picked up there."""
        owner = self.partner if place in PARTNERS else self.seat
        if place in HAND or place in BUILDING or owner is None:
            return self.hand.get(place)
        return (self.pile(owner, place.removeprefix("p")) or [None])[-1]

    def move(self, source: str, target: str) -> str:
        return f"h{self.hand[source] or 'W'}-{target}" if source in HAND else f"{source}-{target}"

    def targets(self) -> list[str]:
        """Where the server says that the picked card may go."""
        picked = self.picked
        return [to for to in BUILDING + DISCARDS if picked and self.move(picked, to) in self.legal]

    def obvious_target(self) -> str | None:
        """A building pile for the picked card, unless the choice of pile matters."""
        piles = [target for target in self.targets() if target in BUILDING]
        heights = {len(self.view["building"][BUILDING.index(pile)]) for pile in piles}
        return piles[0] if len(heights) == 1 else None

    @property
    def hinted(self) -> tuple[str, ...]:
        """The places of the hint's next move, unless some other card has been picked."""
        places = self.places_of(self.hint[0]) if self.hint else ()
        if places and self.picked:
            return places[1:] if self.move(self.picked, places[1]) == self.hint[0] else ()
        return places

    def places_of(self, move: str) -> tuple[str, ...]:
        """Where a move starts and ends; nowhere for a pass."""
        target = move.partition("-")[2]
        sources = (*self.hand, *OWN, *PARTNERS)
        return next(((at, target) for at in sources if self.move(at, target) == move), ())

    def move_cursor(self, across: int, down: int) -> None:
        rows = [BUILDING, OWN, HAND] if self.partner is None else [PARTNERS, BUILDING, OWN, HAND]
        row = next((row for row in rows if self.cursor in row), None)
        if row is None or self.cursor is None:
            self.cursor = HAND[0]
            return
        column = row.index(self.cursor)
        row = rows[(rows.index(row) + down) % len(rows)]
        self.cursor = row[(min(column, len(row) - 1) + across) % len(row)]
