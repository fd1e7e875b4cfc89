"""Games to test with: the records with known answers, and seeded play in several styles."""

import json
import random
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from skipbo import Game, Rules
from tests.reference import DECK

CASES = Path(__file__).parent / "cases"
ANSWERS = [json.loads(line) for line in (CASES / "answers.jsonl").read_text().splitlines()]

# The chance of building when it is possible. Idle players run out of cards, and so reach passes,
# sweeps and blocked rounds; eager ones complete piles and win.
EAGERNESS = (1.0, 0.9, 0.6, 0.2)
seeds = st.integers(0, 2**32)


def seeded(examples):
    """Hypothesis settings for a test that draws the same examples in every run."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def case(name):
    return json.loads((CASES / f"{name}.json").read_bytes())


def stocks(players):
    """The usual size, the largest, or a handicap."""
    largest = min(50, 120 // players)
    sizes = st.lists(st.integers(1, largest), min_size=players, max_size=players)
    return st.sampled_from([None, largest]) | sizes


@st.composite
def any_rules(draw):
    players = draw(st.integers(2, 6))
    return Rules(
        players,
        draw(stocks(players)),
        teams=players in (4, 6) and draw(st.booleans()),
        discard_wilds=draw(st.booleans()),
        open_discards=draw(st.booleans()),
    )


def pick(moves, chance, eagerness=0.9):
    plays = sorted(move for move in moves if "-b" in move)
    endings = sorted(move for move in moves if "-b" not in move)
    if plays and (not endings or chance.random() < eagerness):
        from_stock = [move for move in plays if "s-" in move]
        return chance.choice(from_stock if from_stock and eagerness == 1 else plays)
    return chance.choice(endings)


def play_on(game, seed=0, moves=100_000, eagerness=0.9):
    """Make that many moves, or fewer if the round ends."""
    chance = random.Random(seed)
    for _ in range(moves):
        if game.result:
            break
        game.play(pick(game.legal_moves(), chance, eagerness))
    return game


@st.composite
def positions(draw):
    game = Game(draw(any_rules()), draw(seeds))
    moves = draw(st.sampled_from([40, 0, 7, 120, 300]))
    return play_on(game, draw(seeds), moves, draw(st.sampled_from(EAGERNESS)))


def stacked(stocks, draws, **options):
    """Seat 0 begins. `stocks` and `draws` run top first; the other cards follow, highest first."""
    first = [card for stock in stocks for card in stock] + list(draws)
    rest = DECK[::-1]
    for card in first:
        rest.remove(card)
    rules = Rules(len(stocks), [len(stock) for stock in stocks], **options)
    return Game(rules, 0, dealer=len(stocks) - 1, deck=first + rest)


def play(game, moves):
    for move in moves.split():
        game.play(move)
    return game


def all_of(game):
    """Everything that can be asked of a game, to compare."""
    views = [game.view(seat) for seat in [None, *range(game.rules.players)]]
    return views, game.legal_moves(), game.moves, game.shuffles, game.current_seat, game.result
