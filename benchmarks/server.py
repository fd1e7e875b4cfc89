"""One server process under load on loopback, with every move committed to an SQLite file.

The players are a second process, so it needs two cores to itself.
"""

import asyncio
import gc
import random
import sqlite3
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from pathlib import Path
from statistics import quantiles
from typing import Any, NamedTuple, Self

import psutil
import uvloop
from pydantic_core import from_json, to_json
from websockets.asyncio.client import connect

from skipbo.web.serving import allow_open_files

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.players import greedy
from tests.servers import Server

TABLES, RATE, SECONDS = 1000, 500, 6
MASTER_TABLES, STORED_GAMES = 20, 100_000
AT_ONCE = 200  # requests in flight, at saturation

EMPTY_APP = """
import sys, fastapi, uvicorn
from skipbo.web.network import Network
app = fastapi.FastAPI()
@app.get("/healthz")
async def health(): return {"compiling": False}
@app.post("/")
async def empty(): return fastapi.Response()
network = Network("127.0.0.1", 0, None)
print(network.own_url, flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False)).run([network.listener])
"""


class Line:
    """A kept-alive HTTP connection. A client library would cost more than the server does."""

    def __init__(self, server: Server) -> None:
        self.port, self.reader = server.port, None
        self.headers = b"Host: 127.0.0.1\r\nContent-Type: application/json\r\n"

    async def post(self, path: str, **body: object) -> Any:
        if not self.reader or self.reader.at_eof():  # the server closes idle connections
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        sent = to_json(body) if body else b""
        request = b"POST %b HTTP/1.1\r\n%bContent-Length: %d\r\n\r\n%b"
        self.writer.write(request % (path.encode(), self.headers, len(sent), sent))
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        text = await self.reader.readexactly(length)
        assert head.startswith(b"HTTP/1.1 200"), text
        return text


class Table:
    """People who each have a connection and a socket, as a browser does, and play greedily."""

    @classmethod
    async def open(cls, server: Server, opponent: str = "human", **rules: int) -> Self:
        table, line = cls(), Line(server)
        seated = from_json(await line.post("/api/tables", seats=["human", opponent], rules=rules))
        table.id, table.path = seated["id"], f"/api/tables/{seated['id']}"
        table.lines, tokens = [line], [seated["token"]]
        if opponent == "human":
            table.lines.append(Line(server))
            joined = await table.lines[1].post(f"{table.path}/join", name="Ben")
            tokens.append(from_json(joined)["token"])
        table.sockets, table.states = [], []
        for line, token in zip(table.lines, tokens, strict=True):
            line.headers += f"Authorization: Bearer {token}\r\n".encode()
            url = f"ws://127.0.0.1:{server.port}{table.path}/events"
            headers = {"Authorization": f"Bearer {token}"}
            table.sockets.append(
                await connect(url, additional_headers=headers, proxy=None, ping_interval=None)
            )
            table.states.append(from_json(await table.sockets[-1].recv(decode=False)))
        return table

    async def move(self) -> None:
        """Returns once the move has been acknowledged, and every player has heard of it."""
        while not (movers := [seat for seat, state in enumerate(self.states) if state["legal"]]):
            version = self.states[0]["version"]
            if self.states[0]["result"]:
                over = self.states[0]["table"]["status"] == "over"
                path = f"{self.path}/{'rematch' if over else 'next'}"
                await self.lines[0].post(path, version=version)
            await self._hear(version + 1)
        state = self.states[movers[0]]
        version, known = state["version"], state["events_from"] + len(state["view"]["events"])
        await self.lines[movers[0]].post(
            f"{self.path}/moves?events_from={known}",
            version=version,
            move=greedy(state["legal"]),
            request_id=f"{random.getrandbits(64):x}",
        )
        await self._hear(version + 1)

    async def _hear(self, version: int) -> None:
        for seat, socket in enumerate(self.sockets):
            while self.states[seat]["version"] < version:
                if (message := from_json(await socket.recv(decode=False)))["type"] != "chat":
                    self.states[seat] = message


class Pace(NamedTuple):
    rate: float
    cpu: float  # the server's microseconds for each


async def flat_out(server: Server, steps: Sequence[Callable[[], Awaitable]], times: int) -> Pace:
    """Do each of `steps` that many times, all of them at once."""

    async def repeat(step: Callable[[], Awaitable]) -> None:
        for _ in range(times):
            await step()

    process, count = psutil.Process(server.process.pid), len(steps) * times
    began, spent = time.perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(*map(repeat, steps))
    cpu = sum(process.cpu_times()[:2]) - spent
    return Pace(count / (time.perf_counter() - began), cpu / count * 1e6)


async def delays(tables: list[Table]) -> str:
    """Moves come at random moments, and each is timed from when it was due."""
    dice, taken = random.Random(1), []

    async def play(table: Table, due: float) -> None:
        while (due := due + dice.expovariate(RATE / len(tables))) < ends:
            await asyncio.sleep(due - time.perf_counter())
            await table.move()
            taken.append((time.perf_counter() - due) * 1000)

    ends = (began := time.perf_counter() + 0.1) + SECONDS
    await asyncio.gather(*(play(table, began) for table in tables))
    ranks = quantiles(taken, n=100)
    return f"{ranks[98]:.1f} ms (median {ranks[49]:.1f}, {len(taken) / SECONDS:.0f} moves/s)"


async def keep_playing(table: Table, enough: asyncio.Event) -> None:
    while not enough.is_set():
        await table.move()


def copy_game(database: Path, table_id: str) -> int:
    """Store one finished game many times over. Returns how many entries that is."""
    with closing(sqlite3.connect(database, timeout=60)) as db:
        db.executescript(f"""
            PRAGMA cache_size = -500000;
            CREATE TEMP TABLE copies (copy PRIMARY KEY) WITHOUT ROWID;
            BEGIN IMMEDIATE;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {STORED_GAMES})
                INSERT INTO copies SELECT lower(hex(randomblob(8))) FROM n;
            INSERT INTO tables (id, over, summary)
                SELECT copy, over, summary FROM copies CROSS JOIN tables WHERE id = '{table_id}';
            INSERT INTO entries SELECT copy, seq, version, kind, data, at, turn, request
                FROM copies CROSS JOIN entries WHERE table_id = '{table_id}';
            COMMIT;
        """)
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


async def short_game(server: Server) -> str:
    """A finished game of about twenty moves."""
    while True:
        table = await Table.open(server, stock=1)
        while not table.states[0]["result"]:
            await table.move()
        if 15 <= table.states[0]["version"] <= 25:
            return table.id


def show(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<46}{figure:<44}{target and 'target: '}{target}", flush=True)


async def measure(server: Server, empty: Server) -> None:
    tables = [await Table.open(server) for _ in range(TABLES)]
    gc.disable()  # the players' own pauses would count against the server
    show(f"{TABLES:,} tables: 99% of moves arrive within", await delays(tables), "50 ms")

    rivals = [await Table.open(server, "master") for _ in range(MASTER_TABLES)]
    enough = asyncio.Event()
    thinking = [asyncio.create_task(keep_playing(table, enough)) for table in rivals]
    show(f"  while master thinks at {MASTER_TABLES} more", await delays(tables), "50 ms")
    enough.set()
    await asyncio.gather(*thinking)

    lines = [Line(empty) for _ in range(AT_ONCE)]
    posts = await flat_out(empty, [lambda line=line: line.post("/") for line in lines], 150)
    moves = await flat_out(server, [table.move for table in tables[:AT_ONCE]], 60)
    show("Empty POSTs on FastAPI and uvicorn", f"{posts.rate:,.0f}/s, {posts.cpu:.0f} us of CPU")
    show("Moves at saturation", f"{moves.rate:,.0f}/s, {moves.cpu:.0f} us of CPU")
    shares = f"{moves.rate / posts.rate:.0%} by rate, {posts.cpu / moves.cpu:.0%} by CPU"
    show("  as a share of empty POSTs", shares, "toward 25%")
    megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
    show("Memory", f"{megabytes:.0f} MB", "under 600 MB")

    match = [(await Table.open(server, target=5000)).move for _ in range(10)]
    early = await flat_out(server, match, 200)
    await flat_out(server, match, 1100)
    late = await flat_out(server, match, 200)
    show("A match's moves 1,300-1,500 against 0-200", f"{late.cpu / early.cpu:.2f}x the CPU", "1x")

    entries = await asyncio.to_thread(copy_game, server.database, await short_game(server))
    stored = await flat_out(server, [table.move for table in tables[-AT_ONCE:]], 60)
    figure = f"{stored.cpu / moves.cpu:.2f}x the CPU, with {entries:,} entries"
    show(f"With {STORED_GAMES:,} short games stored", figure, "1x")
    show("  99% of moves arrive within", await delays(tables), "50 ms")


def main() -> None:
    allow_open_files(5 * TABLES)
    with (
        tempfile.TemporaryDirectory(dir="/var/tmp") as folder,  # /tmp may be in memory
        Server(Path(folder, "load.sqlite3"), "--limit", "requests=100000000") as server,
        Server("", command=[sys.executable, "-c", EMPTY_APP]) as empty,
    ):
        uvloop.run(measure(server, empty))


if __name__ == "__main__":
    main()
