"""Everything is on one screen, late in a game, at every size."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE
from tests.browser.staging import only_discards, stage

SIZES = [PHONE, (320, 568), (844, 340), (667, 375), (768, 1024), (1024, 768), LAPTOP, (1920, 1080)]
LONG_NAMES = [f"{first}aximiliane von Wolkenstein-Rodenegg III" for first in "MWÄMWÖ"]
SMALLEST_OWN, SMALLEST_OTHER = 40, 28

_FAULTS = """([smallestOwn, smallestOther]) => {
    const faults = [];
    const shown = selector => [...document.querySelectorAll(selector)]
        .filter(e => e.checkVisibility()).map(e => [e, e.getBoundingClientRect()]);
    const name = e => e.ariaLabel || e.id || e.className;
    const parts = shown('.pile, .held, .name, .note, .bar > *, .headline, #detail, .aside > *')
        .filter(([, box]) => box.width > 1);
    for (const [index, [one, a]] of parts.entries()) {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5)
            faults.push(`${name(one)} is off the screen`);
        for (const [other, b] of parts.slice(index + 1))
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
                faults.push(`${name(one)} overlaps ${name(other)}`);
    }
    for (const [card, box] of shown('.discard .card'))
        if (box.bottom > card.closest('.seat').getBoundingClientRect().bottom)
            faults.push(`${name(card.parentElement)} hangs off its mat`);
    for (const [pile, box] of shown('button.pile'))
        if (box.width < (pile.closest('.rivals') ? smallestOther : smallestOwn))
            faults.push(`${name(pile)} is ${box.width} wide`);
    for (const e of [document.documentElement, document.querySelector('.stage')])
        if (e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)
            faults.push('scrolls');
    return faults;
}"""
_PLACES = "all => all.map(pile => JSON.stringify(pile.getBoundingClientRect()))"


def faults(screen):
    return screen.page.evaluate(_FAULTS, [SMALLEST_OWN, SMALLEST_OTHER])


def late_game(server, players):
    """Each player has a discard pile 20 deep, and a long name."""
    deep = only_discards(21, lambda seat, turn: 1 + (seat + turn // 20) % 4)
    stock = [10, *[1] * (players - 1)]
    seats = ["human"] * players
    return stage(server, *seats, names=LONG_NAMES, stock=stock, teams=players > 3, moves=deep)


@pytest.mark.parametrize(("players", "locale"), [(2, "en"), (3, "de"), (4, "en"), (6, "de")])
def test_the_table_fits(server, screen, players, locale):
    ada = screen(locale=locale).sit(late_game(server, players)[0]).await_turn()
    for size in SIZES:
        ada.resize(*size)
        assert faults(ada) == [], size


def test_a_deep_pile_shows_its_top_cards_and_opens_to_show_all(server, screen):
    ada = screen().sit(late_game(server, 6)[0]).await_turn()
    expect(ada.pile("d1").locator(".card")).to_have_count(3)
    expect(ada.pile("d1").locator(".place")).to_have_attribute("data-print", "+17")
    ada.page.locator(".rivals .discard[data-count='20']").first.click()
    expect(ada.page.locator("dialog[open] .card")).to_have_count(21)
    ada.check_access()


@pytest.mark.parametrize("size", [PHONE, (844, 340), LAPTOP])
def test_the_chat_and_its_keyboard_move_and_cover_no_card(server, screen, size):
    player, ben, *_ = late_game(server, 6)
    for _ in range(8):
        ben.post("/chat", text="a long story " * 30)
    ada = screen(size).sit(player).await_turn()
    piles = ada.page.locator(".pile")
    before = piles.evaluate_all(_PLACES)
    ada.button("Chat").click()
    expect(ada.page.get_by_role("textbox", name="Say something")).to_be_focused()
    assert faults(ada) == []
    ada.resize(size[0], size[1] // 2)  # as some phones do for their keyboard
    assert piles.evaluate_all(_PLACES) == before


def test_the_names_on_a_team_matchs_score_are_not_broken_up(server, screen):
    deal = {"stocks": [[1], [9], [2], [9]], "draw": [5] * 5, "moves": ["s-b1", "ps-b1"]}
    ada, *_ = stage(server, "human", *["greedy"] * 3, teams=True, target=500, **deal)
    phone = screen((360, 640), locale="de").sit(ada)
    names = phone.page.locator("#score bdi")
    expect(names).to_have_text(["Ada und Otter", "Fuchs und Luchs"])
    lines = "name => name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight)"
    assert round(names.last.evaluate(lines)) <= 2
