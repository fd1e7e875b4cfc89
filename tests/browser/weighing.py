"""The bytes that a first visit costs."""

from typing import NamedTuple

from tests.players import Player

FIRST_LOAD_BYTES = 75_000


class Load(NamedTuple):
    body: int
    total: int  # with the headers
    files: int


def _scales(screen):
    """A function that gives all that `screen` has downloaded from now on."""
    finished = {}
    screen.page.on("requestfinished", lambda request: finished.setdefault(request.url, request))

    def weigh():
        screen.page.wait_for_load_state("networkidle")
        sizes = [request.sizes() for request in finished.values()]
        body = sum(size["responseBodySize"] for size in sizes)
        return Load(body, body + sum(size["responseHeadersSize"] for size in sizes), len(sizes))

    return weigh


def first_loads(new_screen, server):
    loads = {}
    weigh = _scales(host := new_screen())
    host.visit(server.url)
    loads["front page"] = weigh()
    host.page.click("#play")
    host.await_turn()
    loads["front page, then a game"] = weigh()

    weigh = _scales(guest := new_screen())
    guest.visit(f"{server.url}/t/{Player.create(server.url, 'human', 'human').id}")
    guest.page.click("#join button")
    guest.page.wait_for_selector(".pile .card")
    loads["an invitation, then a game"] = weigh()
    return loads
