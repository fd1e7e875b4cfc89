"""What `skipbo arena` shows: progress and forfeits on standard error, then the results."""

import json
import math
from typing import Self

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from ..arena.contest import Contest, Forfeited
from ..arena.standings import Standings
from .text import printable

FORFEITS_TOLD = 20  # for each bot; the rest are only counted


class Screen:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._forfeits = [0] * len(contest.bots)
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._bar = Progress(
            BarColumn(),
            TextColumn("{task.description}", markup=False),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=5,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("Getting ready; the first run compiles", total=None)

    def __enter__(self) -> Self:
        games, sides = self._contest.games, len(self._contest.bots)
        if games % sides:
            self._say(
                f"The last deal is played in only {games % sides} of its {sides} rotations; "
                f"--games {games + -games % sides} would play them all."
            )
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def update(self, standings: Standings) -> None:
        games = self._contest.games
        rates = " : ".join(f"{standings.win_rate(bot):.1%}" for bot in range(len(standings.wins)))
        text = f"{standings.games:,} of {games:,} games  {rates}"
        self._bar.update(self._task, total=games, completed=standings.games, description=text)

    def forfeit(self, forfeit: Forfeited) -> None:
        name = self._contest.bots[forfeit.bot]
        self._forfeits[forfeit.bot] += 1
        if self._forfeits[forfeit.bot] <= FORFEITS_TOLD:
            self._say(f"Game {forfeit.game + 1}: {name} forfeits: it {forfeit.cause}")
        elif self._forfeits[forfeit.bot] == FORFEITS_TOLD + 1:
            self._say(f"Further forfeits by {name} are only counted.")

    def _say(self, line: str) -> None:
        self._console.print(printable(line), soft_wrap=True)


def print_results(standings: Standings, as_json: bool) -> None:
    if as_json:
        print(json.dumps(standings.to_json()))
        return
    contest = standings.contest
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "Win rate", "95% interval", "Forfeits", "ms a move"):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot, name in enumerate(contest.bots):
        low, high = standings.interval(bot)
        places = 1 if high - low > 0.005 else 2
        table.add_row(
            Text(printable(name)),
            f"{standings.wins[bot]:,}",
            f"{standings.win_rate(bot):.{places}%}",
            f"{100 * low:.{places}f} to {high:.{places}%}",
            f"{standings.forfeits[bot]:,}",
            _two_figures(standings.ms_per_move(bot)),
        )
    Console().print(table)
    count = f"{standings.games:,}"
    if standings.games < contest.games:
        count = f"Stopped after {count} of {contest.games:,}"
    print(
        f"\n{count} games, {standings.moves:,} moves, {standings.blocked:,} blocked, "
        f"in {standings.seconds:.2f} s. Seed {contest.seed}."
    )


def _two_figures(number: float) -> str:
    return f"{number:.{max(1 - math.floor(math.log10(number)), 0)}f}" if number else "-"
