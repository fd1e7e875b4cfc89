"""What is to be played, and what comes back from a batch of its games."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from ..bots import make_bot
from ..bots.outside.entrant import Entrant, is_outside
from ..errors import N_, Refusal
from ..kernel.layout import Array
from ..rules import Rules, is_whole

MAX_GAMES = 10**12
MAX_SECONDS = 86_400


def fresh_seed() -> int:
    return secrets.randbits(53)  # exact in any JSON reader


@dataclass(frozen=True)
class Contest:
    """`bots` has one name for each side. The times are in seconds, and bind outside bots only."""

    bots: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    games: int = 1000
    seed: int = field(default_factory=fresh_seed)
    move_time: float = 5
    start_time: float = 15

    def __post_init__(self) -> None:
        if len(self.bots) != self.rules.sides:
            message = N_("these rules need {sides} bots, not {count}")
            raise Refusal("bot_count", message, sides=self.rules.sides, count=len(self.bots))
        if not is_whole(self.games, 1, MAX_GAMES):
            raise Refusal("games", N_("play 1 to {most:,} games"), most=MAX_GAMES)
        if not (0 < self.move_time <= MAX_SECONDS and 0 <= self.start_time <= MAX_SECONDS):
            message = N_("a time limit must be above 0 and at most {most:,} seconds")
            raise Refusal("time_limit", message, most=MAX_SECONDS)
        for name in self.bots:  # each refuses a name that it cannot read
            Entrant(name, 0, 0) if is_outside(name) else make_bot(name)


class Forfeited(NamedTuple):
    game: int
    bot: int
    cause: str


@dataclass
class Played:
    """The outcome of some games in a row."""

    winners: Array  # a bot's number for each game, or NOBODY
    moves: int
    blocked: int
    timed_moves: list[int]  # by bot
    thinking: list[float]  # seconds that those moves took
    starting: float = 0  # seconds spent waiting for outside bots to start
    seconds: float = 0  # all that the batch took
    forfeits: list[Forfeited] = field(default_factory=list)
    records: list[bytes] = field(default_factory=list)
