"""`skipbo train`"""

import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal

SHIPPED_ROUNDS = 540
SAVE_EVERY = 60  # seconds


def train(
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("weights.npz"),
    rounds: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="Rounds of self-play and learning.")
    ] = SHIPPED_ROUNDS,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1)] = 1,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
) -> None:
    """Train the bots' network by self-play.

    The defaults make the shipped weights. Stop it at any time; the same command goes on from there.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..arena.workers import workers
    from ..bots.network import save_network
    from ..training.run import Run

    if out.is_dir():
        raise Refusal("out", "{path} is a folder; --out needs a file name", path=out)
    checkpoint = out.with_name(f"{out.stem}.checkpoint.npz")
    # Half a round of learning cannot be saved, so Ctrl-C waits for the round to end.
    stops: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: stops.append(number))
    try:
        run = (
            Run.resume(checkpoint, seed, rounds) if checkpoint.exists() else Run.start(seed, rounds)
        )
        run.save(checkpoint)  # find out now if it cannot be done
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        console = Console(stderr=True)
        with workers(jobs, dask) as pool, Progress(*columns, console=console) as progress:
            bar = progress.add_task("Training", total=rounds, completed=run.done)
            saved = time.monotonic()
            for error in run.train(pool):
                progress.update(bar, completed=run.done, description=f"Error {error:.3f} cards")
                if stops or time.monotonic() > saved + SAVE_EVERY:
                    run.save(checkpoint)
                    saved = time.monotonic()
                    console.print(f"Saved round {run.done} of {rounds}, error {error:.3f} cards")
                if stops:
                    print("Stopped. The same command goes on from here.", file=sys.stderr)
                    raise typer.Exit(128 + signal.SIGINT)
        save_network(run.network, out)
        checkpoint.unlink()
    except OSError as error:
        raise Refusal("out", "cannot write {path}: {why}", path=out, why=error.strerror) from None
    print(f"Wrote {out}")
