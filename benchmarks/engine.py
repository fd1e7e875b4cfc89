"""The compiled engine, as `skipbo arena` drives it: greedy play under different rules."""

import os
import time

from skipbo import Rules
from skipbo.arena.contest import Contest
from skipbo.arena.run import play

GAMES = 100_000
TRIES = 3  # the best counts, since noise only ever slows a run

TABLES = {
    "4 players": Rules(4),
    "6 players": Rules(6),
    "4 in teams": Rules(4, teams=True),
    "6 in teams": Rules(6, teams=True),
    "stock 10": Rules(stock=10),
    "stock 1": Rules(stock=1),
    "no wild discards": Rules(discard_wilds=False),
    "hidden discards": Rules(open_discards=False),
    "6, hidden discards": Rules(6, open_discards=False),
}


def measure(rules: Rules, games: int = GAMES, jobs: int = 1, tries: int = TRIES) -> list[float]:
    """Moves and games a second: of CPU time on one core, and of wall time on several."""
    rates = []
    for _ in range(tries):
        run = play(Contest(("greedy",) * rules.sides, rules, games, seed=1), jobs=jobs)
        next(run)  # compiled and ready
        began = time.process_time()
        *_, result = run
        seconds = time.process_time() - began if jobs == 1 else result.seconds
        rates.append([result.moves / seconds, result.games / seconds])
    return max(rates)


def main() -> None:
    usual = measure(Rules())

    def show(name: str, rates: list[float], target: str = "") -> None:
        moves, games = rates
        ratio = moves / usual[0]
        figures = f"{moves / 1e6:6.1f} M moves/s{games:12,.0f} games/s{ratio:7.2f}x"
        print(f"{name:<22}{figures}", target and f"  target {target}")

    show("2 players, stock 30", usual)
    show("ten times as long", measure(Rules(), 10 * GAMES, tries=1))
    for jobs in sorted({2, os.process_cpu_count() or 2} - {1}):
        show(f"on {jobs} cores", measure(Rules(), jobs * GAMES, jobs), f"{0.9 * jobs:.1f}x")
    for name, rules in TABLES.items():
        show(name, measure(rules, GAMES // 2))
    show("matches to 500", measure(Rules(target=500), GAMES // 20))


if __name__ == "__main__":
    main()
