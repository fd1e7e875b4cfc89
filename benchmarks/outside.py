"""The arena where Python takes part: outside bots against `greedy`, and records."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from skipbo import View
from skipbo.arena.contest import Contest
from skipbo.arena.run import play


class First:
    def choose(self, view: View) -> str:
        return view.legal_moves()[0]


def program(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "cmd:" + join([sys.executable, *arguments])


FIRST = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "move":
        print(json.dumps({"move": message["legal"][0]} | %s), flush=True)
"""


def show(name: str, bot: str, games: int, *, records: bool = False) -> None:
    print(f"{name:<34}", end="")
    for jobs in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            contest = Contest((bot, "greedy"), games=games, seed=1)
            *_, result = play(contest, jobs=jobs, records=Path(folder) if records else None)
        assert not any(result.forfeits)
        print(f"{result.games / result.seconds:8,.0f} games/s with --jobs {jobs}", end="")
    print()


def main() -> None:
    show("py:, first legal move", f"py:{__file__}:First", 100)
    show("cmd:, in Python, new events only", program("-c", FIRST % {"events": "new"}), 100)
    show("cmd:, in Python, all events", program("-c", FIRST % {}), 60)
    show("cmd:skipbo bot greedy", program("-m", "skipbo", "bot", "greedy"), 100)
    show("greedy with --records", "greedy", 4000, records=True)


if __name__ == "__main__":
    main()
