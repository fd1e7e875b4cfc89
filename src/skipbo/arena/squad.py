"""The running copies of one outside bot, lent out so that none sees a deal twice."""

import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager

from ..bots.outside.entrant import Entrant
from ..bots.outside.instance import Instance

EXIT_SECONDS = 1  # for a bot to save its work once its input has ended
DEALS_LISTED = 4096


class _Seen:
    """Deals that a copy has played. To bound memory, all old ones count as played."""

    def __init__(self) -> None:
        self._all_below = 0
        self._recent: set[int] = set()

    def __contains__(self, deal: int) -> bool:
        return deal < self._all_below or deal in self._recent

    def add(self, deal: int) -> None:
        self._recent.add(deal)
        if len(self._recent) == 2 * DEALS_LISTED:
            kept = sorted(self._recent)[DEALS_LISTED:]
            self._all_below, self._recent = kept[0], set(kept)


class Squad:
    """Any thread may borrow. A copy is added only when each is busy or knows the deal."""

    def __init__(self, entrant: Entrant, stopped: Callable[[], object]) -> None:
        self._entrant, self._stopped = entrant, stopped
        self._lock = threading.Lock()
        self._idle: list[Instance] = []
        self.seen: dict[Instance, _Seen] = {}

    @contextmanager
    def lend(self, deal: int) -> Generator[Instance]:
        """A copy to hold one seat for one game."""
        with self._lock:
            if instance := next((idle for idle in self._idle if deal not in self.seen[idle]), None):
                self._idle.remove(instance)
            else:
                instance = Instance(self._entrant, self._stopped)
                self.seen[instance] = _Seen()
            self.seen[instance].add(deal)
        instance.sit_down()
        yield instance
        with self._lock:
            self._idle.append(instance)


def dismiss(squads: Iterable[Squad]) -> None:
    """End every copy, after one shared moment for them to exit by themselves."""
    instances = [instance for squad in squads for instance in squad.seen]
    deadline = time.perf_counter() + EXIT_SECONDS
    try:
        for instance in instances:
            instance.hang_up()
        for instance in instances:
            instance.end(deadline)
    finally:  # a second Ctrl-C ends the wait, not the tidying
        for instance in instances:
            instance.end()
