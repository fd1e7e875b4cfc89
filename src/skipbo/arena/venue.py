"""What a process keeps between the tasks of one run: its referees and their outside bots."""

import threading
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID, uuid4

import numpy as np

from ..bots.outside.entrant import Entrant, is_outside
from ..bots.outside.process import Stopped
from .contest import Contest, Played
from .referee import Referee
from .squad import Squad, dismiss


@dataclass(frozen=True)
class Run:
    """One playing of a contest. Its methods are the tasks that workers are given."""

    contest: Contest
    records: bool
    id: UUID = field(default_factory=uuid4)

    def warm_up(self, _: object) -> None:
        with self._venue().referee() as referee:
            referee.warm_up()

    def play(self, games: range) -> Played:
        with self._venue().referee() as referee:
            return referee.play(games)

    def close(self) -> None:
        """Stop this process's games, and end its outside bots."""
        with _lock:
            venue, _venues[self.id] = _venues.get(self.id), None
        if venue:
            venue.close()

    def _venue(self) -> _Venue:
        with _lock:
            if self.id not in _venues:
                _venues[self.id] = _Venue(self)
            if venue := _venues[self.id]:
                return venue
        raise Stopped


class _Venue:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._stop = stop = np.zeros(1, np.uint8)
        limits = run.contest.move_time, run.contest.start_time
        self._squads = {
            bot: Squad(Entrant(name, *limits), stop.item)
            for bot, name in enumerate(run.contest.bots)
            if is_outside(name)
        }
        self._referees: dict[int, Referee] = {}  # by thread
        self._busy = 0
        self._change = threading.Condition()

    @contextmanager
    def referee(self) -> Generator[Referee]:
        with self._change:
            if self._stop[0]:
                raise Stopped
            if (thread := threading.get_ident()) not in self._referees:
                self._referees[thread] = Referee(
                    self._run.contest, self._squads, self._stop, records=self._run.records
                )
            self._busy += 1
        try:
            yield self._referees[thread]
        finally:
            with self._change:
                self._busy -= 1
                self._change.notify_all()

    def close(self) -> None:
        with self._change:
            self._stop[0] = True
            try:
                self._change.wait_for(lambda: not self._busy)
            finally:
                dismiss(self._squads.values())


_lock = threading.Lock()
_venues: dict[UUID, _Venue | None] = {}  # None once closed, to turn away a task that comes late
