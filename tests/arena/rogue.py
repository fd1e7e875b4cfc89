"""An outside bot for tests: `rogue.py FOLDER HABIT`. It notes in FOLDER all that it is sent."""

import json
import os
import signal
import subprocess
import sys
import time

folder, habit = sys.argv[1:]
notes = open(f"{folder}/{os.getpid()}.jsonl", "w", buffering=1)  # noqa: PTH123, SIM115


def say(text):
    print(text, flush=True)


def stall():
    time.sleep(600)


def flood():
    while True:
        print("x" * 65536, end="", flush=True)


def chatter():
    while True:
        say('{"type": "info"}')


FAULTS = {
    "exit": lambda: sys.exit(3),
    "crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "close": lambda: (os.close(1), stall()),
    "stall": stall,
    "chatter": chatter,
    "flood": flood,
    "rubbish": lambda: say("\x1b[2Jhello"),
    "bytes": lambda: os.write(1, b"\xff\xfe\xfd\n"),
    "nested": lambda: say("[" * 100_000),
    "echo": lambda: say('{"type": "move"}'),
    "null": lambda: say('{"move": null}'),
    "words": lambda: say('{"move": "resign"}'),
    "illegal": lambda: say('{"move": "pass"}'),
    "error": lambda: say('{"error": "out of ideas"}'),
}

if habit == "stubborn":  # it starts a child, ignores signals, and outstays its input
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    child = subprocess.Popen(["sleep", "600"])
    notes.write(json.dumps({"type": "child", "pid": child.pid}) + "\n")

for line in sys.stdin:
    notes.write(line)
    message = json.loads(line)
    if message["type"] == "start":
        moves = 0
    elif message["type"] == "move":
        moves += 1
        # Only in seat 0, so that half its games are sound; and not while start-up time is added.
        if habit in FAULTS and message["view"]["seat"] == 0 and moves == 2:
            FAULTS[habit]()
        elif habit == "loose":
            move = message["legal"][0].upper().replace("-", " ")
            say(f'\r\n{{"type": "info"}}\r\n{{"move": " {move} ", "mood": 1, "events": "new"}}\r')
        else:
            say(json.dumps({"move": message["legal"][0]}))

if habit == "stubborn":
    stall()
