"""The hall in this process, where its threads can be held up on purpose."""

import asyncio
import os
import re
import threading
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

import pytest

from skipbo.tables import seating
from skipbo.tables.credentials import Caller, new_device_key
from skipbo.tables.database import Database
from skipbo.tables.hall import Hall
from skipbo.tables.limits import Limits
from skipbo.tables.refusals import TooMany
from skipbo.tables.store import Clash
from skipbo.tables.visit import Visit

ADA = Caller.showing([new_device_key()], "192.0.2.1")
ONCE = ADA.request(None)


@asynccontextmanager
async def open_hall(folder, **limits):
    hall = Hall(Database(folder / "db"), Limits(**limits))
    async with asyncio.timeout(300), hall.running(lambda: None):
        await hall.thinkers.warm_up.coach.reached()
        yield hall


async def sit_down(hall, opponent):
    options = {"name": None, "rules": {}, "seats": ["human", opponent], "names": [], "settings": {}}
    table = await hall.create(ADA, ONCE, lambda: seating.set_up(ADA, ONCE, **options))
    return await Visit.to(hall, table.id, ADA, None)


async def limit_met(attempt):
    with pytest.raises(TooMany) as refused:
        await attempt
    return refused.value.params["limit"]


def test_deep_thought_delays_no_other_table_and_its_queue_is_limited(tmp_path):
    async def check():
        async with open_hall(tmp_path, bot_queue=8) as hall:
            done, lanes = threading.Event(), [hall.thinkers.deep, hall.thinkers.advice]
            busy = asyncio.gather(*(lane.run(done.wait) for lane in lanes * 8))
            try:
                visit = await sit_down(hall, "hard")
                while (table := visit.room.table).version < 6:
                    if table.turn == 0:
                        await visit.move(ONCE, table.version, table.game.legal_moves()[-1])
                    await asyncio.sleep(0.001)
                assert await limit_met(sit_down(hall, "master")) == "bot_queue"
                assert await limit_met(hall.think(ADA, os.getpid)) == "bot_queue"
            finally:
                done.set()
            await busy
            assert await sit_down(hall, "master")

    asyncio.run(check())


def test_advice_and_sockets_are_limited(tmp_path):
    async def check():
        async with open_hall(tmp_path, thinking=1, sockets=1) as hall:
            assert await hall.think(ADA, max, 1, 2) == await hall.think(None, max, 1, 2) == 2
            assert await limit_met(hall.think(ADA, max, 1, 2)) == "thinking"
            room = (await sit_down(hall, "human")).room
            with (
                hall.watching(room, ADA, None),
                pytest.raises(TooMany),
                hall.watching(room, Caller("192.0.2.2"), None),
            ):
                pass

    asyncio.run(check())


def test_an_idle_table_makes_way_and_comes_back_as_it_was(tmp_path):
    async def check():
        async with open_hall(tmp_path, open_tables=1) as hall:
            first = (await sit_down(hall, "local")).room
            with hall.watching(first, ADA, None):
                assert await limit_met(sit_down(hall, "local")) == "open_tables"
            second = (await sit_down(hall, "local")).room
            with hall.watching(second, ADA, None):
                pass
            again = await hall.room(first.table.id, fresh=True)
            assert again is not first
            assert again.table.game.view(0) == first.table.game.view(0)

    asyncio.run(check())


def test_one_clash_in_a_shared_commit_fails_alone(tmp_path):
    async def check():
        async with open_hall(tmp_path) as hall:
            tables = [(await sit_down(hall, "human")).room.table for _ in range(3)]
            lines = [table.then("chat", {"seat": 0, "text": "hi"}) for table in tables]
            stored = [hall.store.append([line], None) for line in [lines[0], *lines]]
            outcomes = await asyncio.gather(*stored, return_exceptions=True)
            assert [type(outcome) is Clash for outcome in outcomes] == [False, True, False, False]
            assert await hall.store.heads([t.id for t in tables]) == {t.id: 1 for t in tables}

    asyncio.run(check())


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())
