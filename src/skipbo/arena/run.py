"""Play a contest: cut it into batches, hand them to workers, and count what comes back."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from copy import deepcopy
from pathlib import Path

from ..errors import N_, Refusal
from .contest import Contest, Forfeited, Played
from .standings import Standings
from .venue import Run
from .workers import workers

# A batch is long enough that handing it out costs nothing, and short enough for live progress.
LOCAL_SECONDS = 0.05
CLUSTER_SECONDS = 0.5


def play(
    contest: Contest,
    *,
    jobs: int | None = None,
    dask: str | None = None,
    records: Path | None = None,
    on_forfeit: Callable[[Forfeited], object] = lambda _: None,
) -> Generator[Standings]:
    """Yields the standings when play begins and after each batch. Close it to stop early."""
    if records:
        _prepare(records)
    run, standings = Run(contest, records is not None), Standings(contest)
    with workers(jobs, dask) as pool:
        try:
            if dask is None:
                run.warm_up(None)  # compile on this thread, where Ctrl-C can end it
            list(pool.map(run.warm_up, range(pool.count)))
            yield standings
            batches = _Batches(
                contest.games, pool.count, CLUSTER_SECONDS if dask else LOCAL_SECONDS
            )
            began, starting = time.perf_counter(), 0.0
            with closing(pool.map(run.play, batches)) as results:
                for played in results:
                    batches.learn(played)
                    if records:
                        _save(played, records, standings.games, contest.games)
                    for forfeit in played.forfeits:
                        on_forfeit(forfeit)
                    starting += played.starting
                    # A copy, so that Ctrl-C cannot leave the caller's half counted.
                    standings = deepcopy(standings, {id(contest): contest})
                    standings.add(played)
                    standings.seconds = time.perf_counter() - began - starting / pool.count
                    yield standings
        finally:
            pool.everywhere(run.close)


class _Batches:
    """Runs of games that take about `seconds` each, be a game microseconds or a minute."""

    def __init__(self, games: int, workers: int, seconds: float) -> None:
        self._games, self._workers, self._seconds = games, workers, seconds
        self._size = 1.0

    def learn(self, played: Played) -> None:
        games = len(played.winners)
        # A few games say little about the next: one may have been forfeited at once.
        fitting = games * self._seconds / max(played.seconds - played.starting, 1e-9)
        self._size = min(fitting, 16 * games)

    def __iter__(self) -> Iterator[range]:
        first = 0
        while left := self._games - first:
            # Smaller towards the end, so that the workers finish together.
            size = max(int(min(self._size, left / (2 * self._workers))), 1)
            yield range(first, first + size)
            first += size


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    if any(folder.glob("game-*.json")):
        message = N_("{folder} already holds records; name another folder, or empty it")
        raise Refusal("records_exist", message, folder=repr(str(folder)))


def _save(played: Played, folder: Path, before: int, games: int) -> None:
    try:
        for number, record in enumerate(played.records, before + 1):
            (folder / f"game-{number:0{len(str(games))}}.json").write_bytes(record)
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> Refusal:
    message = N_("cannot write records to {folder}: {reason}")
    return Refusal("records", message, folder=repr(str(folder)), reason=error.strerror)
