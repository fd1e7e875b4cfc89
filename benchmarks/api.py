"""The Python API on one core: a loop of `legal_moves()` and `play()`, and each call alone."""

import random
import time
import timeit
from collections.abc import Callable

from skipbo import Game, Rules, View
from skipbo.bots import make_bot

STOCK_PLAYS = frozenset(f"s-b{pile}" for pile in "1234")


def play_greedily(game: Game, dice: random.Random, until: int = -1) -> None:
    while game.result is None and until:
        legal = game.legal_moves()
        for move in legal:
            if move in STOCK_PLAYS:
                break
        else:
            move = dice.choice(legal) if legal[0].ends_turn else legal[0]
        game.play(move)
        until -= 1


def play_by_views(game: Game, _: random.Random) -> None:
    bot = make_bot("greedy", 1)
    while game.result is None:
        game.play(bot.choose(game.view(game.current_seat)))


def moves_a_second(
    player: Callable[[Game, random.Random], None], rules: Rules, games: int
) -> float:
    dice = random.Random(1)
    player(Game(rules, 0), dice)
    moves, began = 0, time.process_time()
    for seed in range(games):
        player(game := Game(rules, seed), dice)
        moves += game.move_count
    return moves / (time.process_time() - began)


def microseconds(call: Callable[[], object]) -> float:
    call()
    return min(timeit.repeat(call, timer=time.process_time, number=1000, repeat=3)) * 1000


def calls(rules: Rules) -> dict[str, float]:
    """Each call's cost, 150 moves into a round."""
    game = Game(rules, 1)
    play_greedily(game, random.Random(1), until=150)
    view = game.view(seat := game.current_seat)
    data = view.to_json()
    return {
        "Game(rules)": microseconds(lambda: Game(rules)),
        "Game(rules, seed)": microseconds(lambda: Game(rules, 1)),
        "game.legal_moves()": microseconds(game.legal_moves),
        "game.view(seat)": microseconds(lambda: game.view(seat)),
        "game.copy()": microseconds(game.copy),
        "Game.from_view()": microseconds(lambda: Game.from_view(view, 1)),
        "view.legal_moves()": microseconds(view.legal_moves),
        "view.to_json()": microseconds(view.to_json),
        "View.from_json()": microseconds(lambda: View.from_json(data)),
    }


def main() -> None:
    tables = {"2 players": Rules(), "6, hidden": Rules(6, open_discards=False)}
    print(f"{'':<40}", *(f"{name:>10}" for name in tables))
    for name, player, games in (
        ("legal_moves() and play()", play_greedily, 500),
        ("view(), a bot's choose(), play()", play_by_views, 40),
    ):
        rates = [moves_a_second(player, rules, games) for rules in tables.values()]
        print(f"{name:<40}", *(f"{rate:10,.0f}" for rate in rates), " moves/s")
    costs = [calls(rules) for rules in tables.values()]
    for name in costs[0]:
        print(f"{name:<40}", *(f"{cost[name]:10.1f}" for cost in costs), " us")


if __name__ == "__main__":
    main()
