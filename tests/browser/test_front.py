"""The front page, setting up, the rules and the languages."""

import re
from functools import partial

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.browser.staging import stage
from tests.browser.weighing import FIRST_LOAD_BYTES, first_loads
from tests.players import Player


def table_of(server, screen):
    return Player(server.url, screen.table_id).table()


def test_the_first_play_control_starts_a_game_at_once(server, screen):
    ada = screen().visit(server.url)
    ada.check_access()
    ada.page.locator("button, a").filter(has_text=re.compile(r"^\s*Play")).first.dblclick()
    ada.await_turn().check_access()
    assert [seat["level"] for seat in table_of(server, ada)["seats"]] == [None, "medium"]
    ada.page.go_back()
    expect(ada.page.locator("#unfinished li")).to_have_count(1)
    expect(ada.page.locator("#unfinished li")).to_contain_text("Your turn")


def test_the_level_is_one_more_tap_and_is_kept(server, screen):
    ada = screen().visit(server.url)
    levels = ada.page.locator("#levels label")
    expect(levels).to_have_text(["Easy", "Medium", "Hard", "Master"])
    ada.page.locator("#levels").get_by_label("Master").check()
    ada.page.reload()
    ada.page.click("#play")
    assert table_of(server, ada)["seats"][1]["level"] == "master"


def test_every_option_reaches_the_table_and_is_remembered(server, screen):
    ada = screen(LAPTOP, color_scheme="dark").visit(server.url)
    ada.page.click("#set-up")
    field = partial(ada.page.locator("#setup").get_by_label, exact=True)
    for choice in ("4", "Partners, sitting opposite", "Handicap", "A match"):
        field(choice).check()
    ada.text("More options").click()
    field("Who takes seat 2").select_option("Computer: Easy")
    field("Who takes seat 3").select_option("On this device")
    field("Who takes seat 4").select_option("Computer: Hard")
    typed = {"Your name": "Ada", "Name for seat 3": "Cleo", "Points to win": "200"}
    for label, text in (typed | {"Stock for seat 1": "50"}).items():
        field(label).fill(text)
    for label in (
        "Wilds may be discarded",
        "Everybody may look through all discards",
        "Allow hints",
    ):
        field(label).uncheck()
    ada.page.select_option("[name=turn_seconds]", "120")
    ada.page.select_option("[name=stand_in_seconds]", "")
    ada.check_access()

    ada.excuse("422").button("Start the game").click()
    expect(ada.text("The stocks may hold 120 cards together, not 140.")).to_be_visible()
    field("Stock for seat 1").fill("12")
    ada.button("Start the game").click()
    table = table_of(server, ada)
    rules = {"players": 4, "stock": [12, 30, 30, 30], "teams": True, "target": 200}
    assert table["rules"] == rules | {"discard_wilds": False, "open_discards": False}
    assert table["settings"] == {"hints": False, "turn_seconds": 120, "stand_in_seconds": None}
    seated = [seat["name"] or seat["level"] for seat in table["seats"]]
    assert seated == ["Ada", "easy", "Cleo", "hard"]

    for controls in (["#play"], ["#set-up", "#setup-start"]):
        ada.visit(server.url)
        for control in controls:
            ada.page.click(control)
        again = table_of(server, ada)
        assert again["id"] != table["id"]
        assert (again["rules"], again["settings"]) == (table["rules"], table["settings"])
        assert again["seats"][2]["name"] == "Cleo"


def test_six_players_get_the_smaller_stock(server, screen):
    ada = screen().visit(server.url)
    ada.page.click("#set-up")
    ada.page.get_by_label("6", exact=True).check()
    ada.button("Start the game").click()
    assert table_of(server, ada)["rules"]["stock"] == [20] * 6


def test_a_past_game_is_listed_and_can_be_deleted(server, screen):
    [player] = stage(server, "human", "easy", stocks=[[1], [9]], moves=["s-b1"])
    ada = screen().sit(player)
    address = ada.page.url
    ada.visit(server.url)
    expect(ada.page.locator("#past li")).to_contain_text("With Fox (Easy)Won")
    ada.check_access()
    ada.button("Delete: With Fox (Easy)").click()
    ada.button("Delete").click()
    expect(ada.page.locator("#past")).to_be_hidden()
    ada.visit(address)
    expect(ada.text("There is no table here")).to_be_visible()
    ada.check_access()


def test_the_rules_mark_which_are_ours(server, screen):
    ada = screen().visit(server.url)
    ada.page.get_by_role("link", name="Rules").click()
    for language, mark in (("Deutsch", "(unsere Regel)"), ("English", "(ours)")):
        with ada.page.expect_navigation():
            ada.page.get_by_label(language).click()
        rules = ada.page.locator(".rules ol li").all_inner_texts()
        assert len(rules) == 24
        ours = [number for number, rule in enumerate(rules, 1) if mark in rule]
        assert ours == [2, 15, 16, 17, 18, 20, 22]
    ada.check_access()


def test_a_german_browser_gets_german_refusals_included(server, screen):
    [player] = stage(server, "human", "greedy", stocks=[[9], [9]], draw=[5] * 5)
    ada = screen(locale="de-AT").sit(player)
    ada.headline("Du bist dran")
    ada.move("h5-b2")
    ada.says("Ablagestapel 2 braucht eine 1.")
    ada.shows("s", "Dein Spielerstapel: oben 9, 1 Karte")
    ada.excuse("404").visit(server.url)
    ada.text("Mit Code beitreten").click()
    ada.page.keyboard.type("AAAAAA\n")
    expect(ada.text("Kein Tisch mit einem freien Platz hat diesen Code.")).to_be_visible()


def test_night_colours_can_be_chosen_and_stay(server, screen):
    ada = screen().visit(server.url)
    ada.page.get_by_label("Night").check()
    ada.page.click("#play")
    ada.await_turn().check_access()
    expect(ada.page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_first_load_is_small(server, screen):
    for what, load in first_loads(partial(screen, locale="de"), server).items():
        assert 10_000 < load.total < FIRST_LOAD_BYTES, what
