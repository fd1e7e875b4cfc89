"""Whole games, through reloads, lost connections and a server that is killed."""

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.screens import LAPTOP
from tests.browser.staging import stage
from tests.players import Player
from tests.servers import Server

OFFLINE = ("WebSocket", "net::ERR_")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lasting") / "skipbo.sqlite3") as own:
        yield own


def test_a_short_match_by_clicking_through_a_reload_and_a_restart(server, screen):
    ada = screen(LAPTOP).excuse(*OFFLINE).visit(server.url)
    ada.page.click("#set-up")
    for choice in ("Handicap", "A match"):
        ada.page.get_by_label(choice).check()
    # A round is worth 30 points, so it takes two or three.
    for label, text in {
        "Stock for seat 1": "1",
        "Stock for seat 2": "1",
        "Points to win": "35",
    }.items():
        ada.page.get_by_label(label).fill(text)
    ada.button("Start the game").click()
    table = Player(server.url, ada.table_id).table

    def reload():
        ada.page.close()
        ada.open_tab()
        ada.visit(server.url).page.locator("#unfinished a").first.click()

    def restart():
        server.kill()
        ada.says("No connection")
        server.start()
        expect(ada.page.locator("#detail")).not_to_contain_text("No connection")

    mishaps = [reload, restart]
    while (situation := ada.await_situation()) == "turn" or table()["status"] != "over":
        if mishaps:
            before = ada.cards()
            mishaps.pop(0)()
            assert (ada.await_situation(), ada.cards()) == (situation, before)
        if situation == "turn":
            ada.make_a_move()
        else:
            ada.button("Next round").click()

    final = table()
    assert not mishaps and len(final["rounds"]) >= 2
    expect(ada.page.locator("#score h2")).to_have_text(["You win!", "Fox wins"][final["winner"]])
    expect(ada.page.locator("#score .won td").last).to_have_text(str(max(final["totals"])))


def test_three_browsers_play_through_a_dropped_connection_and_a_restart(server, screen):
    stocks = [[7, 9], [12], [4, 11]]
    draw = [1, 2, 12, 12, 12, 3, 10, 10, 12, 12, 5, 6, 12, 12, 12, 8]
    players = stage(server, "human", "human", "human", stocks=stocks, draw=draw)
    with Relay(server) as relay:
        urls = (server.url, relay.url, server.url)
        everybody = [screen().excuse(*OFFLINE).sit(*at) for at in zip(players, urls, strict=True)]
        ada, ben, cleo = everybody

        relay.cut()
        ben.says("No connection")
        expect(cleo.page.locator(".rivals .note")).to_have_text(["", "away"])
        ada.move("h1-b1", "h2-b1")
        ada.end_turn("h12-d1")
        cleo.says("Ben is away.")
        relay.mend()
        ben.await_turn().shows("b1", "Building pile 1: 2, needs 3")

        server.kill()
        ben.move("h3-b1")
        ben.end_turn("h12-d1")
        server.start()
        cleo.await_turn().shows("b1", "Building pile 1: 3, needs 4")

        cleo.move("s-b1", "h5-b1", "h6-b1")
        cleo.end_turn("h12-d1")
        ada.move("s-b1", "h8-b1", "s-b1")
        for each, verdict in zip(everybody, ["You win!", "Ada wins", "Ada wins"], strict=True):
            expect(each.page.locator("#score[open] h2")).to_have_text(verdict)
        for each in everybody:
            each.page.close()


def test_a_phone_that_slept_catches_up_though_its_socket_never_closed(server, screen):
    player, ben = stage(server, "human", "human", stocks=[[9], [9]], draw=[8] * 5, moves=["h8-d1"])
    ada, sockets = screen(), []

    def carry(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda text: socket in sockets and socket.send(text))

    ada.page.route_web_socket("**/events", carry)
    ada.page.clock.install()
    ada.sit(player).headline("Ben's turn")
    sockets.clear()
    ben.end_turn()
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ada.page.clock.run_for(4000)
    ada.await_turn()
