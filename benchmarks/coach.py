"""The coach: how long it takes, and whether accuracy and luck measure what they should.

`python benchmarks/coach.py --games 200` is the full study. Each level plays itself in turn.
Hints and reviews use one thread, and are timed in CPU time.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections import defaultdict
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, median, quantiles, stdev

sys.path.insert(0, str(Path(__file__).parents[1]))

from skipbo import Game, Record, coach
from skipbo.bots import make_bot
from tests.players import Player, client
from tests.servers import Server

LEVELS = ("greedy", "easy", "medium", "hard", "master")
Z99 = NormalDist().inv_cdf(0.995)


def played(level: str, seed: int) -> Game:
    game, bots = Game(seed=seed), [make_bot(level, 2 * seed + seat) for seat in range(2)]
    while game.result is None:
        game.play(bots[game.current_seat].choose(game.view(game.current_seat)))
    return game


def show(what: str, figure: str, target: str, met: bool) -> None:
    print(f"{what:<44}{figure:<34}{target:<22}{'met' if met else 'MISSED'}")


def error_of(figures: list[float]) -> float:
    return stdev(figures) / sqrt(len(figures))


def time_hints(game: Game) -> None:
    times = []
    for at in range(0, game.move_count, 3):
        then = game.at(at)
        view, start = then.view(then.current_seat), time.process_time()
        coach.hint(view)
        times.append(time.process_time() - start)
    figure = f"median {median(times):.3f} s, most {max(times):.3f} s"
    show(f"Hint, {len(times)} positions", figure, "0.3 s", max(times) <= 0.3)


def move_times(url: str, until: threading.Event) -> list[float]:
    times, players = [], Player.pair(url)
    while not until.wait(0.01):
        if not (mover := next((one for one in players if one.state()["legal"]), None)):
            players = Player.pair(url)
            continue
        state, start = mover.state(), time.perf_counter()
        mover.play(state)
        times.append(1000 * (time.perf_counter() - start))
    return times


def time_live_tables(record: Record) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "skipbo.sqlite3")) as server:

        def review() -> None:
            client().post(f"{server.url}/api/review", content=record.to_bytes()).raise_for_status()

        review()
        slowest = []
        for meanwhile in (lambda: time.sleep(3), lambda: [review(), review()]):
            done = threading.Event()
            threading.Thread(target=lambda work=meanwhile, d=done: [work(), d.set()]).start()
            slowest.append(quantiles(move_times(server.url, done), n=20)[-1])
    idle, busy = slowest
    figure = f"{busy:.1f} ms; {idle:.1f} ms without"
    show("A move during a review, 95th percentile", figure, "10 ms more", busy <= idle + 10)


def study(games: int) -> None:
    accuracy, luck = defaultdict(list), defaultdict(list)
    times, luckier_won = [], []
    for seed in range(games):
        game = played(level := LEVELS[seed % len(LEVELS)], seed)
        start = time.process_time()
        found = coach.review(Record.from_game(game))
        times.append(time.process_time() - start)
        # The two seats of one game are not independent, so a game counts once.
        accuracy[level].append(fmean(seat.accuracy for seat in found.seats))
        luck[level].append(fmean(seat.luck for seat in found.seats))
        if game.result.winner is not None:
            luckier_won.append(found.sides[game.result.winner].luck > 0)

    figure = f"median {median(times):.1f} s, most {max(times):.1f} s"
    show(f"Review, {games} rounds", figure, "5 s", max(times) <= 5)
    mean = {level: fmean(figures) for level, figures in accuracy.items()}
    noise = Z99 * sqrt(error_of(accuracy["hard"]) ** 2 + error_of(accuracy["master"]) ** 2)
    for level, target, met in [
        ("greedy", "below medium", mean["greedy"] < mean["medium"]),
        ("easy", "below medium", mean["easy"] < mean["medium"]),
        ("medium", "below hard", mean["medium"] < mean["hard"]),
        ("hard", "above medium", mean["medium"] < mean["hard"]),
        ("master", "not below hard", mean["master"] > mean["hard"] - noise),
    ]:
        figure = f"{mean[level]:.1f} ± {Z99 * error_of(accuracy[level]):.1f}"
        show(f"Accuracy of {level} (99% interval)", figure, target, met)
    for level, figures in luck.items():
        middle, width = fmean(figures), Z99 * error_of(figures)
        figure = f"{middle:+.2f} ± {width:.2f} stock cards"
        show(f"Luck of {level} (99% interval)", figure, "holds 0", abs(middle) <= width)
    figure = f"{sum(luckier_won)} of {len(luckier_won)}"
    show("Won by the luckier side", figure, "most", fmean(luckier_won) > 0.5)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--games", type=int, default=15, help="at least 10")
    games = max(options.parse_args().games, 10)
    game = played("hard", 0)
    coach.hint(game.at(0).view(game.at(0).current_seat))  # loads the compiled code
    time_hints(game)
    time_live_tables(Record.from_game(game))
    study(games)


if __name__ == "__main__":
    main()
