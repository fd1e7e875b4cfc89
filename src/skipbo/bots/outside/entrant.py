"""What `py:MODULE:NAME` and `cmd:COMMAND LINE` name, and how to start one."""

import json
import shlex
import sys
import time
from collections.abc import Callable, Sequence

from ...errors import N_, Refusal, brief
from .process import BotProcess, Forfeit, Stalled

IMPORT_SECONDS = 120


def is_outside(name: str) -> bool:
    return name.startswith(("py:", "cmd:"))


class Entrant:
    """One outside bot, of which any number of processes may run."""

    def __init__(self, name: str, move_time: float, start_time: float) -> None:
        self.name = name
        self.move_time = move_time
        self.is_python = name.startswith("py:")
        self._command = _python_command(name) if self.is_python else _program_command(name)
        self._start_time = start_time
        self.has_answered = self.has_stalled = False

    @property
    def start_time(self) -> float:
        """Extra time for a new process's first answer, but none for a bot that only stalls."""
        return 0 if self.has_stalled and not self.has_answered else self._start_time

    def start(self, stopped: Callable[[], object]) -> BotProcess:
        try:
            process = BotProcess(self._command, stopped)
        except OSError as error:
            raise self._cannot_start(error.strerror) from None
        if self.is_python:
            try:
                self._await_import(process)
            except BaseException:
                process.end()
                raise
        return process

    def _await_import(self, process: BotProcess) -> None:
        try:
            error = json.loads(process.receive(time.perf_counter() + IMPORT_SECONDS)).get("error")
        except Stalled:
            error = f"it was still being imported after {IMPORT_SECONDS} s"
        except Forfeit as why:
            error = f"it {why}"
        if error:
            raise self._cannot_start(error)

    def _cannot_start(self, reason: str | None) -> Refusal:
        message = N_("cannot start {name}: {reason}")
        return Refusal("bot_start", message, name=repr(self.name), reason=reason)


def _python_command(name: str) -> Sequence[str]:
    module, _, factory = name.removeprefix("py:").rpartition(":")
    if not module or not factory:
        message = N_("a Python bot is named py:MODULE:NAME, not {name}")
        raise Refusal("bot_name", message, name=brief(name))
    # -P, because the host adds the current folder only after its own imports.
    return [sys.executable, "-P", "-m", f"{__package__}.host", module, factory]


def _program_command(name: str) -> str | Sequence[str]:
    line = name.removeprefix("cmd:").strip()
    if not line:
        raise Refusal("bot_name", N_("cmd: must be followed by a command line"))
    try:
        return line if sys.platform == "win32" else shlex.split(line)
    except ValueError as error:
        message = N_("cannot read the command line {line}: {reason}")
        raise Refusal("bot_name", message, line=brief(line), reason=str(error).lower()) from None
