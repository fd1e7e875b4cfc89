"""The real command, on a pseudo-terminal."""

import os
import pty
import select
import socket
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress

from skipbo.web.home import device_key, usual_database
from tests.players import Player, answer, client, eventually
from tests.servers import Server

COMMAND = [sys.executable, "-m", "skipbo", "tui", "--port", "0"]


class Running:
    def __init__(self, process, keyboard):
        self.process, self._keyboard, self.output = process, keyboard, b""

    def prints(self, text):
        def look():
            with suppress(OSError):  # the other end has closed
                if select.select([self._keyboard], [], [], 0)[0]:
                    self.output += os.read(self._keyboard, 1 << 16)
            return text.encode() in self.output

        eventually(look, 300)
        self.output = self.output.partition(text.encode())[2]

    def type(self, keys):
        os.write(self._keyboard, keys.encode())


@contextmanager
def running(*arguments):
    keyboard, line = pty.openpty()
    termios.tcsetwinsize(line, (24, 80))
    env = os.environ | {"TERM": "xterm-256color"}
    ends = {"stdin": line, "stdout": line, "stderr": line}
    with subprocess.Popen([*COMMAND, *arguments], env=env, **ends) as process:
        try:
            yield Running(process, keyboard)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(line)


def test_a_killed_game_resumes_and_is_the_browsers_too():
    with running("--name", "Ada") as first:
        first.prints("Your turn")
        first.type("gr ")
        first.prints("Ada:")  # the recap tells only what is stored

    with running() as second:
        second.prints("Ada:")
        second.type("\x11")  # Ctrl+Q
        second.prints("\x1b[?1049l")  # the shell's screen is back
        assert second.process.wait(60) == 0

    with Server(usual_database()) as server:
        headers = {"Authorization": f"Bearer {device_key()}"}
        (table,) = answer(client().get(f"{server.url}/api/tables", headers=headers))["tables"]
        view = Player(server.url, table["id"], device_key()).state()["view"]
        assert [len(pile) for pile in view["players"][0]["discards"]] == [0, 0, 0, 1]


def test_a_link_to_nowhere_ends_with_the_reason():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        server = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with running(f"{server}/t/abc") as tui:
            tui.prints(f"skipbo: {server} does not answer")
            assert tui.process.wait(60) == 2


def test_a_pipe_is_refused():
    done = subprocess.run(COMMAND, capture_output=True, text=True, input="")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs a terminal" in done.stderr
