"""Hints, the lesson and the review."""

import json

from playwright.sync_api import expect

from skipbo import Record
from tests.browser.screens import LAPTOP
from tests.browser.staging import stage
from tests.coach.rounds import between, one_card_from_winning
from tests.games import play

DEAL = {"stocks": [[3], [4]], "draw": [1, 2, 9, 10, 11, 3, 12, 12, 7, 7]}
MISSED_WIN = ["h1-b1", "h2-b1", "h11-d1", "h3-b1", "s-b1"]


def numbered(screen):
    steps = (
        "piles => Object.fromEntries(piles.map(pile => [pile.dataset.place, pile.dataset.step]))"
    )
    return screen.page.locator("[data-step]").evaluate_all(steps)


def fits_across(screen):
    return screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def await_review(screen):
    screen.page.locator("body[data-scene=done]").wait_for(timeout=120_000)
    return screen


def test_a_hint_stays_on_the_table_while_it_is_followed(server, screen):
    [player] = stage(server, "human", "greedy", **DEAL)
    assert player.get("/hint").is_success  # once the coach has been compiled
    ada = screen().sit(player).await_turn()
    ada.page.keyboard.press("i")
    ada.says("This wins the round.")
    assert numbered(ada) == {"h1": "1", "h2": "2", "s": "3", "b1": "1 2 3"}
    expect(ada.page.locator("#speech")).to_contain_text("3 from the stock on building pile 1.")
    ada.check_access()
    ada.move("h1-b1")
    expect(ada.pile("h2")).to_have_attribute("data-step", "1")
    ada.page.locator("#undo:not([aria-disabled=true])").click()
    expect(ada.pile("h1")).to_be_visible()
    assert numbered(ada) == {}
    ada.button("Hint").click()
    expect(ada.pile("h1")).to_have_attribute("data-step", "1")
    ada.move("h1-b3")
    expect(ada.page.locator("[data-step]")).to_have_count(0)


def test_a_table_without_hints_has_no_button(server, screen):
    player, _ = stage(server, "human", "human", **DEAL)
    expect(screen().sit(player).await_turn().button("Hint")).to_be_hidden()


def test_the_lesson_is_offered_once_and_can_be_played_by_keyboard(server, screen):
    ada = screen(locale="de").visit(server.url)
    offer, advice = ada.page.locator("#offer a"), ada.page.locator("#advice")
    start = ada.page.locator("#play").bounding_box()
    assert offer.bounding_box()["y"] > start["y"] + start["height"]
    offer.press("Enter")
    ada.await_turn().check_access()
    ada.move("h9-d1")
    expect(advice).to_contain_text("So noch nicht. Die vier Stapel")
    cards = "h1 h2 s h9 h5 hW s h8 d1 h10 h11 h12 h1 hW s"
    for step, card in enumerate(cards.split()):
        expect(ada.page.locator("#progress")).to_have_js_property("value", step)
        if card == "h5":
            ada.page.reload()
            expect(advice).to_contain_text("Leg deine 5 auf die 4")
        assert bool(numbered(ada)) == (step < 12)
        words, room = advice.bounding_box(), ada.page.locator(".notice").bounding_box()
        assert words["height"] < room["height"]
        ada.pile(card).press("5" if card == "h9" else "p")
    expect(ada.page.locator("#ending")).to_contain_text("Du gewinnst!")
    ada.check_access()
    ada.page.keyboard.press("Enter")
    assert ada.table_id
    expect(ada.visit(server.url).page.locator("#offer")).to_be_hidden()


def test_a_round_is_reviewed_from_its_ending(server, screen):
    [player] = stage(server, "human", "hard", moves=MISSED_WIN, **DEAL)
    ada = screen().sit(player)
    with ada.context.expect_page() as opened:
        ada.page.get_by_role("link", name="Review").click()
    address = opened.value.url
    opened.value.close()
    page = await_review(ada.visit(address)).page
    expect(page.locator("#outcome")).to_have_text("Winner: Fox")
    expect(page.locator("#figures tr")).to_have_count(2)
    expect(page.locator("#mistakes li").first).to_contain_text("This passed up a sure win.")
    assert fits_across(ada)
    ada.check_access()

    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#where")).to_have_text("Turn 2, move 3 of 5")
    expect(page.get_by_label("Fox, in hand: 3, 7, 7, 12")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#story")).to_have_text("Fox plays 3 from the hand on pile 1.")
    page.locator("#slider").press("End")
    expect(page.locator("#legend li")).to_have_text(["Ada 0%", "Fox 100%"])

    ada.button("Show: Ada, Turn 1").press("Enter")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.95)
    assert numbered(ada)["s"] == "3"
    page.keyboard.press("Enter")
    ada.shows("b1", "Building pile 1: 3, needs 4")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert list(Record.read(download.value.path()).rounds[0].moves) == MISSED_WIN

    ada.visit(server.url).page.get_by_role("link", name="Review: With Fox").click()
    expect(page.locator("#outcome")).to_have_text("Winner: Fox")


def test_a_record_is_reviewed_from_a_file(server, screen, tmp_path):
    ada = screen(LAPTOP, locale="de", color_scheme="dark").excuse("422")
    page, file = ada.visit(f"{server.url}/review").page, tmp_path / "record.json"
    ada.check_access()
    file.write_text("{}")
    page.set_input_files("#record", file)
    expect(page.locator("#problem")).to_contain_text("skipbo-record")

    first = Record.from_game(
        between("hard", "hard", stock=(1, 2), seed=1), ["<b>Ada</b>", "Ben" * 30]
    )
    second = Record.from_game(play(one_card_from_winning(), "h1-b1 h2-b1 h11-d1"))
    assert first.rounds[0].dealer == 0
    match = first.to_json()
    match["rules"]["target"] = 500
    match["rounds"] += second.to_json()["rounds"]
    file.write_text(json.dumps(match))
    page.set_input_files("#record", file)
    await_review(ada).check_access()
    expect(page.locator("#outcome")).to_have_text("Eine unbeendete Runde")
    expect(page.locator("#mistakes li").first).to_contain_text("<b>Ada</b>")
    expect(page.locator("#mistakes li").first).to_contain_text("ein sicherer Sieg")
    page.get_by_label("Runde", exact=False).and_(page.locator("select")).select_option("1")
    expect(page.locator("#outcome")).to_contain_text("Sieg: ")
    await_review(ada).button("Abspielen").click()
    expect(page.locator("#where")).not_to_contain_text("Schritt 0 ")
    ada.resize(320, 568)
    assert fits_across(ada)
    assert page.locator("#turn-back").bounding_box()["x"] >= 0
