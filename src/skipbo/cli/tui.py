"""`skipbo tui`."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from ..errors import N_, Refusal
from .serve import DatabaseOption, Port


def tui(
    invite_url: Annotated[
        str | None, typer.Argument(help="A table's link, to join it. Without one, play here.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name at a new table.")] = None,
    port: Port = None,
    database: DatabaseOption = None,
) -> None:
    """Play in the terminal."""
    from ..tui.app import SkipBo
    from ..tui.client import Invitation
    from ..web.local import device_key, local_server

    invitation = None if invite_url is None else Invitation.read(invite_url)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("no_terminal", N_("skipbo tui needs a terminal, not a pipe or a file"))
    key = device_key(invitation.server) if invitation else device_key()
    serving = nullcontext(invitation.server) if invitation else local_server(database, port)
    with serving as server:
        app = SkipBo(server, key, invitation, name)
        refusal = app.run()
    if refusal:
        raise refusal
    raise typer.Exit(app.return_code or 0)
