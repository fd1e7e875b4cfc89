"""Making moves: by mouse, touch and keyboard, with slips of the hand and over a slow link."""

import re

import pytest
from playwright.sync_api import expect

from skipbo import Game, Rules
from tests.browser.screens import LAPTOP
from tests.browser.staging import W, only_discards, stage
from tests.players import eventually

TABLET = (768, 1024)


@pytest.fixture
def deal(server, screen):
    """Ada's screen and her `Player`, on her first turn against a person who does not move."""

    def sit(draw, stock=(9, 9), size=LAPTOP, device=(), **more):
        stocks = [stock, [12, 12]]
        ada, _ = stage(server, "human", "human", stocks=stocks, draw=draw, **more)
        return screen(size, **dict(device)).sit(ada).await_turn(), ada

    return sit


def middle(pile):
    box = pile.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["width"] / 2


def drag(screen, source, target):
    mouse = screen.page.mouse
    mouse.move(*middle(screen.pile(source)))
    mouse.down()
    mouse.move(*middle(screen.pile(target)), steps=3)
    mouse.up()


def lit(screen):
    return screen.page.locator(".target").evaluate_all(
        "all => all.map(p => p.dataset.place).sort()"
    )


def building(player):
    return player.state()["view"]["building"]


def stop_clock(screen):
    """From here on the page's time passes only when the test says so."""
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(1)


def test_drag_tap_and_double_tap_all_play(deal):
    ada, player = deal([1, 2, 3, 7, 8])
    drag(ada, "h1", "b2")
    ada.pile("h2").click()
    assert lit(ada) == ["b2", "d1", "d2", "d3", "d4"]
    ada.pile("b2").click()
    ada.pile("h3").dblclick()
    eventually(lambda: building(player) == [[], [1, 2, 3], [], []])


def test_a_finger_drags_without_scrolling_and_taps(deal):
    ada, player = deal([1, 2, 3, 7, 8], size=TABLET, device={"has_touch": True, "is_mobile": True})
    touch = ada.context.new_cdp_session(ada.page)
    (x, y), (to_x, to_y) = middle(ada.pile("h1")), middle(ada.pile("b3"))
    path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)]
    before = ada.pile("b3").bounding_box()
    for kind, points in [("Start", path[:1]), *(("Move", [at]) for at in path[1:]), ("End", [])]:
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        assert ada.pile("b3").bounding_box() == before
    ada.shows("b3", "Building pile 3: 1, needs 2")
    ada.pile("h2").tap()
    ada.pile("b3").tap()
    eventually(lambda: building(player)[2] == [1, 2])


def test_a_whole_game_by_keyboard(server, screen):
    hands = [1, 2, 4, 8, 8, *[11] * 5, 5]
    [player] = stage(server, "human", "greedy", stocks=[[3, 6], [12]], draw=hands)
    ada = screen(LAPTOP).sit(player).await_turn()
    keys = ada.page.keyboard

    def tab_to(place):
        for _ in range(40):
            keys.press("Tab")
            if ada.page.evaluate("document.activeElement.dataset.place") == place:
                return keys.press("Enter")
        raise AssertionError(f"Tab never reaches {place}")

    tab_to("h1")
    tab_to("b1")
    for key in ("h", "p", "s", "1"):
        keys.press(key)
    ada.shows("b1", "Building pile 1: 3, needs 4")
    for key in ("h", "ArrowRight", "6", "n"):
        keys.press(key)
    ada.shows("d2", "Your discard pile 2: 8 on top, 1 card")
    expect(ada.pile("h5")).to_have_class(re.compile("source"))
    for key in ("h", "p", "h", "p", "s", "p"):
        keys.press(key)
    expect(ada.page.get_by_role("heading", name="You win!")).to_be_visible()
    keys.press("Enter")
    eventually(lambda: player.table()["game"] == 2)


def test_playing_all_five_draws_five_at_once(deal):
    ada, _ = deal([1, 2, 3, 4, 5, 8, 8, 10, 11, W])
    ada.move("h1-b1", "h2-b1", "h3-b1", "h4-b1", "h5-b1")
    eventually(lambda: ada.hand() == ["h8", "h8", "h10", "h11", "hW"])
    ada.headline("Your turn")


def test_discarding_the_last_card_draws_none(deal):
    ada, _ = deal([1, 2, 3, 4, 8], moves=["h1-b1", "h2-b1", "h3-b1", "h4-b1"])
    ada.end_turn("h8-d1")
    ada.headline("Ben's turn")
    assert not any(ada.hand())


def test_pass_is_offered_with_its_reason(server, screen):
    player, _ = stage(server, "human", "human", stock=50, moves=only_discards(31))
    ada = screen().sit(player)
    ada.says("Your hand is empty and there is nothing to draw.")
    ada.button("Pass").dblclick()
    ada.headline("Ben's turn")
    assert player.state()["view"]["passes"] == 1


def test_wilds_show_their_number_on_a_pile_and_stay_wild_elsewhere(deal):
    ada, _ = deal([6, W, W, W, 8, *[11] * 5, 8], moves=["h6-d1", "h11-d1"])
    ada.move("hW-b1", "hW-b1")
    ada.shows("b1", "Building pile 1: wild as 2, needs 3")
    expect(ada.pile("b1").locator(".top use")).to_have_attribute("href", "#n2")
    ada.end_turn("hW-d1")
    ada.headline("Ben's turn")
    ada.shows("d1", "Your discard pile 1: wild on top, 2 cards")
    six, wild = (ada.pile("d1").locator(part).bounding_box() for part in (".covered svg", ".top"))
    assert six["y"] + six["height"] <= wild["y"]


def test_wilds_from_a_completed_pile_come_back_wild(server, screen):
    def until_reshuffled(game):
        view = game.view(game.current_seat)
        if game.move_count < 12:
            return "hW-b1"
        return None if view.shuffles and not view.seat else f"h{max(view.hand) or 'W'}-d1"

    stocks = [[1] * 12 + [2] * 12 + [3] * 12 + [W] * 6, [4] * 12 + [5] * 12 + [6] * 12 + [7] * 12]
    player, _ = stage(
        server, "human", "human", stocks=stocks, draw=[W] * 12, moves=until_reshuffled
    )
    ada = screen().sit(player).await_turn()
    ada.move("hW-b4")
    ada.shows("b4", "Building pile 4: wild as 1, needs 2")


def test_a_twelve_clears_its_pile(deal):
    draw, moves = list(range(1, 13)), [f"h{card}-b1" for card in range(1, 12)]
    ada, _ = deal(draw, moves=moves, device={"reduced_motion": "no-preference"})
    ada.move("h12-b1")
    expect(ada.pile("b1").locator(".card")).to_have_count(0)
    assert "Set aside: 12 cards" in ada.cards()
    ada.button("Undo").click()
    ada.shows("b1", "Building pile 1: 11, needs 12")


def test_a_card_that_does_not_fit_returns_and_the_page_says_why(deal):
    ada, player = deal([1, 2, W, 7, 8], moves=["h1-b1"], discard_wilds=False)
    before = ada.cards(), ada.pile("h2").locator(".card").bounding_box()
    drag(ada, "h2", "b2")
    ada.says("Building pile 2 needs a 1.")
    drag(ada, "s", "d1")
    ada.says("Only a card from your hand can be discarded.")
    drag(ada, "hW", "d1")
    ada.says("That card cannot be discarded in this game.")
    assert (ada.cards(), ada.pile("h2").locator(".card").bounding_box()) == before
    assert building(player) == [[1], [], [], []]


@pytest.mark.parametrize("slot", [1, 2])
def test_of_two_sevens_only_the_picked_one_lifts_and_leaves(deal, slot):
    ada, _ = deal([5, 7, 7, 8, 9])
    ada.page.locator(".in-hand").nth(slot).click()
    expect(ada.page.locator("[aria-pressed=true]")).to_have_count(1)
    expect(ada.page.locator(".in-hand").nth(slot)).to_have_attribute("aria-pressed", "true")
    ada.pile("d1").click()
    ada.headline("Ben's turn")
    assert [place == "" for place in ada.hand()] == [number == slot for number in range(5)]


def test_quick_moves_over_a_slow_link_all_land_and_none_snaps_back(deal):
    ada, player = deal([1, 2, W, 4, 8])
    waiting = []
    ada.page.route("**/moves", lambda route: waiting.append(route))
    ada.page.evaluate("""() => {
        const pile = document.querySelector('[data-place=b1]');
        window.needs = [];
        new MutationObserver(() => needs.push(+pile.ariaLabel.match(/\\d+$/)))
            .observe(pile, {attributeFilter: ['aria-label']});
    }""")
    ada.move("h1-b1", "h2-b1", "hW-b1", "h4-b1")
    ada.end_turn("h8-d3")
    assert building(player)[0] == []
    for _ in range(5):
        eventually(lambda: ada.cards() and waiting).pop().continue_()
    ada.headline("Ben's turn")
    assert building(player)[0] == [1, 2, W, 4]
    assert ada.page.evaluate("needs") == [2, 3, 4, 5]


def test_premoves_are_the_moves_that_the_server_then_allows(server, screen):
    ada = screen().sit(stage(server, "human", "human")[0])
    game, views, legal = Game(Rules(4, teams=True, discard_wilds=False), seed=5), [], []
    while game.result is None and len(views) < 300:
        views.append(game.view(game.current_seat).to_json(events_from=10_000))
        legal.append(sorted(str(move) for move in game.legal_moves() if str(move) != "pass"))
        game.play(game.legal_moves()[0])
    guess = """async views => {
        const {premoves} = await import(document.querySelector('[href$="/outbox.js"]').href);
        return views.map(view => premoves(view).sort());
    }"""
    assert ada.page.evaluate(guess, views) == legal


def test_a_move_whose_answer_is_lost_happens_once(deal):
    ada, player = deal([1, 1, 5, 7, 8])

    def lose_answer(route):
        route.fetch(headers=route.request.all_headers())
        route.abort()

    ada.excuse("ERR_FAILED").page.route("**/moves", lose_answer, times=1)
    with ada.page.expect_response("**/moves") as repeat:
        ada.move("h1-b1")
    assert repeat.value.ok
    assert building(player) == [[1], [], [], []]


def test_a_refused_move_goes_back_with_the_reason(deal):
    ada, _ = deal([1, 2, 5, 7, 8])
    before = ada.cards()
    full = {"code": "disk_full", "params": {}, "message": "the disk is full"}
    ada.excuse("507").page.route("**/moves", lambda route: route.fulfill(status=507, json=full))
    ada.move("h1-b1")
    ada.says("The disk is full.")
    assert ada.cards() == before


def test_undo_goes_back_to_the_last_reveal(deal):
    ada, player = deal([1, 3, 4, 7, 8], stock=(2, 9), moves=["h1-b1", "s-b1"])
    expect(ada.button("Undo")).to_be_disabled()
    ada.move("h3-b1", "h4-b1")
    ada.button("Undo").dblclick()
    ada.shows("b1", "Building pile 1: 3, needs 4")
    ada.button("Undo").click()
    ada.shows("b1", "Building pile 1: 2, needs 3")
    expect(ada.button("Undo")).to_be_disabled()
    assert building(player)[0] == [1, 2]


def test_a_discard_is_held_for_a_moment_and_then_final(deal):
    ada, player = deal([5, 6, 7, 8, 9])
    stop_clock(ada)
    version = player.state()["version"]
    ada.move("h5-d1")
    ada.says("You can still take that back.")
    ada.button("Undo").click()
    ada.shows("d1", "Your discard pile 1: empty")
    ada.page.clock.run_for(2000)
    assert player.state()["version"] == version
    ada.move("h6-d2")
    ada.page.clock.run_for(2000)
    ada.headline("Ben's turn")
    expect(ada.button("Undo")).to_be_disabled()


def test_a_partners_cards_can_be_played(server, screen):
    stocks = [[9], [9], [1, 9], [9]]
    player, *_ = stage(server, *["human"] * 4, stocks=stocks, draw=[5] * 5, teams=True)
    ada = screen().sit(player).await_turn()
    ada.move("ps-b1")
    ada.shows("ps", "Cleo's stock: 9 on top, 1 card")
