import json
import socket as sockets
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tests.players import Player, answer, close_code, eventually, greedy, hear

LOOK, PING = '{"type": "look"}', '{"type": "ping"}'


def test_changes_add_up_to_the_state_through_undo_and_a_new_deal(server):
    ada = Player.create(server.url, "human", "greedy", stock=3, target=1000)
    with ada.socket() as socket:
        state = hear(socket)
        events, causes = state["view"]["events"], []
        while causes.count("deal") < 2 or "undo" not in causes:
            if state["result"]:
                answer(ada.post("/next", version=state["version"]))
            elif state["can_undo"] and "undo" not in causes:
                answer(ada.post("/undo", version=state["version"]))
            elif state["legal"]:
                ada.play(state)
            change = hear(socket)
            assert change["version"] == state["version"] + 1
            if change["cause"] == "move":
                assert change["by"] == ["person", "bot"][change["seat"]]
                assert change["view"]["events"][0]["move"] == change["move"]
                assert ("table" in change) == bool(change["result"])
            events = events[: change["events_from"]] + change["view"]["events"]
            state = change
            causes.append(change["cause"])
            if state["legal"] or state["result"]:
                assert ada.state()["view"] == state["view"] | {"events": events}
    assert ada.state(events_from=1)["view"]["events"][: len(events) - 1] == events[1:]


def test_a_spectator_is_counted_and_sees_no_hand(server):
    mover, _ = Player.pair(server.url)
    with mover.other().socket() as socket:
        assert hear(socket)["table"]["spectators"] == mover.table()["spectators"] == 1
        socket.send(json.dumps({"type": "look", "seat": mover.seat}))
        looked = hear(socket)
        mover.end_turn()
        for message in (looked, hear(socket, lambda message: message.get("move"))):
            view = message["view"]
            assert (view["seat"], view["hand"], message["legal"]) == (None, [], [])
            assert not any("cards" in event for event in view["events"])
    eventually(lambda: mover.table()["spectators"] == 0)


def test_one_device_uncovers_and_covers_each_hand(server):
    device = Player.create(server.url, "human", "local")
    with device.socket() as socket:
        covered = hear(socket)
        turn = covered["view"]["current_seat"]
        socket.send(json.dumps({"type": "look", "seat": turn}))
        shown = hear(socket)
        socket.send(LOOK)
        assert [len(m["view"]["hand"]) for m in (covered, shown, hear(socket))] == [0, 5, 0]


def test_a_refused_socket_is_told_why(server):
    ada, ben = Player.pair(server.url)
    for caller, query, code in [
        (Player(server.url, "nosuchtable"), "", 4404),
        (ada.other("guess"), "", 4401),
        (ada, f"?seat={ben.seat}", 4403),
    ]:
        with caller.socket(query) as socket:
            assert close_code(socket) == code


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    mover, other = Player.pair(server.url)
    for _ in range(50):
        answer(mover.post("/chat", text="😀" * 500))
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with (
        mover.other().socket(sock=narrow, max_queue=1, ping_interval=None) as slow,
        other.socket() as quick,
    ):
        for _ in range(150):  # 15 MB of answers, which is more than the system will buffer
            slow.send(LOOK)
            assert other.get("/record").is_success
        version = mover.end_turn()["version"]
        assert hear(quick, lambda message: message["version"] == version)["legal"]
        narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1 << 20)
        assert close_code(slow) == 1013


@pytest.mark.parametrize(
    ("frames", "code"), [(["x" * 2000], 1009), ([PING] * 700, 1008), ([PING.encode()], 1008)]
)
def test_too_much_too_often_or_not_text_closes_the_socket(server, frames, code):
    with Player.create(server.url, "human", "human").socket(max_queue=None) as socket:
        socket.socket.sendall(b"".join(map(on_the_wire, frames)))
        assert close_code(socket) == code


def on_the_wire(data):
    frame = (
        Frame(Opcode.TEXT, data.encode()) if isinstance(data, str) else Frame(Opcode.BINARY, data)
    )
    return frame.serialize(mask=True)


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


def test_bad_frames_change_nothing(server):
    mover, other = Player.pair(server.url)
    before = mover.state()
    plausible = st.fixed_dictionaries(
        {"type": st.sampled_from(["look", "ping", "move"]) | anything},
        optional={"seat": st.just(other.seat) | anything, "move": st.just(greedy(before["legal"]))},
    )
    messages = (plausible | anything).map(json.dumps) | st.text() | st.binary()
    framed = st.builds(
        lambda head, body: bytes([head, 0x80 | len(body), 0, 0, 0, 0]) + body,
        st.integers(0, 255) | st.sampled_from([0x01, 0x80, 0x81, 0x88, 0x89, 0x8A]),
        st.binary(max_size=100),
    )

    @settings(max_examples=120, derandomize=True, deadline=None)
    @given(st.lists(messages.map(on_the_wire) | framed | st.binary(), min_size=1, max_size=3))
    def send(frames):
        with mover.socket(close_timeout=0) as socket:
            hear(socket)
            socket.socket.sendall(b"".join(frames))
            with suppress(OSError):  # the server was quicker
                socket.socket.shutdown(sockets.SHUT_WR)
            assert close_code(socket) != 1011

    send()
    assert mover.state()["view"] == before["view"]
    assert "Traceback" not in server.output
