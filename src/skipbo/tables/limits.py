"""How much a server lets anybody ask of it."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Self

from ..errors import N_, Refusal, brief
from .refusals import TooMany

HIGHEST = 1_000_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    """docs/hosting.md says what each one counts."""

    body_bytes: int = 16_384
    upload_bytes: int = 8_500_000
    frame_bytes: int = 1_024
    requests: int = 60_000
    new_tables: int = 2_000
    code_guesses: int = 30
    chat: int = 60
    frames: int = 600
    thinking: int = 120
    notes: int = 20_000
    undos: int = 1_000
    open_tables: int = 10_000
    connections: int = 20_000
    sockets: int = 10_000
    address_sockets: int = 2_500
    table_sockets: int = 200
    backlog_bytes: int = 1_000_000
    bot_queue: int = 100

    @classmethod
    def parse(cls, settings: Iterable[str]) -> Self:
        """Limits from texts such as `sockets=500`."""
        chosen = asdict(cls())
        for setting in settings:
            name, _, value = setting.partition("=")
            name = name.strip().lower().replace("-", "_")
            if name not in chosen:
                message = N_("there is no limit called {name}; choose from {names}")
                raise Refusal("no_limit", message, name=brief(name), names=", ".join(chosen))
            try:
                chosen[name] = int(value)
            except ValueError:
                chosen[name] = 0
            if not 1 <= chosen[name] <= HIGHEST:
                message = N_(
                    "the limit {name} must be a whole number from 1 to {most}, not {value}"
                )
                raise Refusal("bad_limit", message, name=name, most=HIGHEST, value=brief(value))
        return cls(**chosen)


# The limits that are rates, and the seconds in which each allowance comes back.
PERIODS = {
    "requests": 60,
    "new_tables": 3600,
    "code_guesses": 600,
    "chat": 60,
    "frames": 60,
    "thinking": 60,
}


class Meter:
    """Rates, as leaky buckets. It keeps only the moment at which each will be empty."""

    def __init__(self, limits: Limits) -> None:
        self._costs = {rate: period / getattr(limits, rate) for rate, period in PERIODS.items()}
        self._empty_at: dict[tuple[str, object], float] = {}

    def spend(self, rate: str, who: object) -> None:
        now, cost = time.monotonic(), self._costs[rate]
        level = max(self._empty_at.get((rate, who), now) - now, 0)
        if (wait := level + cost - PERIODS[rate]) > 0:
            message = N_("that is too many for now; try again in {seconds} s")
            raise TooMany("too_fast", message, limit=rate, seconds=int(wait) + 1)
        self._empty_at[rate, who] = now + level + cost

    def refund(self, rate: str, who: object) -> None:
        if (rate, who) in self._empty_at:
            self._empty_at[rate, who] -= self._costs[rate]

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._empty_at = {key: at for key, at in self._empty_at.items() if at > now}


def too_busy(limit: str) -> TooMany:
    return TooMany("too_busy", N_("the server is too busy; try again soon"), limit=limit)
