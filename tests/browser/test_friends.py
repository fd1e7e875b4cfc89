"""Inviting, joining and staying together."""

from playwright.sync_api import expect

from tests.browser.screens import HOME_NAME, LAPTOP
from tests.browser.staging import stage
from tests.players import Player, answer, eventually

MARKUP = "<img src=x onerror=alert(1)>{name}"


def invite_friends(ada, url, players=2):
    ada.visit(url).page.click("#with-friends")
    ada.page.get_by_label(str(players), exact=True).check()
    for seat in range(3, players + 1):
        ada.page.get_by_label(f"Who takes seat {seat}").select_option("human")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Get the invitation").click()
    expect(ada.page.locator("#invite")).to_be_visible()
    return ada.page.input_value("#invite-url")


def take_seat(screen, name):
    screen.page.locator("#join input").fill(name)
    screen.button("Take a seat").dblclick()


def open_people(screen):
    screen.button("Menu").click()
    screen.button("People").click()


def test_friends_join_by_link_and_by_code_over_plain_http(server, screen):
    home = f"http://{HOME_NAME}:{server.port}"
    ada = screen(LAPTOP)
    link = invite_friends(ada, home, players=4)
    assert not ada.page.evaluate("isSecureContext")
    assert link == ada.page.url
    assert ada.page.locator("#invite-qr").evaluate("qr => qr.decode().then(() => qr.naturalWidth)")
    code = ada.page.inner_text("#code")
    ada.check_access()
    ada.button("Copy").click()
    ada.page.locator("#rename input").fill("")
    ada.page.keyboard.press("Control+v")
    expect(ada.page.locator("#rename input")).to_have_value(link[:40])
    ada.page.close()  # to send the link

    ben = screen().visit(link)
    expect(ben.text("Ada invites you to play")).to_be_visible()
    ben.check_access()
    take_seat(ben, "Ben")
    cleo = screen().visit(home)
    cleo.text("Join with a code").click()
    cleo.page.keyboard.type(f" {code[:3].lower()}-{code[3:]}\n")
    take_seat(cleo, MARKUP)
    expect(ben.page.locator("#seats b")).to_have_text(["Ada", "Ben", MARKUP, "Open seat"])

    ada.open_tab()
    ada.visit(link).page.get_by_label("Give to a bot").select_option("Easy")
    for each in (ada, ben, cleo):
        expect(each.page.locator(".rivals .seat")).to_have_count(3)
    expect(ada.page.locator(".rivals .name")).to_have_text(["Ben", MARKUP, "Lynx"])
    ada.visit(home).page.click("#play")
    ada.await_turn()


def test_the_host_opens_the_server_to_the_home_network(server, screen):
    ada = screen()
    assert invite_friends(ada, server.url).startswith(server.url)
    expect(ada.page.locator("#invite-qr")).to_be_hidden()
    ada.button("Open to the home network").click()
    expect(ada.page.locator("#invite-qr")).to_be_visible()
    link = ada.page.input_value("#invite-url")
    assert link.startswith(f"http://127.0.0.2:{server.port}/t/")
    ben = screen().visit(link)
    expect(ben.button("Take a seat")).to_be_visible()
    ben.page.close()
    ada.button("Close to the home network").click()
    expect(ada.button("Open to the home network")).to_be_visible()


def test_a_private_link_moves_a_seat_once(server, screen):
    ada = screen().sit(stage(server, "human", "human")[0]).await_turn()
    hand = ada.hand()
    open_people(ada)
    ada.check_access()
    ada.button("Change device").click()
    expect(ada.page.locator("#seat-link")).to_be_visible()
    link = ada.page.input_value("#seat-url")
    tablet = screen().visit(link).await_turn()
    assert tablet.hand() == hand
    assert "#" not in tablet.page.url
    ada.headline("Ada's turn")
    assert not any(ada.hand())
    ada.excuse("403").visit(link)
    expect(ada.text("This link has been used or replaced")).to_be_visible()


def test_the_host_reissues_a_lost_seat_and_all_are_told(server, screen):
    host, _, other = stage(server, "human", "human", "human")
    ada, cleo = screen().sit(host), screen().sit(other)
    open_people(ada)
    ada.page.locator("#seats li", has_text="Ben").get_by_role("button", name="New link").click()
    ada.page.locator("#confirm").get_by_role("button", name="New link").click()
    cleo.says("The host has made a new link for Ben's seat.")
    expect(ada.page.locator("#seat-link")).to_be_visible()
    ben = screen().visit(ada.page.input_value("#seat-url"))
    expect(ben.page.locator(".own .name")).to_have_text("Ben")


def test_a_bot_stands_in_for_somebody_absent_and_hands_the_seat_back(server, screen):
    deal = {"stocks": [[3], [3]], "draw": [8] * 5, "settings": {"stand_in_seconds": 1}}
    player, absent = stage(server, "human", "human", **deal)
    ada = screen().sit(player).await_turn()
    plate = ada.page.locator(".rivals .note")
    expect(plate).to_have_text("away, bot plays")
    ada.end_turn("h8-d1")
    expect(ada.page.locator("#speech")).to_contain_text("Ben discards")
    ben = screen().sit(absent)
    expect(plate).to_have_text("")
    ada.end_turn("h8-d1")
    ben.await_turn()


def test_the_turn_timer_is_shown_and_finishes_a_silent_players_turn(server, screen):
    player, _ = stage(server, "human", "human", stocks=[[3], [3]], draw=[8] * 5)
    ada = screen().sit(player).await_turn()
    open_people(ada)
    ada.text("Hints and timers").click()
    ada.page.select_option("[name=turn_seconds]", "300")
    ada.page.locator("#settings button").click()
    ada.button("Close").click()
    expect(ada.page.get_by_role("timer")).to_contain_text("4:")
    answer(player.post("/settings", turn_seconds=1))
    expect(ada.page.locator("#speech")).to_contain_text("Ben discards")
    answer(player.post("/settings", turn_seconds=None))
    expect(ada.page.get_by_role("timer")).to_be_hidden()


def test_chat_stays_text_and_spectators_read_it_but_see_no_hand(server, screen):
    player, other = stage(server, "human", "human")
    ada, ben = screen(LAPTOP).sit(player).await_turn(), screen().sit(other)
    watcher = screen(LAPTOP).visit(ada.page.url)
    watcher.says("You are watching.")
    expect(watcher.page.locator(".hand [data-card=back]")).to_have_count(5)
    assert not any(watcher.hand())

    ada.page.get_by_label("Say something").press_sequentially("1 up\n")
    ben.says("Ada: 1 up")
    assert player.state()["view"]["building"] == [[]] * 4
    ben.button("Chat").click()
    ben.page.get_by_label("Say something").fill(MARKUP)
    ben.button("Send").dblclick()
    ben.check_access()
    watcher.page.reload()
    for each in (ada, watcher):
        lines = each.page.locator("#chat-log p")
        expect(lines).to_have_text(["Ben has joined.", "Ada: 1 up", f"Ben: {MARKUP}"])
    expect(watcher.page.get_by_label("Say something")).to_be_hidden()
    watcher.check_access()


def test_the_table_stays_when_its_host_leaves(server, screen):
    ada = screen()
    link = invite_friends(ada, server.url, players=3)
    ben = screen().visit(link)
    take_seat(ben, "Ben")
    table = Player(server.url, ada.table_id).table
    eventually(lambda: table()["seats"][1]["name"] == "Ben")
    ada.button("Leave the table").click()
    expect(ben.page.locator("#seats b")).to_have_text(["Open seat", "Ben", "Open seat"])
    expect(ben.page.get_by_label("Give to a bot")).to_have_count(2)


def test_a_guest_pastes_the_link_as_a_code_and_chooses_a_partner(server, screen):
    host = Player.create(server.url, "human", "human", "human", "greedy", teams=True)
    ben = screen().visit(server.url)
    ben.text("Join with a code").click()
    ben.page.get_by_label("The table's code").fill(f"Come along ({server.url}/t/{host.id})!")
    ben.button("Join").click()
    ben.page.locator("#join input").fill("Ben")
    ben.button("Sit here").last.click()
    expect(ben.page.locator("#seats b")).to_have_text(["Ada", "Open seat", "Ben", "Lynx"])
    expect(ben.page.locator("#seats li").first).to_contain_text("Partner")
