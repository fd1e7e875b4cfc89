"""What players may do in a game. Each action gives the table after it, or a refusal."""

from typing import TYPE_CHECKING

from ..errors import N_, IllegalMove, Refusal
from .refusals import Forbidden, Outdated
from .table import Json, Table

if TYPE_CHECKING:
    from ..game import Game


def check_version(table: Table, version: int) -> None:
    if version != table.version:
        raise Outdated("stale", N_("the game has moved on"), version=table.version)


def deal(table: Table) -> Table:
    """The next round of a match, or else the first of a new game."""
    from ..game import Game  # loads Numba

    data: Json
    if table.game and table.status == "round_over":
        dealer = (table.game.dealer + 1) % table.rules.players
        game = Game(table.rules, dealer=dealer, totals=table.totals)
        data = {"game": table.game_number, "round": table.round_number + 1}
    else:
        game = Game(table.rules)
        data = {"game": table.game_number + 1, "round": 1, "dealer_draw": game.dealer_draw}
    return table.then("deal", data | {"dealer": game.dealer, "deck": game.deck}, game)


def next_round(table: Table) -> Table:
    _check_begun(table)
    if table.status == "playing":
        raise IllegalMove("round_not_over", N_("this round is not over yet"))
    if table.status == "over":
        raise IllegalMove("match_over", N_("the match is over"))
    return deal(table)


def rematch(table: Table) -> Table:
    if table.status != "over":
        raise IllegalMove("game_not_over", N_("this game is not over yet"))
    return deal(table)


def move(table: Table, seats: list[int], text: str) -> Table:
    game = _own_turn(table, seats).copy()
    game.play(text)
    return moved(table, game, "person")


def moved(table: Table, game: Game, by: str) -> Table:
    """Note the one move that has led from `table.game` to `game`."""
    last = game.move_count - 1
    data: Json = {"seat": table.turn, "move": game.events_of(last)[0].move, "by": by}
    if shuffle := game.shuffle_of(last):
        data["shuffle"] = shuffle
    if game.result is None:
        return table.then("move", data, game)

    from ..result import match_winner  # loads Numba

    rules, players = table.rules, game.view(None).players
    left = [sum(players[n].stock_count for n in rules.seats_of(s)) for s in range(rules.sides)]
    data["score"] = game.result.to_json() | {"dealer": game.dealer, "cards_left": left}
    data["totals"] = game.totals
    if rules.target is None:
        data["winner"] = game.result.winner
    elif (winner := match_winner(game.totals, rules.target)) is not None:
        data["winner"] = winner
    return table.then("finish", data, game)


def undo(table: Table, seats: list[int]) -> Table:
    game = _own_turn(table, seats)
    if not table.earlier:
        game.copy().undo()  # says why not
    return table.then("undo", {"seat": table.turn})


def resign(table: Table, seat: int) -> Table:
    _check_begun(table)
    if table.status == "over" or table.seats[seat].resigned:
        raise IllegalMove("already_over", N_("your game is already over"))
    data: Json = {"seat": seat, "notice": "resigned", "seats": [(seat, {"resigned": True})]}
    rules = table.rules
    sides_with_people = {
        rules.side_of(other)
        for other in table.seats_of_kind("person")
        if other != seat and not table.seats[other].resigned
    }
    if rules.sides == 2 and rules.side_of(seat) not in sides_with_people:
        data["winner"] = 1 - rules.side_of(seat)
    elif not sides_with_people:
        data["winner"] = None
    return table.then("resign", data)


def say(table: Table, seat: int, text: str) -> Table:
    if not text:
        raise Refusal("empty_line", N_("there is nothing to send"))
    return table.then("chat", {"seat": seat, "text": text})


def _check_begun(table: Table) -> None:
    if table.status == "waiting":
        raise IllegalMove("not_begun", N_("play begins when every seat is taken"))


def _own_turn(table: Table, seats: list[int]) -> Game:
    _check_begun(table)
    if table.game is None or table.turn is None:
        raise IllegalMove("round_over", N_("the round is over"))
    if table.turn not in seats or table.seats[table.turn].resigned:
        raise Forbidden("not_your_turn", N_("it is not your turn"))
    return table.game
