"""Play that goes on through crashes, and checks the server's story against its own."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, cycle

import httpx

from skipbo import Record
from tests.players import Player, answer, eventually, greedy

ROUNDS = int(os.environ.get("SKIPBO_TEST_CRASHES", "3"))


class Regulars:
    """The people at one table. Each prefers one server, and tries the others when it fails."""

    def __init__(self, urls, opponent):
        host = Player.create(urls[0], "human", opponent, stock=8, target=200)
        self.people = [host, host.via(urls[-1]).invite()] if opponent == "human" else [host]
        self.urls, self.ids = urls, count()
        self.version, self.moves = 0, []  # the latest version seen, and this round's moves
        self.acknowledged = self.repeated = 0

    def insist(self, person, method, path="", **options):
        deadline = time.monotonic() + 120
        for url in cycle([person.url, *self.urls]):
            with suppress(httpx.ConnectError):
                with suppress(httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
                    response = person.via(url).send(method, path, **options)
                    if response.status_code != 503:
                        return answer(response)
                self.repeated += method == "POST"  # and it may have been carried out
            assert time.monotonic() < deadline, "no server came back"
            time.sleep(0.05)
        return None

    def post(self, person, path, **body):
        body |= {"version": self.version, "request_id": str(next(self.ids))}
        state = self.insist(person, "POST", path, json=body)
        assert state["version"] == self.version + 1
        self.version = state["version"]
        return state

    def take_turn(self, person):
        state = self.insist(person, "GET")
        told = [
            event["move"]
            for event in state["view"]["events"]
            if "move" in event and event["seat"] < len(self.people)
        ]
        assert told == self.moves, "a move was lost, or made twice"
        assert state["version"] >= self.version
        self.version = state["version"]
        if state["result"]:
            record = Record.from_json(self.insist(person, "GET", "/record"))
            assert list(record.replay().totals) == state["table"]["totals"]
            self.post(person, "/rematch" if state["table"]["status"] == "over" else "/next")
            self.moves = []
        while state["legal"]:
            self.moves.append(greedy(state["legal"]))
            state = self.post(person, "/moves", move=self.moves[-1])
            self.acknowledged += 1

    def play(self, enough):
        while not enough.is_set():
            for person in self.people:
                self.take_turn(person)
        self.take_turn(self.people[0])


@contextmanager
def playing(*urls):
    """Gives a function that returns at a random moment, after every table has moved on."""
    tables = [Regulars(urls, opponent) for opponent in ["human", "human", "human", "medium"]]
    enough, dice = threading.Event(), random.Random(1)

    def play_a_while():
        goals = [(table, table.acknowledged + dice.randint(2, 10)) for table in tables]
        eventually(
            lambda: any(job.done() for job in jobs) or all(t.acknowledged >= n for t, n in goals),
            seconds=120,
        )
        for job in filter(lambda job: job.done(), jobs):
            job.result()

    with ThreadPoolExecutor(len(tables)) as pool:
        jobs = [pool.submit(table.play, enough) for table in tables]
        try:
            yield play_a_while
            play_a_while()
        finally:
            enough.set()
        for job in jobs:
            job.result()
    moves, repeats = sum(t.acknowledged for t in tables), sum(t.repeated for t in tables)
    print(f"{moves} moves acknowledged; {repeats} requests cut off and repeated")
