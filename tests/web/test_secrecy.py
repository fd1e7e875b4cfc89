"""Two tables differ only in cards that one seat cannot see. All that it is sent must be alike."""

import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from skipbo import Game, Rules
from skipbo.tables.credentials import new_device_key, new_table_id
from tests.players import Player, answer, greedy, hear

MOVES = 45


def hidden_places(game):
    """Where in the deck those cards began that seat 0 has still not seen."""
    view, places, top = game.view(0), [], 0
    for size, player in zip(game.rules.stock, view.players, strict=True):
        places += range(top + size - player.stock_count + 1, top + size)
        top += size
    drawn = {seat: [] for seat in range(game.rules.players)}
    for event in view.events:
        if event.type == "draw":
            drawn[event.seat] += range(top, top := top + event.count)
    for seat in range(1, game.rules.players):
        hand = game.view(seat).hand
        for card in set(hand):
            places += [at for at in drawn[seat] if game.deck[at] == card][-hand.count(card) :]
    return [*places, *range(top, len(game.deck))]


def dealt(server, people, deck):
    """The same people at a copy of their table, with this deck."""
    old, new = people[0].id, new_table_id()
    with closing(sqlite3.connect(server.database, timeout=30)) as db, db:
        copy = "INSERT INTO tables SELECT ?, NULL, NULL, over, summary FROM tables WHERE id = ?"
        db.execute(copy, [new, old])
        log = db.execute("SELECT * FROM entries WHERE table_id = ?", [old]).fetchall()
        for _, seq, version, kind, data, *rest in log:
            if kind == "deal":
                data = json.dumps(json.loads(data) | {"deck": deck, "dealer": 0})
            row = [new, seq, version, kind, data, *rest]
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    return [Player(server.url, new, person.token, person.seat) for person in people]


def all_that_is_sent(people, moves):
    me, spectator, sent = people[0], people[0].other(), []

    def pry(version):
        for caller in (me, spectator):
            for path in ("", "?seat=1", "?events_from=3", "/record", "/record?game=1"):
                sent.append(caller.send("GET", path).text)
        for card in ("W", *range(1, 13)):
            for seat in (0, 1):
                guess = f"/moves?seat={seat}"
                if f"h{card}-b4" not in me.state()["legal"]:
                    sent.append(me.post(guess, version=version, move=f"h{card}-b4").text)

    for person in people:
        state = person.state()
    with me.socket(max_queue=None) as mine, spectator.socket(max_queue=None) as theirs:
        hear(mine), hear(theirs)
        for number, move in enumerate(moves):
            mover = people[state["view"]["current_seat"]]
            states = [state := mover.play(state, move)]
            if state["can_undo"]:
                states.append(answer(mover.post("/undo", version=state["version"])))
                states.append(state := mover.play(states[-1], move))
            sent += [json.dumps(own) for own in states if mover is me]
            if number % 22 == 0:
                pry(state["version"])
        # An abandoned round stays secret too.
        for person in people[1:]:
            state = answer(person.post("/resign"))
        pry(state["version"])
        for socket in (mine, theirs):
            while (message := hear(socket))["version"] < state["version"]:
                sent += [json.dumps(message)] if message.get("cause") != "table" else []
            sent.append(json.dumps(message))
    # Leave out the table's id, the time and who is present.
    return [re.sub(rf'{me.id}|"(at|present|spectators)": ?[\w.]+', "", text) for text in sent]


@pytest.mark.parametrize(
    "rules", [Rules(2, stock=20), Rules(4, stock=20, teams=True, open_discards=False)]
)
def test_rearranging_hidden_cards_changes_nothing_that_is_sent(server, rules):
    game = Game(rules, seed=3, dealer=0)
    while game.move_count < MOVES or game.current_seat:  # stop where no bot will play on
        game.play(greedy(game.legal_moves()))
    assert not game.shuffles and not game.result
    places, other = hidden_places(game), list(game.deck)
    for to, source in zip(places, random.Random(1).sample(places, len(places)), strict=True):
        other[to] = game.deck[source]

    seats = ["human"] * rules.players
    host = Player.create(server.url, *seats, device=new_device_key(), **rules.to_json())
    people = [host, *(host.invite() for _ in seats[1:])]
    tables = [dealt(server, people, deck) for deck in (game.deck, other)]
    first, second = (all_that_is_sent(table, game.moves) for table in tables)
    assert first == second
    assert any('"cause": "undo"' in text for text in first)
    assert tables[0][1].state()["view"]["hand"] != tables[1][1].state()["view"]["hand"]
