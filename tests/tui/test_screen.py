import re
from functools import partial

import pytest
from textual.events import Key

from skipbo.tui.board import Other, Spot
from skipbo.tui.recap import Log
from skipbo.tui.scene import DISCARDS
from tests.tui.terminal import in_loop, new_table, seated, with_move


def text(card):
    return str(card or "W")


def recap_ends_with(screen, deed):
    return re.findall(r"↓\w+", screen.drawn(screen.app.table.query_one(Log)))[-1:] == [deed]


def late_game(url, players, turns=20, **rules):
    """Everybody has put every discard on their first pile."""
    names = [f"{letter} has a name of forty letters, no less!!" for letter in "ABCDEF"[:players]]
    seats = ["human"] * players
    people = [new_table(url, *seats, name=names[0], stock=1, target=500, **rules)]
    people += [people[0].invite(name) for name in names[1:]]
    seat = people[0].state()["view"]["current_seat"]
    for turn in range(turns * players + -seat % players):
        state = (mover := people[(seat + turn) % players]).state()
        mover.play(state, next(move for move in state["legal"] if move.endswith("-d1")))
    return people[0]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@in_loop
async def test_everything_fits_at_every_size(server, players):
    player = late_game(server.url, players, teams=players == 6)
    view = player.state()["view"]
    async with seated(player) as screen:
        for size in ((80, 24), (100, 31), (200, 60)):
            await screen.pilot.resize_terminal(*size)
            await screen.shows("Your turn", "? Help", "^Q Quit")
            table = screen.app.table
            last_turn = f"↓{text(view['players'][-1]['discards'][0][-1])}"
            await screen.until(partial(recap_ends_with, screen, last_turn))
            spots = [spot for spot in table.query(Spot) if spot.region]
            assert len(spots) == 14 + 5 * (players - 1)
            for spot in spots:
                right, bottom = spot.region.right - 1, spot.region.bottom - 1
                assert table.get_widget_at(*spot.region.offset)[0] is spot
                assert table.get_widget_at(right, bottom)[0] is spot
            for seat, row in zip(range(1, players), table.query(Other), strict=False):
                other = view["players"][seat]
                assert f"{'ABCDEF'[seat]} has a" in screen.drawn(row)
                stock, pile, *_ = (screen.drawn(spot) for spot in row.query(Spot))
                assert re.findall(r"\d+|W", stock) == [text(other["stock_top"]), "1"]
                assert text(other["discards"][0][-1]) in re.findall(r"\d+|W", pile)
                assert 10 <= int(re.search(r"\+(\d+)", pile)[1]) < len(other["discards"][0])
            assert "+" in screen.drawn(screen.spot("d1"))

        await screen.pilot.resize_terminal(40, 12)
        await screen.shows("at least 80 by 24")
        await screen.pilot.resize_terminal(3, 2)
        await screen.pilot.resize_terminal(80, 24)
        await screen.shows("Your turn", "^Q Quit")


@in_loop
async def test_the_piles_can_be_read_in_full_unless_they_are_hidden(server):
    for is_open in (True, False):
        player = late_game(server.url, 2, turns=6, open_discards=is_open)
        theirs, mine = (it["discards"][0][::-1] for it in player.state()["view"]["players"][::-1])
        async with seated(player) as screen:
            await screen.pilot.click(screen.app.table.query_one(Other).query(Spot)[1])
            covered = map(text, theirs[1:]) if is_open else "?" * (len(theirs) - 1)
            await screen.shows(" ".join([text(theirs[0]), *covered]), " ".join(map(text, mine)))


@in_loop
async def test_without_colour_frames_tell_what_is_picked_and_where_it_fits(server, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    player, _ = with_move(
        server.url,
        lambda _, view: (
            min(view["hand"]) > 0 and not any(view["building"]) and max(view["hand"]) > 1
        ),
    )
    async with seated(player) as screen:
        assert not set(screen.text) & set("╔┏")
        await screen.press("g")
        await screen.shows("discard on q w e r")
        assert "╔" in screen.drawn(screen.spot("hand4"))
        assert all("┏" in screen.drawn(screen.spot(place)) for place in DISCARDS)
        assert (screen.text.count("╔"), screen.text.count("┏")) == (1, 4)


@in_loop
async def test_every_option_can_be_set_and_is_remembered(server):
    async with seated(new_table(server.url, "human", "easy")) as screen:
        await screen.press("n")
        await screen.shows("New game")
        await screen.click("[ ] Play in pairs")
        await screen.click("[ Deal ]")
        await screen.shows("Teams need 4 or 6 players.")

        screen.app.screen.query_one("#players").focus()
        await screen.press("right", "right")
        await screen.shows("Seat 4")
        await screen.press("down", "9", "down", *"250", "down", *"Zoe", "down", "4")
        await screen.press("down", "right", "right", "down", "down", "down", "down", "left")
        await screen.press("down", "down", "down", "space", "down", "space", "down", "space")
        await screen.press("down", *"900", "down", "backspace", "enter")
        await screen.until(lambda: len(screen.scene.table.get("seats", ())) == 4)
        table = screen.scene.table
        assert [seat["name"] or seat["level"] for seat in table["seats"]] == [
            "Zoe",
            "hard",
            "medium",
            "easy",
        ]
        switches = {"teams": True, "discard_wilds": False, "open_discards": False}
        assert table["rules"] == {"players": 4, "stock": [4, 9, 9, 9], "target": 250} | switches
        assert table["settings"] == {"hints": False, "turn_seconds": 900, "stand_in_seconds": None}

        await screen.press("n")
        await screen.shows("[x] Play in pairs", "[ ] Hints are allowed", "900", "250", "Zoe")


@in_loop
async def test_the_list_of_games_opens_and_deletes_them(server, monkeypatch):
    monkeypatch.setattr("skipbo.tui.games.PAGE", 1)
    old = new_table(server.url, "human", "random")
    new = old.create(server.url, "human", "greedy", device=old.token)
    old.await_turn()
    new.end_turn()
    async with seated(new) as screen:
        await screen.press("m")
        await screen.click("Fox (random)")
        await screen.until(lambda: screen.scene.table.get("id") == old.id)
        await screen.press("m")
        await screen.shows("Ada, Fox (greedy)")
        await screen.click("[ Delete ]")
        await screen.shows("Delete this game?")
        await screen.press("left", "enter")
        await screen.until(lambda: "Your games" in screen.text and "greedy" not in screen.text)
        assert (new.get().status_code, old.get().status_code) == (404, 200)


@in_loop
async def test_score_is_kept_for_real_cards(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with seated(new_table(server.url, "human", "random")) as screen:

        async def totals(*points):
            await screen.until(lambda: re.search(r"Total +{} +{}".format(*points), screen.text))

        await screen.press("k")
        await screen.shows("Who is playing")
        for line in ("=A", "[b]", ""):
            await screen.type(line)
        await screen.shows("Stock cards left", "[b]")
        await screen.press("enter", "enter")
        await screen.shows("Enter the cards left for each")
        await screen.press("up", "0", "enter", "7", "enter")
        await totals(60, 0)
        await screen.press("3", "enter", "0", "enter")
        await totals(60, 40)
        await screen.press("up", "right", "down", "down", "9", "enter")
        await totals(70, 40)

        await screen.click("[ Names ]")
        await screen.shows("Who is playing")
        await screen.press("down", "down", "7", "0", "enter")
        await screen.shows("The game goes to =A.")
        await screen.click("[ Remove round ]")
        await totals(70, 0)
        await screen.click("[ CSV ]")
        await screen.shows("Saved as")
        assert "70" in next(tmp_path.glob("*.csv")).read_text("utf-8")

        await screen.press("escape", "k")
        await screen.click("70 : 0")
        await totals(70, 0)


@in_loop
async def test_keys_that_repeat_open_and_close_a_box_once(server):
    async with seated(new_table(server.url, "human", "random")) as screen:
        app = screen.app
        for key, depth in (("n", 3), ("escape", 2), ("i", 3), ("escape", 2)):
            for _ in range(3):  # the pilot would wait between them
                app.post_message(Key(key, None))
            await screen.pilot.pause()
            await screen.pilot.pause()
            assert len(app.screen_stack) == depth
        await screen.shows("Your turn")


@in_loop
async def test_the_help_fits(server):
    async with seated(new_table(server.url, "human", "random")) as screen:
        await screen.click("? Help")
        await screen.shows("Be the first", "Ctrl+Q", "[ Close ]")
