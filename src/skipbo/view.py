"""What one seat may know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from .errors import N_, BadCards, Refusal
from .events import Event
from .moves import Move
from .result import Result
from .rules import Rules


class PlayerView(NamedTuple):
    stock_top: int | None
    stock_count: int
    hand_count: int
    discards: tuple[tuple[int | None, ...], ...]
    # How high the building piles were when this player last ended a turn.
    heights_left: tuple[int, ...] = (0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class View:
    """Cards are 1 to 12, or 0 for a wild. Piles run bottom to top; a hidden discard is None.

    A spectator's view has no `seat` and an empty hand.
    """

    seat: int | None
    hand: tuple[int, ...]
    building: tuple[tuple[int, ...], ...]
    completed: tuple[int, ...]
    draw_count: int
    players: tuple[PlayerView, ...]
    rules: Rules
    current_seat: int
    dealer: int
    totals: tuple[int, ...]
    passes: int = 0
    shuffles: int = 0
    result: Result | None = None
    events: tuple[Event, ...] = ()
    # If the kernel made this view, its own form of it, which needs no checking on the way back.
    _sheet: bytes | None = field(default=None, init=False, repr=False, compare=False)

    def legal_moves(self) -> list[Move]:
        """This seat's moves; none when it is not their turn."""
        from .observation import moves_in, observation_of  # which needs this class

        if self.result is not None or self.seat != self.current_seat:
            return []
        return moves_in(*observation_of(self))

    def to_json(self, *, events_from: int = 0) -> dict[str, Any]:
        """`events_from` leaves out that many events, for a reader who has them already."""
        return {
            "seat": self.seat,
            "hand": list(self.hand),
            "building": [list(pile) for pile in self.building],
            "completed": list(self.completed),
            "draw_count": self.draw_count,
            "players": [
                {
                    "stock_top": player.stock_top,
                    "stock_count": player.stock_count,
                    "hand_count": player.hand_count,
                    "discards": [list(pile) for pile in player.discards],
                    "heights_left": list(player.heights_left),
                }
                for player in self.players
            ],
            "rules": self.rules.to_json(),
            "current_seat": self.current_seat,
            "dealer": self.dealer,
            "totals": list(self.totals),
            "passes": self.passes,
            "shuffles": self.shuffles,
            "result": self.result and self.result.to_json(),
            "events": [event.to_json() for event in self.events[events_from:]],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], rules: Rules | None = None) -> Self:
        """Only the seat, the cards and the players are needed. `rules` stands in for its own."""
        try:
            heights = [len(pile) for pile in data["building"]]
            players = tuple(
                PlayerView(
                    player["stock_top"],
                    player["stock_count"],
                    player["hand_count"],
                    tuple(map(tuple, player["discards"])),
                    tuple(player.get("heights_left", heights)),
                )
                for player in data["players"]
            )
            if "rules" in data:
                rules = Rules.from_json(data["rules"])
            elif rules is None:
                hidden = any(None in pile for player in players for pile in player.discards)
                rules = Rules(len(players), open_discards=not hidden)
            return cls(
                seat=data["seat"],
                hand=tuple(sorted(data["hand"])),
                building=tuple(map(tuple, data["building"])),
                completed=tuple(sorted(data["completed"])),
                draw_count=data["draw_count"],
                players=players,
                rules=rules,
                current_seat=data.get("current_seat", data["seat"]),
                dealer=data.get("dealer", 0),
                totals=tuple(data.get("totals", [0] * rules.sides)),
                passes=data.get("passes", 0),
                shuffles=data.get("shuffles", 0),
                result=Result.from_json(data["result"]) if data.get("result") else None,
                events=tuple(map(Event.from_json, data.get("events", ()))),
            )
        except Refusal:
            raise
        except KeyError as error:
            raise BadCards("view_key", N_("the view has no {key}"), key=str(error)) from None
        except TypeError, ValueError, AttributeError:
            raise BadCards("view_shape", N_("the view does not have a view's shape")) from None
