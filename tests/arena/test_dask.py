"""A real scheduler and two real workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from distributed import Client

from skipbo import Refusal, Rules
from skipbo.arena import workers
from skipbo.arena.contest import Contest
from skipbo.arena.run import play
from skipbo.training.run import Run
from tests.arenas import Rogue, final, untimed
from tests.players import eventually


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    (library := folder / "library").mkdir()
    file = folder / "scheduler.json"
    env = os.environ | {"PYTHONPATH": str(library), "DASK_TEMPORARY_DIRECTORY": str(folder)}
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]

    with ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-m", "dask", *words, *local, f"--scheduler-file={file}"]
            process = stack.enter_context(subprocess.Popen(command, env=env))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port=0")
        eventually(lambda: file.exists() and file.read_text().endswith("}"), 120)
        address = json.loads(file.read_text())["address"]
        client = stack.enter_context(Client(address, set_as_default=False))
        yield SimpleNamespace(
            start=start, address=address, client=client, library=library, workers=[]
        )


@pytest.fixture
def cluster(running):
    while len(running.workers) < 2:
        running.workers.append(running.start("worker", "--no-nanny", "--nthreads=1"))
    running.client.wait_for_workers(2, timeout=120)
    return running


def test_outside_bots_play_on_the_workers_and_records_come_back(cluster, tmp_path):
    rogue = Rogue(tmp_path)
    contest = Contest((rogue.name, "greedy"), Rules(stock=3), 12, 1)
    there = final(contest, dask=cluster.address, records=tmp_path / "there")
    assert rogue.survivors() == []
    here = final(contest, records=tmp_path / "here")
    assert untimed(there.to_json()) == untimed(here.to_json())
    for path in (tmp_path / "here").iterdir():
        assert (tmp_path / "there" / path.name).read_bytes() == path.read_bytes()


def test_self_play_trains_the_same_network_there(cluster, monkeypatch):
    monkeypatch.setattr("skipbo.training.run.TASK_EXAMPLES", 256)
    monkeypatch.setattr("skipbo.training.run.TASK_COMPARISONS", 64)
    networks = []
    for address in (None, cluster.address):
        with workers.workers(dask=address) as pool:
            list((run := Run.start(seed=1, rounds=1)).train(pool))
        networks.append(run.network.tobytes())
    assert networks[0] == networks[1] != Run.start(seed=1, rounds=1).network.tobytes()


def test_a_cluster_with_another_version_is_refused(cluster):
    (other := cluster.library / "skipbo-0.0.1.dist-info").mkdir()
    (other / "METADATA").write_text("Name: skipbo\nVersion: 0.0.1\n")
    try:
        with pytest.raises(Refusal, match=r"install skipbo .* for the Dask scheduler"):
            final(Contest(("greedy",) * 2), dask=cluster.address)
    finally:
        other.rename(cluster.library / "gone")


def test_the_result_is_the_local_one_though_a_worker_is_killed(cluster):
    contest, killed_at = Contest(("greedy", "greedy"), games=100_000, seed=1), None
    for standings in play(contest, dask=cluster.address):
        if killed_at is None and standings.games and all(cluster.client.processing().values()):
            cluster.workers.pop().kill()  # while it holds games
            killed_at = standings.games
    assert killed_at < contest.games
    assert len(cluster.client.nthreads()) == 1
    assert untimed(standings.to_json()) == untimed(final(contest).to_json())


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match="no Dask scheduler answers"):
            final(Contest(("greedy",) * 2), dask=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
