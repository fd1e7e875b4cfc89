"""A bot's process: lines in and out against a deadline, and nothing left running afterwards."""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

LONGEST_LINE = 1_000_000
_CHUNK = 1 << 16
_GLANCE = 0.1  # seconds between looks at the deadline, the process and `stopped`


class Forfeit(Exception):
    """The bot loses this game. The text finishes a sentence that begins with its name."""


class Stalled(Forfeit):
    pass


class Stopped(Exception):
    """The run is being given up, through no fault of the bot."""


class BotProcess:
    def __init__(self, command: str | Sequence[str], stopped: Callable[[], object]) -> None:
        # In a group of its own, so that Ctrl-C does not reach it and its children die with it.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)
        os.set_blocking(self._output.fileno(), False)
        self._stopped = stopped
        self._unsent = self._unread = b""

    def send(self, line: bytes) -> None:
        """Never waits or fails: the rest goes out during `receive`, which finds any fault."""
        self._unsent += line
        try:
            self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""

    def receive(self, deadline: float) -> bytes:
        """The next line, by `deadline` on the clock `time.perf_counter`."""
        while b"\n" not in self._unread:
            if len(self._unread) > LONGEST_LINE:
                raise Forfeit(f"wrote a line of over {LONGEST_LINE:,} bytes")
            if self._stopped():
                raise Stopped
            left = deadline - time.perf_counter()
            if left < 0:
                raise Stalled
            self._wait(min(left, _GLANCE))
            if self._unsent:
                self.send(b"")
            try:
                more = os.read(self._output.fileno(), _CHUNK)
            except BlockingIOError:
                if self._process.poll() is None:
                    continue
                more = b""  # it is dead, but a child of its holds the pipe
            if not more:
                raise Forfeit(self._how_it_ended())
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _wait(self, seconds: float) -> None:
        if sys.platform == "win32":  # which cannot wait on a pipe
            time.sleep(0.0001)
            return
        pipes = select.poll()
        pipes.register(self._output, select.POLLIN)
        if self._unsent:
            pipes.register(self._input, select.POLLOUT)
        pipes.poll(1000 * seconds)

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if status < 0:
            return f"crashed with signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def hang_up(self) -> None:
        """End the bot's input, which asks it to exit."""
        self._input.close()

    def end(self, deadline: float = 0) -> None:
        """Let it exit until `deadline`, then kill it and all that it started."""
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(deadline - time.perf_counter(), 0))
        if sys.platform == "win32":
            if self._process.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._output.close()
