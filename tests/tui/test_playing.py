import pytest

from skipbo.tui import preferences, sitting
from skipbo.tui.preferences import Preferences
from skipbo.tui.recap import Log
from skipbo.tui.scene import HAND, KEYS
from tests.players import answer
from tests.tui.terminal import in_loop, new_table, seated, terminal, with_move


def hand_play(move, view):
    return move.startswith("h") and "-b" in move


def first_move(player, after):
    """The move that the server has stored after the state `after`."""
    events = player.state()["view"]["events"][len(after["view"]["events"]) :]
    return next((event["move"] for event in events if "move" in event), None)


@in_loop
async def test_a_first_start_deals_and_the_next_resumes(server):
    async with terminal(server.url, key := "dev-" + "first-start" * 4, name="Ada") as screen:
        await screen.shows("Your turn", "Fox Medium", "Ada", "? Help", "^Q Quit")
        before = screen.scene.table["id"], screen.scene.view["hand"]
        await screen.press("ctrl+q")
    async with terminal(server.url, key) as screen:
        await screen.shows("Your turn")
        assert (screen.scene.table["id"], screen.scene.view["hand"]) == before


@in_loop
async def test_a_match_is_played_by_keyboard_to_its_end(server):
    player = new_table(server.url, "human", "greedy", stock=1, target=31)
    async with seated(player) as screen:
        await screen.finish_round()
        while screen.scene.status == "round_over":
            await screen.shows("Score pad", "+30", "(1)", "31 points win", "Next round")
            await screen.played(screen.press("enter"))
            await screen.finish_round()
        table = player.table()
        assert table["status"] == "over"
        await screen.shows("You win!" if table["winner"] == 0 else "The game goes to Fox.")
        total = next(line for line in screen.lines if "Total" in line)
        assert total.partition("Total")[2].split()[:2] == [str(it) for it in table["totals"]]
        await screen.played(screen.click("Rematch"))
        assert player.table()["game"] == 2


@in_loop
async def test_a_play_is_made_in_each_way_and_undone(server):
    player, move = with_move(server.url, hand_play)
    before = player.state()
    async with seated(player) as screen:
        hand, pilot = dict(screen.scene.hand), screen.pilot
        source, target = screen.scene.places_of(move)
        card, pile = screen.spot(source), screen.spot(target)

        async def click_and_click():
            await pilot.click(card)
            await pilot.click(pile)

        async def drag():
            await pilot.mouse_down(card)
            await pilot.mouse_up(pile)

        to_card = ["down", *["right"] * HAND.index(source), "enter"]
        to_pile = ["down", *["left"] * min(HAND.index(source), 3), *["right"] * (int(move[-1]) - 1)]
        for way in (
            lambda: screen.press(KEYS[source], KEYS[target]),
            lambda: screen.press(KEYS[source].upper(), KEYS[source].upper()),
            lambda: screen.press(*to_card, *to_pile, "enter"),
            click_and_click,
            lambda: pilot.double_click(card),
            drag,
        ):
            await screen.played(way())
            assert first_move(player, before) == move
            await screen.played(screen.click("u Undo"))
            assert first_move(player, before) is None
            assert screen.scene.hand == hand


@in_loop
async def test_of_two_equal_cards_the_picked_one_leaves_and_comes_back(server):
    player, _ = with_move(
        server.url, lambda move, view: move == "hW-b1" and view["hand"].count(0) in (2, 3)
    )
    async with seated(player) as screen:
        hand, height = dict(screen.scene.hand), len(screen.scene.view["building"][0])
        await screen.played(screen.press("s", "1"))
        await screen.until(lambda: "W" not in screen.drawn(screen.spot("hand1")))
        assert "W" in screen.drawn(screen.spot("hand0"))
        await screen.played(screen.press("u"))
        assert screen.scene.hand == hand

        await screen.press("a", "1", "s", "1")  # the fingers run ahead of the server
        await screen.shows(f"→ {height + 3}", " W ")


@in_loop
async def test_a_card_that_does_not_fit_stays_and_the_reason_shows(server):
    player, _ = with_move(
        server.url, lambda _, view: view["hand"][-1] > len(view["building"][3]) + 1
    )
    before = player.state()
    move = f"h{before['view']['hand'][-1]}-b4"
    reason = player.post("/moves", version=before["version"], move=move).json()["message"]
    async with seated(player) as screen:
        await screen.press("g", "4")
        await screen.shows(reason[1:])
        assert player.state()["version"] == before["version"]


@in_loop
async def test_a_discard_is_held_for_a_moment(server, monkeypatch):
    player = new_table(server.url, "human", "random")
    before = player.await_turn()
    async with seated(player) as screen:
        await screen.press("a", "e")
        await screen.shows("Discarding", "Take back")
        await screen.press("u")
        await screen.shows("Your turn")
        assert player.state()["version"] == before["version"]

        monkeypatch.setattr(sitting, "HOLD_SECONDS", 0.01)
        await screen.played(screen.press("g", "w"))
        assert first_move(player, before) == f"h{max(before['view']['hand']) or 'W'}-d2"


@in_loop
async def test_with_no_card_to_discard_space_passes(server):
    host = new_table(server.url, *["human"] * 4)
    people = [host, *(host.invite() for _ in range(3))]
    state = host.state()
    while (
        "pass" not in (state := (mover := people[state["view"]["current_seat"]]).state())["legal"]
    ):
        state = mover.play(state, state["legal"][-1])
    async with terminal(server.url, mover.token, f"{server.url}/t/{host.id}") as screen:
        await screen.shows("nothing to draw", "Space Pass")
        await screen.played(screen.press("space"))
        assert first_move(mover, state) == "pass"


@in_loop
async def test_a_hint_leads_through_its_line_with_its_reason(server):
    for _ in range(50):
        player, _ = with_move(server.url, hand_play)
        if len((hint := answer(player.get("/hint")))["moves"]) > 1:
            break
    before = player.state()
    async with seated(player, size=(120, 30)) as screen:
        await screen.press("h")
        for _ in hint["moves"]:
            await screen.shows("Hint: press")
            log = screen.drawn(screen.app.table.query_one(Log))
            assert hint["reason"] in " ".join(log.replace("│", " ").split())
            keys = screen.lines[-2].split()[2:]
            await screen.played(screen.press(*keys, *["space"] * (keys[1] in "qwer")))
    events = player.state()["view"]["events"][len(before["view"]["events"]) :]
    assert [it["move"] for it in events if "move" in it][: len(hint["moves"])] == hint["moves"]


@in_loop
async def test_bots_can_be_slowed_down_and_skipped(server, monkeypatch):
    monkeypatch.setattr(preferences, "PACES", (600,) * 5 + (0,))
    player = new_table(server.url, "human", "random", "random")
    player.await_turn()
    async with seated(player) as screen:
        await screen.press("minus")
        await screen.shows("Speed 5 of 6")
        assert Preferences.load().speed == 5
        await screen.play(screen.scene.legal[-1])
        final = player.await_turn()
        await screen.shows("Fox is playing", "Skip ahead")
        await screen.press("space")
        await screen.shows("Your turn", "Otter:")
        assert screen.scene.events == final["view"]["events"]


@pytest.mark.parametrize("text", ["", "{", '{"speed": 99}'])
def test_damaged_preferences_are_the_usual_ones(tmp_path, text):
    (tmp_path / "terminal.json").write_text(text)
    assert Preferences.load() == Preferences()


@in_loop
async def test_a_partners_piles_are_played_with_shift(server):
    seats = ("human", "random", "random", "random")
    player, move = with_move(server.url, lambda move, _: move[0] == "p", *seats, teams=True)
    before = player.state()
    async with seated(player) as screen:
        await screen.shows("& Otter random")
        await screen.play(move)
        assert first_move(player, before) == move


@in_loop
async def test_hands_are_covered_when_a_keyboard_is_shared(server):
    player = new_table(server.url, "human", "local", names=[None, "Ben"])
    async with seated(player) as screen:
        first = screen.scene.to_play
        for seat in (first, 1 - first):
            await screen.shows(f"{('Ada', 'Ben')[seat]} is next", "░░░░")
            await screen.until(lambda: screen.scene.view["hand"] == [])
            await screen.press("space")
            await screen.shows("Your turn")
            cards = [screen.drawn(screen.spot(place)).split()[2] for place in HAND]
            assert cards == [str(it or "W") for it in player.state(seat=seat)["view"]["hand"]]
            await screen.play(screen.scene.legal[-1])


@in_loop
async def test_resigning_is_asked_about_and_the_next_start_deals_alike(server):
    player = new_table(server.url, "human", "greedy", stock=[7, 9], settings={"hints": False})
    async with seated(player) as screen:
        await screen.press("x")
        await screen.shows("Give up this game?")
        await screen.press("enter", "x")
        assert player.table()["status"] == "playing"
        await screen.click("[ Resign ]")
        await screen.shows("The game goes to Fox.")
    async with seated(player) as screen:
        table = screen.scene.table
        assert table["id"] != player.id
        assert (table["rules"]["stock"], table["settings"]["hints"]) == ([7, 9], False)
