"""`skipbo bot`: a built-in bot that speaks the line protocol."""

import sys
from typing import Annotated

import typer

from ..bots.names import BOT_NAMES


def bot(
    name: Annotated[str, typer.Argument(metavar="NAME", help=", ".join(BOT_NAMES))],
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed plays a round the same way.")
    ] = None,
) -> None:
    """Run a built-in bot over the line protocol."""
    from ..bots.outside.builtin import speak_as

    speak_as(name, seed, sys.stdin.buffer, sys.stdout.buffer)
