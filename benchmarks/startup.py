"""From the command to a game, on a first run with nothing compiled, and on later runs."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.players import Player, client, finish_round
from tests.servers import Server

RUNS = 3


def start(folder: str) -> tuple[float, float, float, float]:
    """Seconds until the page, a dealt hand and a bot's turn; then megabytes after a round."""
    server = Server(Path(folder, "skipbo.sqlite3"), env={"NUMBA_CACHE_DIR": folder})
    began = time.perf_counter()
    server.launch()
    try:
        server.wait_for("/")
        page = time.perf_counter() - began
        ada = Player.create(server.url, "human", "master", stock=10)
        ada.state()
        dealt = time.perf_counter() - began
        server.wait_for(f"/api/tables/{ada.id}", lambda state: not state.json()["compiling"])
        ada.await_turn()
        bots = time.perf_counter() - began
        server.wait_for("/healthz", lambda health: not health.json()["compiling"])
        finish_round(ada)
        return page, dealt, bots, psutil.Process(server.process.pid).memory_info().rss / 1e6
    finally:
        server.kill()


def main() -> None:
    client()
    with tempfile.TemporaryDirectory() as folder:
        first = start(folder)
        later = map(median, zip(*(start(folder) for _ in range(RUNS)), strict=True))
    print(f"{'':<12}{'page':>8}{'cards dealt':>14}{'bots play':>12}{'memory':>10}   target")
    for name, (page, dealt, bots, size), seconds in [("First run", first, 15), ("Later", later, 2)]:
        figures = f"{page:6.2f} s{dealt:12.2f} s{bots:10.2f} s{size:7.0f} MB"
        print(f"{name:<12}{figures}   playable in {seconds} s, under 300 MB")


if __name__ == "__main__":
    main()
