import resource
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from skipbo.tables.credentials import new_device_key
from tests.players import Player, answer, client, eventually, greedy, hear, refusal
from tests.servers import SERVE, Server
from tests.tables.crashes import ROUNDS, playing


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("durable") / "skipbo.sqlite3") as server:
        yield server


def test_killing_the_server_loses_no_move_and_repeats_none(own):
    with playing(own.url) as play_a_while:
        for _ in range(ROUNDS):
            play_a_while()
            assert "Traceback" not in own.output
            own.kill()
            own.start()


def test_a_restart_keeps_everything_but_the_clocks(own):
    device = new_device_key()
    against_bots = Player.create(own.url, "human", *["master"] * 5, device=device)
    mover, other = Player.pair(own.url, settings={"turn_seconds": 600})
    said = answer(other.post("/chat", text="back soon", request_id="c"))
    before = mover.state()
    moved = mover.play(before, request_id="m")
    eventually(lambda: mover.state()["seconds_left"] < 599.5)
    version = against_bots.end_turn()["version"]
    own.kill()  # while the bots are thinking
    own.start()

    after = mover.state()
    assert after["seconds_left"] > 599.5
    assert (after["view"], after["can_undo"]) == (moved["view"], moved["can_undo"])
    assert mover.play(before, request_id="m")["view"] == moved["view"]
    assert answer(other.post("/chat", text="back soon", request_id="c")) == said
    assert (mover.table()["chat"][1:], mover.state()["version"]) == ([said], 2)
    listed = answer(client().get(f"{own.url}/api/tables", headers=against_bots.headers))
    assert [table["id"] for table in listed["tables"]] == [against_bots.id]
    assert against_bots.await_turn()["version"] >= version + 5


def test_a_full_disk_refuses_the_move_and_loses_nothing(own):
    mover, other = Player.pair(own.url)
    before = mover.state()
    move = {"version": 1, "move": greedy(before["legal"]), "request_id": "m"}
    unlimited = resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE)
    with other.socket() as socket:
        resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
        assert refusal(mover.post("/moves", **move)) == (507, "disk_full")
        assert client().post(f"{own.url}/api/tables", json={}).status_code == 507
        assert mover.state() == before
        socket.send('{"type": "ping"}')
        assert hear(socket, lambda message: message["type"] == "pong")["version"] == 1

        resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert answer(mover.post("/moves", **move))["version"] == 2
        assert hear(socket, lambda message: message["version"] == 2)["move"] == move["move"]


def test_a_second_process_can_share_the_file(own):
    with Server(own.database) as second:
        mover, other = Player.pair(own.url)
        with other.via(second.url).socket() as socket:
            assert hear(socket)["version"] == 1
            version = mover.end_turn()["version"]
            heard = hear(socket, lambda message: message["version"] == version)
        assert other.via(second.url).play(heard)["version"] == version + 1
        assert refusal(other.post("/moves", version=version, move="pass")) == (409, "stale")


def test_no_secret_is_stored_or_logged(own):
    device = new_device_key()
    ada = Player.create(own.url, "human", "human", device=device)
    ben = ada.invite()
    link = answer(ben.post("/seats/1/link"))["url"].partition("#seat=")[2]
    files = list(own.database.parent.iterdir())
    kept = b"".join(file.read_bytes() for file in files) + own.output.encode()
    assert ada.id.encode() in kept
    assert not [secret for secret in (device, ben.token, link) if secret.encode() in kept]
    assert ada.id not in own.output
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_database_that_cannot_be_used_is_refused_and_left_alone(tmp_path):
    letter, newer = tmp_path / "letter.txt", tmp_path / "newer.sqlite3"
    letter.write_text("Dear Ada, " * 100)
    with closing(sqlite3.connect(newer)) as db:
        db.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    for database, reason in [(letter, "not a database"), (newer, "a newer skipbo")]:
        run = subprocess.run([*SERVE, "--database", database], capture_output=True, text=True)
        assert (run.returncode, run.stderr.count("\n")) == (2, 1)
        assert reason in run.stderr
    assert letter.read_text() == "Dear Ada, " * 100
