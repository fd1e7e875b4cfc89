"""One round for a review page: its moves at once, then progress, and at last the review."""

import time
from collections.abc import Iterator, Sequence

from ..errors import N_, BadRecord, brief
from ..game import Game
from ..moves import Move
from ..record import Record
from .reasons import Translate
from .report import Json
from .reviewing import Reviewer

MOST_MOVES = 10_000  # a round between people has about 400
MOST_MOVES_IN_ALL = 200_000
SECONDS_A_MESSAGE = 0.1


class Replay:
    def __init__(self, record: Record, number: int | None = None) -> None:
        """`number` counts rounds from 1. By default it is the last."""
        if not record.rounds:
            raise BadRecord("no_rounds", N_("no round has been finished yet"))
        self._record = record
        self._number = len(record.rounds) if number is None else number
        if not 1 <= self._number <= len(record.rounds):
            raise BadRecord("no_round", N_("there is no round {round}"), round=brief(number))
        lengths = [len(written.moves) for written in record.rounds]
        if lengths[self._number - 1] > MOST_MOVES or sum(lengths) > MOST_MOVES_IN_ALL:
            message = N_("this is too long to review here; use the command skipbo review")
            raise BadRecord("too_long", message)
        self._game = record.replay().rounds[self._number - 1]

    def messages(self, translate: Translate) -> Iterator[Json]:
        yield self._round()
        reviewer, due = Reviewer(self._game), time.monotonic() + SECONDS_A_MESSAGE
        for done in reviewer.steps():
            if time.monotonic() > due:
                yield {"type": "progress", "done": round(done, 3)}
                due = time.monotonic() + SECONDS_A_MESSAGE
        found = reviewer.result()
        told = found.to_json(translate)
        for mistake, entry in zip(found.mistakes, told["mistakes"], strict=True):
            entry["better"]["events"] = _events_of(self._game.at(mistake.at), mistake.better.moves)
        yield {"type": "review"} | told

    def _round(self) -> Json:
        game, dealt = self._game, self._game.at(0)
        hands = [dealt.view(seat).hand for seat in range(game.rules.players)]
        return {
            "type": "round",
            "round": self._number,
            "rounds": len(self._record.rounds),
            "names": self._record.names,
            "result": game.result and game.result.to_json(),
            "deal": dealt.view(None).to_json() | {"hands": hands},
            "moves": [[e.to_json() for e in game.events_of(at)] for at in range(game.move_count)],
        }


def _events_of(game: Game, line: Sequence[Move]) -> list[Json]:
    """A line that was not played, up to the card that it would have shown."""
    first = game.move_count
    for move in line:
        game.play(move)
    events = (event for at in range(first, game.move_count) for event in game.events_of(at))
    return [event.to_json() for event in events if event.move or event.type == "complete"]
