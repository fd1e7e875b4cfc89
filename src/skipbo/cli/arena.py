"""`skipbo arena`: bots play each other."""

import re
import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ..bots.names import BOT_NAMES
from ..errors import N_, Refusal, brief
from ..rules import Rules

INTERRUPTED = 130
MAX_JOBS = 1024

_BOTS = f"One for each side: {', '.join(BOT_NAMES)}, py:MODULE:NAME or 'cmd:COMMAND LINE'."


def _option(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, show_default=True)


def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help=_BOTS)],
    games: Annotated[
        str | None, _option("N", "Games in all; by default 1,000, rounded up to whole deals.")
    ] = None,
    seed: Annotated[int | None, _option("S", "The same seed gives the same games.")] = None,
    jobs: Annotated[int | None, _option("J", "Games at a time; by default one a core.")] = None,
    stock: Annotated[
        str | None, _option("K", "Cards in each stock, or a size for each seat, as in 30,20.")
    ] = None,
    teams: Annotated[bool, typer.Option("--teams", help="Each bot plays two partners.")] = False,
    target: Annotated[int | None, _option("POINTS", "Make each game a match to this.")] = None,
    discard_wilds: Annotated[bool, typer.Option(help="Whether wilds may be discarded.")] = True,
    open_discards: Annotated[
        bool,
        typer.Option(
            "--open-discards/--hidden-discards", help="Whether covered discards can be seen."
        ),
    ] = True,
    move_time: Annotated[float, _option("SECONDS", "An outside bot's limit for a move.")] = 5,
    start_time: Annotated[float, _option("SECONDS", "Extra for a program's first move.")] = 15,
    records: Annotated[Path | None, _option("DIR", "Save a record of each game here.")] = None,
    dask: Annotated[str | None, _option("ADDRESS", "Play on this Dask cluster.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Let bots play each other, each deal in every seat rotation."""
    if len(bots) not in ((2, 3) if teams else range(2, 7)):
        message = N_("name 2 to 6 bots, or 2 or 3 with --teams; here there are {count}")
        raise Refusal("bot_count", message, count=len(bots))
    count = 1000 + -1000 % len(bots) if games is None else _game_count(games)
    if jobs is not None and dask is not None:
        raise Refusal("jobs", N_("--dask uses the whole cluster, so leave out --jobs"))
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise Refusal("jobs", N_("--jobs must be 1 to {most}"), most=MAX_JOBS)
    rules = Rules(
        len(bots) * (2 if teams else 1),
        None if stock is None else _stock_sizes(stock),
        teams=teams,
        target=target,
        discard_wilds=discard_wilds,
        open_discards=open_discards,
    )

    from ..arena.contest import Contest, fresh_seed
    from ..arena.run import play
    from ..arena.standings import Standings
    from .arena_screen import Screen, print_results

    seed = fresh_seed() if seed is None else seed
    contest = Contest(tuple(bots), rules, count, seed, move_time, start_time)
    for name in ("SIGTERM", "SIGHUP"):  # which also must leave no bot running
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)

    standings = Standings(contest)
    try:
        with Screen(contest) as screen:
            run = play(contest, jobs=jobs, dask=dask, records=records, on_forfeit=screen.forfeit)
            with closing(run):
                for standings in run:
                    screen.update(standings)
    except KeyboardInterrupt:
        print_results(standings, as_json)
        raise typer.Exit(INTERRUPTED) from None
    except Refusal:
        if standings.games:  # a full disk or a lost cluster should not lose these too
            print_results(standings, as_json)
        raise
    print_results(standings, as_json)


def _game_count(text: str) -> int:
    if not re.fullmatch(r"\s*(\d{1,18}|\d{1,3}([,._\s]\d{3}){1,5})\s*", text):
        message = N_("--games takes a whole number, as in 5000 or 5,000; not {text}")
        raise Refusal("games", message, text=brief(text))
    return int(re.sub(r"\D", "", text))


def _stock_sizes(text: str) -> int | list[int]:
    if not re.fullmatch(r"\s*\d{1,9}([\s,]+\d{1,9})*\s*", text):
        message = N_("--stock takes a number, or one for each seat as in 30,20; not {text}")
        raise Refusal("stock", message, text=brief(text))
    sizes = [int(size) for size in text.replace(",", " ").split()]
    return sizes if len(sizes) > 1 else sizes[0]
