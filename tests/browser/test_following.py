"""Following a game: turns, pace, recap, speech and sound, and how it ends."""

import re

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.browser.staging import stage
from tests.players import answer, eventually

WINNING = {"stocks": [[1], [9, 9, 9]], "draw": [5, 6, 7, 8, 9]}
_COUNT_FLIGHTS = """() => {
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
}"""
_COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""


def title(screen):
    return screen.page.locator("#score[open] h2")


def scores(screen):
    rows = screen.page.locator("#score[open] tbody").first.locator("tr").all_inner_texts()
    return [row.split() for row in rows]


def test_the_draw_for_dealer_is_shown_once(server, screen):
    [player] = stage(server, "human", "greedy", "greedy")
    ada = screen(pace="slow")
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(1)
    ada.sit(player).headline("Who deals?")
    for _ in range(3):
        ada.page.clock.run_for(750)
    ada.headline("Otter deals")
    assert {"1", "3", "5"} <= set(ada.cards())
    ada.button("Skip").click()
    ada.headline("Your turn")
    ada.page.reload()
    ada.headline("Your turn")


def test_five_bots_can_be_followed_sped_up_skipped_and_recapped(server, screen):
    stocks = [[9], [2, 12], [12], [12], [12], [12]]
    draw = [8] * 5 + [1, 11, 11, 11, 11]
    [player] = stage(server, "human", *["greedy"] * 5, stocks=stocks, draw=draw)
    ada = screen().sit(player).await_turn()
    ada.button("Menu").click()
    ada.page.get_by_label("Slow").check()
    ada.button("Close").click()
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(1)
    ada.end_turn("h8-d1")
    ada.headline("Fox's turn")
    eventually(player.await_turn)

    ada.page.clock.run_for(200)
    ada.says("Fox plays 1 from the hand on pile 1.")
    ada.page.clock.run_for(1000)
    ada.shows("b1", "Building pile 1: 1, needs 2")
    ada.button("Menu").click()
    ada.page.get_by_label("Fast").check()
    ada.button("Close").click()
    ada.page.clock.run_for(200)
    ada.says("Fox plays 2 from the stock on pile 1.")
    ada.page.clock.run_for(300)
    ada.says("Fox's new stock card: 12.")
    ada.button("Skip").click()
    ada.await_turn().headline("Your turn")
    assert ada.page.title().startswith("● Your turn")

    ada.page.clock.resume()
    ada.button("Recap").click()
    turns = ada.page.locator("#recap li")
    expect(turns.locator("bdi")).to_have_text(["Fox", "Otter", "Lynx", "Owl", "Ibex"])
    expect(turns.first).to_contain_text("1 stock card")
    expect(turns.first.get_by_role("img")).to_have_count(3)
    ada.check_access()


def test_a_screen_reader_hears_values_places_and_the_others_moves(server, screen):
    draw = [1, 0, 7, 7, 12, 2, 5, 5, 5, 5, 3]
    player, ben = stage(server, "human", "human", stocks=[[9, 9], [4]], draw=draw)
    ada = screen().sit(player).await_turn()
    for name in (
        "12 in your hand",
        "wild in your hand",
        "Your stock: 9 on top, 2 cards",
        "Ben's stock: 4 on top, 1 card",
        "Building pile 3: empty, needs 1",
    ):
        expect(ada.button(name)).to_be_visible()
    ada.move("h1-b1")
    ada.end_turn("h12-d1")
    ben.play(ben.play(ben.await_turn(), "h2-b1"), "h5-d4")
    said = ["Ben plays 2 from the hand on pile 1.", "Ben discards 5.", "You draw 3", "Your turn"]
    expect(ada.page.locator("#speech[role=log] p")).to_contain_text(said)


def test_hidden_discards_are_not_on_the_page(server, screen):
    moves = ["h5-d1", "h3-d1", "h5-d1", "h11-d1"]
    draw = [5] * 5 + [3, 11, 11, 11, 11]
    deal = {"stocks": [[9], [9]], "draw": draw, "moves": moves, "open_discards": False}
    ada = screen(LAPTOP).sit(stage(server, "human", "human", **deal)[0]).await_turn()
    expect(ada.page.locator(".rivals .discard [data-card=back]")).to_have_count(1)
    expect(ada.page.locator("#board [data-card='3']")).to_have_count(0)


def test_cards_travel_unless_motion_is_reduced(server, screen):
    deal = {"stocks": [[9], [9]], "draw": [8] * 5 + [1, 2, 7, 7, 7]}
    player, ben = stage(server, "human", "human", moves=["h8-d1"], **deal)
    ada = screen(pace="fast", reduced_motion="no-preference").sit(player)
    ada.page.evaluate(_COUNT_FLIGHTS)
    state = ben.play(ben.state(), "h1-b1")
    ada.shows("b1", "Building pile 1: 1, needs 2")
    assert ada.page.evaluate("flights") == 1
    ada.page.emulate_media(reduced_motion="reduce")
    ben.play(state, "h2-b1")
    ada.shows("b1", "Building pile 1: 2, needs 3")
    assert ada.page.evaluate("flights") == 1


def test_your_turn_has_a_sound_that_can_be_muted(server, screen):
    player, ben = stage(server, "human", "human", stocks=[[3], [3]], draw=[8] * 5)
    ada = screen().sit(player).await_turn()
    ada.page.evaluate(_COUNT_NOTES)
    for _ in range(2):
        ada.end_turn("h8-d1")
        ada.headline("Ben's turn")
        ben.end_turn()
        ada.await_turn()
        assert ada.page.evaluate("notes") == 2
        ada.button("Menu").click()
        ada.page.get_by_label("A sound on your turn").uncheck()
        ada.check_access()
        ada.button("Close").click()


def test_everybody_sees_the_score_also_those_who_are_slow_or_come_later(server, screen):
    player, absent = stage(server, "human", "human", target=500, **WINNING)
    ada = screen().sit(player).await_turn()
    watcher = screen(color_scheme="dark").visit(ada.page.url)
    watcher.headline("Ada's turn")
    ada.move("s-b1")
    expect(title(ada)).to_have_text("You take round 1")
    expected = [["Ada", "0", "40", "40"], ["Ben", "3", "0", "0"]]
    expect(title(watcher)).to_have_text("Round 1 goes to Ada")
    assert scores(ada) == scores(watcher) == expected
    watcher.check_access()

    ada.button("Next round").dblclick()
    ada.headline("Ben's turn")
    watcher.headline("Ben's turn")
    assert scores(watcher) == expected
    ben = screen().sit(absent)
    expect(title(ben)).to_have_text("Round 1 goes to Ada")
    ben.button("Back to the table").click()
    ben.await_turn()
    assert player.table()["round"] == 2


def test_a_rematch_keeps_the_tally(server, screen):
    player, ben = stage(server, "human", "human", moves=["s-b1"], **WINNING)
    ada = screen().sit(player)
    expect(title(ada)).to_have_text("You win!")
    ada.check_access()
    ada.button("Rematch").click()
    ada.headline(re.compile("turn"))
    answer(ben.post("/resign"))
    expect(ada.page.locator("#score[open]")).to_contain_text("The game was resigned.")
    assert scores(ada) == [["Ada", "2"], ["Ben", "0"]]


def test_resigning_asks_first(server, screen):
    [player] = stage(server, "human", "greedy")
    ada = screen().sit(player).await_turn()
    ada.button("Menu").click()
    ada.button("Resign").click()
    ada.button("Cancel").click()
    assert player.table()["status"] == "playing"
    ada.button("Resign").click()
    ada.page.locator("#confirm").get_by_role("button", name="Resign").click()
    expect(title(ada)).to_have_text("Fox wins")


def test_pass_and_play_keeps_each_hand_off_the_page(server, screen):
    draw = [3, 3, 3, 3, 8] + [11] * 5 + [3]
    [player] = stage(server, "human", "local", stocks=[[9], [9]], draw=draw)
    both = screen().sit(player)

    def shown(card):
        html = both.page.locator("main").inner_html()
        return any(mark in html for mark in (f'card="{card}"', f'"h{card}"', f"draw {card}"))

    expect(both.button("Show Ada's cards")).to_be_focused()
    assert not shown(3)
    both.check_access()
    both.button("Show Ada's cards").click()
    both.await_turn()
    assert shown(3)
    both.end_turn("h8-d1")
    expect(both.button("Show Ben's cards")).to_be_visible()
    assert not shown(3) and not shown(11)
    both.button("Show Ben's cards").click()
    both.await_turn().headline("Ben's turn")
    assert shown(11) and not shown(3)
    both.page.reload()
    expect(both.button("Show Ben's cards")).to_be_visible()
    assert not shown(11)
