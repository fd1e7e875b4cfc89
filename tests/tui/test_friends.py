import pytest

from skipbo import Refusal
from skipbo.tables.credentials import new_device_key
from skipbo.tui.client import Invitation, _tamed
from tests.players import Player, answer
from tests.servers import Server
from tests.tui.terminal import in_loop, new_table, seated, terminal


def link_of(host):
    return answer(host.get("/invite"))["url"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("http://127.0.0.1:7529/t/abc", ("http://127.0.0.1:7529", "abc", None)),
        (" <127.0.0.1:7529/t/abc/>. ", ("http://127.0.0.1:7529", "abc", None)),
        ("HTTPS://Localhost/t/abc?from=chat#seat=X-y", ("https://localhost", "abc", "X-y")),
        ("„http://localhost/t/abc#seat=f0“!", ("http://localhost", "abc", "f0")),
        ("http://[::1]:80/t/abc", ("http://[::1]:80", "abc", None)),
    ],
)
def test_a_link_is_read_as_it_is_pasted(text, expected):
    assert Invitation.read(text) == expected


@pytest.mark.parametrize("text", ["", "abc", "ftp://localhost/t/abc", "localhost:99999/t/abc"])
def test_anything_else_is_not_a_link(text):
    with pytest.raises(Refusal, match="is not an invitation"):
        Invitation.read(text)


@in_loop
async def test_a_guest_joins_and_plays_through_a_restart(tmp_path):
    with Server(tmp_path / "db") as server:
        host = Player.create(server.url, "human", "human", settings={"hints": False})
        async with terminal(server.url, key := new_device_key(), link_of(host)) as screen:
            await screen.shows("Your name")
            await screen.type("Ben")
            await screen.shows("Ben has joined.")
            if host.state()["legal"]:
                host.end_turn()
            await screen.shows("Your turn")
            assert "Hint" not in screen.text
            await screen.play(screen.scene.legal[-1])
            await screen.shows("Ada is playing")

            server.kill()
            await screen.shows("No connection")
            server.start()
            host.end_turn()
            await screen.shows("Your turn")
            await screen.play(screen.scene.legal[-1])
            assert screen.scene.events == host.other(key).state()["view"]["events"]

        async with terminal(server.url, key, link_of(host)) as screen:
            await screen.shows("Ada is playing")
            assert screen.scene.yours == [1]


@in_loop
async def test_a_latecomer_watches_and_sees_no_hand(server):
    mover, _ = Player.pair(server.url)
    async with terminal(server.url, link=link_of(mover)) as screen:
        await screen.shows("1 watching", "is playing")
        await screen.press("a", "q", "space", "u", "h", "c", "x")
        version = mover.end_turn()["version"]
        await screen.until(lambda: screen.scene.version == version)
        await screen.shows("░░░░")
        assert screen.app.screen is screen.app.table
        assert screen.scene.hand == {}


@in_loop
async def test_names_and_chat_stay_text(server):
    name, line = "[b]B[/] {0} \\", "[@click=app.quit]:smile:"
    host = new_table(server.url, "human", "human", name="[/red]{name}")
    guest = host.invite(name)
    async with seated(host, size=(120, 30)) as screen:
        answer(guest.post("/chat", text=line))
        await screen.shows(f"{name}: ", line, "[/red]{name}")
        for key in "pvim":
            await screen.press(key)
            await screen.until(lambda: screen.app.screen is not screen.app.table)
            await screen.until(lambda: name in screen.drawn(screen.app.screen.query_one(".dialog")))
            await screen.press("escape")

        await screen.press("c")
        await screen.shows("[ Send ]")
        screen.app.focused.value = "x" * 501
        await screen.press("enter")
        await screen.shows("longer than 500")
        await screen.press("end", "backspace", "enter")
        await screen.until(lambda: screen.app.screen is screen.app.table)
        assert guest.table()["chat"][-1]["text"] == "x" * 500


def test_no_server_can_send_the_terminal_a_control_code():
    sent = {"seats": [{"name": "\x1b]0;a\x07\x9b2J\u202eZoë 👩‍👧", "side": 1}]}
    assert _tamed(sent) == {"seats": [{"name": " ]0;a  2J Zoë 👩‍👧", "side": 1}]}


@in_loop
async def test_a_host_invites_a_friend_and_gives_the_last_seat_to_a_bot(server):
    host = new_table(server.url, "human", "human", "human")
    async with terminal(server.url, host.token) as screen:
        await screen.shows(link_of(host), host.table()["code"], "3  Open seat")
        await screen.click("[ Copy ]")
        await screen.until(lambda: screen.app.clipboard == link_of(host))
        await screen.click("[ QR code ]")
        await screen.shows("█▀▀▀▀▀▀▀█")
        await screen.press("escape")
        host.invite()
        await screen.shows("2  Ben")
        await screen.click("[ Give it to: ]")
        await screen.until(lambda: screen.app.screen is screen.app.table)
        await screen.shows("Ben", "Otter Medium", "Discards")


@in_loop
async def test_a_private_link_moves_a_seat_to_another_terminal(server):
    player = new_table(server.url, "human", "random")
    player.await_turn()
    async with seated(player) as screen:
        await screen.press("i")
        await screen.shows(link_of(player))
        await screen.click("[ Rename ]")
        await screen.shows("Your name")
        await screen.type("Eve")
        await screen.shows("1  Eve")
        await screen.click("[ Move to another device ]")
        await screen.shows("Whoever opens this gets the seat")
        await screen.click("[ Copy ]")
        await screen.until(lambda: "#seat=" in screen.app.clipboard)
        link = screen.app.clipboard
        hand = screen.scene.hand
    key = new_device_key()
    for _ in ("the first time", "and again from the shell's history"):
        async with terminal(server.url, key, link) as screen:
            await screen.shows("Your turn", "Eve")
            assert screen.scene.hand == hand


@in_loop
async def test_a_table_that_is_erased_says_so(server):
    player = new_table(server.url, "human", "random")
    async with seated(player) as screen:
        player.send("DELETE")
        await screen.shows("This table is no longer there.")
        await screen.press("a", "space", "enter", "p", "v", "i", "c", "x", "h", "u", "up")
        await screen.shows("This table is no longer there.", "n New")
        await screen.press("n")
        await screen.click("[ Deal ]")
        await screen.shows("Your turn")
