"""Running contests in tests, and watching their outside bots."""

import json
import shlex
import sys
from pathlib import Path

import psutil

from skipbo.arena.run import play

ROGUE = Path(__file__).parent / "arena" / "rogue.py"


def final(contest, **options):
    *_, standings = play(contest, **options)
    return standings


def untimed(results):
    """The arena's JSON, without what depends on the clock."""
    bots = [bot | {"ms_per_move": None} for bot in results["bots"]]
    return results | {"seconds": None, "bots": bots}


class Rogue:
    """`name` enters the bot in a contest."""

    def __init__(self, folder, habit="honest"):
        self._folder = folder
        self.name = "cmd:" + shlex.join([sys.executable, "-S", str(ROGUE), str(folder), habit])

    def heard(self):
        """The messages that each of its processes was sent, by process id."""
        return {
            int(notes.stem): [json.loads(line) for line in notes.read_text().split("\n")[:-1]]
            for notes in self._folder.glob("*.jsonl")
        }

    def survivors(self):
        heard = self.heard()
        assert heard
        children = [note["pid"] for notes in heard.values() for note in notes if "pid" in note]
        return [pid for pid in [*heard, *children] if _is_running(pid)]


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
