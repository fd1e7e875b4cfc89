"""The score pad for games with real cards."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.pads import Pad

LONG_NAMES = [f"{letter * 19} {letter * 20}" for letter in "WMXYZ"]


def open_pad(screen, pad):
    screen.context.add_cookies([{"name": "skipbo", "value": pad.key, "url": pad.url}])
    return screen.visit(pad.page)


def enter(screen, button, *cards_left):
    """By keyboard: the first field has the focus."""
    screen.button(button).press("Enter")
    for number, left in enumerate(cards_left, 1):
        screen.page.keyboard.press("ControlOrMeta+a")
        screen.page.keyboard.type(str(left))
        screen.page.keyboard.press("Tab" if number < len(cards_left) else "Enter")


def totals_are(screen, *totals):
    expect(screen.page.locator("tfoot td")).to_have_text([str(total) for total in totals])


def test_an_evening_from_the_front_page_to_the_winner(server, screen):
    ada = screen().excuse("422").visit(server.url)
    page = ada.page
    page.get_by_role("link", name="Score pad").click()
    page.get_by_role("group", name="Players").get_by_label("3").check()
    page.get_by_label("Name 1").fill("Ada")
    page.get_by_label("Name 2").fill("ada")
    ada.button("Start a sheet").click()
    expect(ada.text("needs a name of its own")).to_be_visible()
    ada.check_access()
    page.get_by_label("Name 2").fill("Ben")
    ada.button("Start a sheet").dblclick()

    enter(ada, "Score round 1", 0, 7, 0)
    expect(ada.text("Only one side can play its last stock card.")).to_be_visible()
    ada.check_access()
    page.get_by_role("spinbutton", name="Player 3").fill("3")  # the rest is still there
    ada.button("Save").dblclick()
    totals_are(ada, 75, 0, 0)
    enter(ada, "Score round 2", 30, 0, 30)
    totals_are(ada, 75, 325, 0)
    enter(ada, "Correct round 1", 20, 0, 15)
    expect(page.get_by_role("status")).to_have_text("Ben wins")
    page.reload()
    totals_are(ada, 0, 525, 0)
    ada.check_access()

    with page.expect_download() as download:
        page.get_by_role("link", name="Save as CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert lines[2] == "2,30,0,0,0,325,525,30,0,0,"

    ada.button("Rematch").click()
    totals_are(ada, 0, 0, 0)
    page.get_by_role("link", name="Your sheets").click()
    expect(page.locator("#sheet-list .badge")).to_have_text(["0 rounds", "Ben wins"])
    expect(page.get_by_label("Name 2")).to_have_value("Ben")
    ada.check_access()
    ada.button("Delete: Ada, Ben, and Player 3").first.click()
    ada.button("Delete").click()
    expect(page.locator("#sheet-list .badge")).to_have_text(["Ben wins"])


def test_teams_in_german(server, screen):
    ute = screen(LAPTOP, locale="de", color_scheme="dark").visit(f"{server.url}/pads")
    ute.page.get_by_label("In Zweierteams spielen").check()
    ute.page.get_by_role("group", name="Teams").get_by_label("3").check()
    ute.button("Blatt beginnen").click()
    enter(ute, "Runde 1 eintragen", 55, 0, 5)
    totals_are(ute, 0, 325, 0)
    expect(ute.page.locator("thead th")).to_have_text(["Runde", "Team 1", "Team 2", "Team 3"])
    ute.check_access()


def test_removing_renaming_and_writing_from_two_places(server, screen):
    pad = Pad(server, "Ada", "Ben", rounds=[[0, 1], [2, 0]])
    ada, guest = open_pad(screen().excuse("409"), pad), screen().visit(pad.page)
    expect(guest.page.get_by_role("button")).to_have_text(["Print"])

    ada.button("Score round 3").click()
    pad.write("/rounds", cards_left=[0, 3])  # the same round, from another tab
    for name, left in (("Ada", "0"), ("Ben", "3")):
        ada.page.get_by_role("spinbutton", name=name).fill(left)
    ada.button("Save").click()
    expect(ada.text("changed elsewhere")).to_be_visible()
    ada.page.keyboard.press("Escape")
    totals_are(ada, 70, 35)

    ada.button("Correct round 2").click()
    ada.button("Remove this round").click()
    ada.button("Remove").click()
    totals_are(ada, 70, 0)
    ada.button("Names and target").click()
    ada.check_access()
    ada.page.get_by_label("Name 1").fill("Ann")
    ada.page.get_by_label("Points to win").fill("1.000 ")
    ada.button("Save").click()
    expect(ada.page.get_by_role("status")).to_contain_text("The first to 1000 points")
    ada.button("Names and target").click()
    ada.page.get_by_label("Points to win").fill("70")
    ada.button("Save").click()
    for reader in (ada, guest):
        expect(reader.page.get_by_role("status")).to_have_text("Ann wins")


def test_six_odd_names_fit_a_phone_and_print_in_full(server, screen):
    names = ["</script><img src=x>", *LONG_NAMES]
    pad = Pad(server, *names, target=5000, rounds=[[0, *[20] * 5], [9, 4, *[20] * 4]] * 2)
    page = open_pad(screen(color_scheme="dark"), pad).page
    expect(page.locator("thead th")).to_have_text(["Round", *names])
    cut_off = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator("html, td, tbody th").evaluate_all(cut_off) == 0

    page.emulate_media(media="print")
    assert page.locator("html, td, th").evaluate_all(cut_off) == 0
    expect(page.get_by_role("button")).to_have_text(["1", "2", "3", "4"])
    expect(page.get_by_role("link")).to_have_count(0)
    expect(page.locator("tfoot td").first).to_have_css("color", "rgb(23, 50, 58)")


def test_a_name_that_runs_right_to_left_is_set_apart_in_a_sentence(server, screen):
    page = open_pad(screen(), Pad(server, "مريم", "Ben", target=30, rounds=[[0, 9]])).page
    assert page.get_by_role("status").inner_text() == "\u200e\u2068مريم\u2069 wins"
