"""`skipbo` and `skipbo serve`."""

import gc
import os
import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer

Lan = Annotated[bool, typer.Option("--lan", help="Serve the home network too.")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="By default 7529, or else any free port.")
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="PATH_OR_URL",
        envvar="SKIPBO_DATABASE",
        help="An SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


def play(
    context: typer.Context,
    lan: Lan = False,
    port: Port = None,
    database: DatabaseOption = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """The card game Skip-Bo. With no command, it opens a table in your browser."""
    if version:
        from importlib import metadata

        print("skipbo", metadata.version("skipbo"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        _serve(None, port, database, lan=lan, browse=True)
    elif lan or port is not None:
        raise typer.BadParameter("put the options after the command")
    elif database:
        os.environ["SKIPBO_DATABASE"] = database


def serve(
    host: Annotated[str | None, typer.Option(help="By default, loopback only.")] = None,
    port: Port = None,
    database: DatabaseOption = None,
    lan: Lan = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", envvar="SKIPBO_PUBLIC_URL", help="The address that players use."
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", envvar="SKIPBO_LIMITS", help="Change a limit."),
    ] = None,
) -> None:
    """Run the server without opening a browser."""
    _serve(host, port, database, lan=lan, public_url=public_url, limits=limit)


def _serve(
    host: str | None,
    port: int | None,
    database: str | None,
    *,
    lan: bool,
    browse: bool = False,
    public_url: str | None = None,
    limits: list[str] | None = None,
) -> None:
    gc.disable()  # importing makes no garbage, and looking for it would take a tenth of the time
    import logging
    import webbrowser

    from ..tables.limits import Limits
    from ..web.network import LOOPBACK
    from ..web.serving import Server
    from ..web.welcome import welcome_path

    logging.basicConfig(format="%(asctime)s %(message)s")
    server = Server(
        host or LOOPBACK,
        port,
        database,
        lan=lan,
        public_url=public_url,
        limits=Limits.parse(limits or []),
        on_compiling=lambda: _say(
            "Compiling the rules, the bots and the coach. This happens only once."
        ),
    )
    gc.freeze()
    gc.enable()
    network = server.network
    _say(f"Skip-Bo is at {network.own_url}/  (Ctrl+C stops it; games are kept)")
    if shared := network.shared_url:
        _say(f"Others can join at {shared}/")
        if lan:
            _show_qr(f"{shared}/")
    if browse:
        url = network.own_url + welcome_path(server.app)
        # A text browser would not return.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _say(line: str) -> None:
    print(line, flush=True)


def _show_qr(url: str) -> None:
    import segno

    # Half blocks make it small, but not every encoding has them.
    segno.make_qr(url).terminal(sys.stdout, compact=sys.stdout.encoding.startswith("utf"))
    sys.stdout.flush()
