"""The arena's end of the line protocol: one running copy of an outside bot."""

import json
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

from pydantic_core import to_json

from ...errors import Refusal, brief
from ...events import Event
from ...moves import Move
from ...result import Result
from ...rules import Rules
from ...view import View
from .entrant import Entrant
from .process import BotProcess, Forfeit, Stalled


class Instance:
    """Plays one seat at a time. After a fault it goes on in a new process."""

    def __init__(self, entrant: Entrant, stopped: Callable[[], object]) -> None:
        self._entrant, self._stopped = entrant, stopped
        self._process: BotProcess | None = None
        self._is_new = True
        self._events: list[bytes] = []
        self._wants_all_events = True
        self.moves = 0
        self.thinking = self.starting = 0.0  # seconds

    def sit_down(self) -> None:
        """Get ready for a game. `moves` and the times are counted from here."""
        self.moves, self.thinking, self.starting = 0, 0.0, 0.0
        if self._process is None:
            began = time.perf_counter()
            self._process, self._is_new = self._entrant.start(self._stopped), True
            self.starting = time.perf_counter() - began

    def start_round(self, seat: int, rules: Rules) -> None:
        self._events, self._wants_all_events = [], True
        self._tell({"type": "start", "seat": seat, "rules": rules.to_json()})

    def end_round(self, result: Result | None) -> None:
        """With no result, the round was cut short by a forfeit."""
        self._tell({"type": "end", "result": result and result.to_json()})

    def _tell(self, message: object) -> None:
        if self._process:
            self._process.send(to_json(message) + b"\n")

    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        """The bot's move, which may be illegal. Raises `Forfeit` if it gives none."""
        answer = self._ask(self._question(view, legal))
        self._wants_all_events = answer.get("events") != "new"
        if "move" not in answer:
            raise Forfeit(f"failed: {str(answer['error'])[:200]}")
        try:
            return Move(answer["move"])  # type: ignore[arg-type]
        except Refusal as why:
            raise Forfeit(f"gave no move: {why}") from None

    def _question(self, view: View, legal: Sequence[Move]) -> bytes:
        known = len(self._events)
        self._events += map(_event_json, view.events[known:])
        first = 0 if self._wants_all_events else known
        fields = view.to_json(events_from=len(view.events))
        del fields["events"]
        return b'{"type":"move","view":%b,"events_from":%d,"events":[%b]},"legal":%b}\n' % (
            to_json(fields)[:-1],
            first,
            b",".join(self._events[first:]),
            to_json(legal),
        )

    def _ask(self, question: bytes) -> dict[str, object]:
        process, entrant = self._process, self._entrant
        assert process
        is_starting = self._is_new and not entrant.is_python
        limit = entrant.move_time + (entrant.start_time if is_starting else 0)
        began = time.perf_counter()
        process.send(question)
        try:
            while (answer := _answer_in(process.receive(began + limit))) is None:
                if time.perf_counter() > began + limit:
                    raise Stalled
        except Forfeit as why:
            self.end()  # its next line might be the answer to this question
            if isinstance(why, Stalled):
                entrant.has_stalled = True
                raise Forfeit(f"stalled: no answer within the time limit of {limit:g} s") from None
            raise
        spent = time.perf_counter() - began
        if is_starting:
            self.starting += spent
        else:
            self.moves += 1
            self.thinking += spent
        self._is_new, entrant.has_answered = False, True
        return answer

    def hang_up(self) -> None:
        if self._process:
            self._process.hang_up()

    def end(self, deadline: float = 0) -> None:
        process, self._process = self._process, None
        if process:
            process.end(deadline)


@lru_cache(maxsize=8192)
def _event_json(event: Event) -> bytes:
    return to_json(event.to_json())


def _answer_in(line: bytes) -> dict[str, object] | None:
    """None for a line that the protocol ignores: a blank one, or a message of an unknown type."""
    try:
        answer = json.loads(line)
    except ValueError, RecursionError:
        if not line.strip():
            return None
        answer = None
    if isinstance(answer, dict):
        if "move" in answer or "error" in answer:
            return answer
        if "type" in answer and answer["type"] not in ("start", "move", "end"):
            return None
    text = brief(line.decode(errors="replace").strip())
    raise Forfeit(f'answered with rubbish: {text} is not JSON like {{"move": "s-b2"}}')
