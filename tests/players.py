"""Playing through the HTTP API, as an outside program would."""

import json
import time
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from websockets import ConnectionClosed
from websockets.sync.client import connect


@cache
def client():
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    return httpx.Client(trust_env=False, timeout=60, cookies=no_cookies)


def eventually(check, seconds=30):
    """Whatever `check` first returns that is true."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def answer(response):
    assert response.is_success, (response.status_code, response.text)
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


def greedy(legal):
    """A stock card if one fits, else any play, else a discard."""
    return next((move for move in legal if move.startswith(("s-", "ps-"))), legal[0])


class Player:
    """Somebody at one table. With no token they are a spectator."""

    def __init__(self, url, table_id, token=None, seat=None):
        self.url, self.id, self.token, self.seat = url, table_id, token, seat
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def create(cls, url, *seats, device=None, settings=None, name="Ada", names=(), **rules):
        body = {"name": name, "names": names, "rules": rules, "seats": seats}
        body["settings"] = settings or {}
        headers = cls(url, None, device).headers
        made = answer(client().post(f"{url}/api/tables", json=body, headers=headers))
        return cls(url, made["id"], device or made["token"], made["seat"])

    @classmethod
    def pair(cls, url, **options):
        """Two people at a new table; the first is the one to move."""
        host = cls.create(url, "human", "human", **options)
        guest = host.invite()
        return (host, guest) if host.state()["legal"] else (guest, host)

    def invite(self, name="Ben", device=None):
        joined = answer(self.other(device).post("/join", name=name))
        return Player(self.url, self.id, device or joined["token"], joined["seat"])

    def other(self, token=None):
        return Player(self.url, self.id, token)

    def via(self, url):
        return Player(url, self.id, self.token, self.seat)

    def send(self, method, path="", headers=(), **options):
        address = f"{self.url}/api/tables/{self.id}{path}"
        return client().request(method, address, headers=self.headers | dict(headers), **options)

    def get(self, path="", **query):
        return self.send("GET", path, params=query)

    def post(self, path, **body):
        return self.send("POST", path, json=body)

    def state(self, **query):
        return answer(self.get(**query))

    def table(self):
        return self.state()["table"]

    def play(self, state, move=None, **more):
        move = move or greedy(state["legal"])
        return answer(self.post("/moves", version=state["version"], move=move, **more))

    def await_turn(self):
        """The state once it is this seat's turn, or the round is over."""
        return eventually(lambda: (now := self.state()) and (now["legal"] or now["result"]) and now)

    def end_turn(self):
        state = self.await_turn()
        return self.play(state, state["legal"][-1])

    def socket(self, query="", **options):
        address = f"ws{self.url.removeprefix('http')}/api/tables/{self.id}/events{query}"
        return connect(address, additional_headers=self.headers, proxy=None, **options)


def finish_round(*players):
    """Play greedily to the end of the round, and return the last state."""
    while True:
        for player in players:
            state = player.state()
            while state["legal"]:
                state = player.play(state)
            if state["result"]:
                return player.state()
        time.sleep(0.002)  # a bot may be thinking


def close_code(socket):
    """Read until the server closes the socket."""
    try:
        while True:
            socket.recv(30)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def hear(socket, wanted=lambda _: True):
    """The next message that is `wanted`."""
    while not wanted(message := json.loads(socket.recv(30))):
        pass
    return message
