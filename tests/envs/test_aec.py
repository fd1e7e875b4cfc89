import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from skipbo import Game, IllegalMove, Refusal, Rules, UnreadableMove, envs
from skipbo.bots import make_bot
from skipbo.moves import MOVES

VARIANTS = [
    Rules(),
    Rules(3, (5, 9, 2), discard_wilds=False),
    Rules(4, 6, teams=True, open_discards=False),
    Rules(6, 3, target=60),
]


def positions(env, seed):
    """Play an episode with `greedy`, stopping at each agent's turn."""
    env.reset(seed=seed)
    bot = make_bot("greedy", seed)
    for agent in env.agent_iter():
        yield agent
        env.step(None if env.terminations[agent] else bot.choose(env.view(agent)).code)


def lit(one_hot):
    (where,) = np.flatnonzero(one_hot).tolist() or [None]
    return where


# PettingZoo excuses only its own games, by name, for putting the mask in the observation.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("rules", VARIANTS)
def test_passes_pettingzoos_own_checks(rules):
    api_test(envs.env(rules), num_cycles=150)
    seed_test(lambda: envs.env(rules), num_cycles=50)


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_observation_says_what_the_view_says(rules):
    env = envs.env(rules)
    for step, _ in enumerate(positions(env, 3)):
        agent = env.possible_agents[step % rules.players]
        view, seen = env.view(agent), env.observe(agent)
        assert env.observation_space(agent).contains(seen)
        assert [MOVES[code] for code in np.flatnonzero(seen["action_mask"])] == view.legal_moves()

        fields = envs.unpack(seen["observation"])
        face_up = [*view.hand, *view.completed, *sum(view.building, ())]
        for player in view.players:
            face_up += [player.stock_top, *sum(player.discards, ())]
        for card in range(13):
            assert fields["hand"][card] == view.hand.count(card)
            assert fields["completed"][card] == view.completed.count(card)
            assert fields["unseen"][card] == (12 if card else 18) - face_up.count(card)
        assert [lit(pile) for pile in fields["needs"]] == [len(pile) for pile in view.building]
        for count in ("draw_count", "passes", "shuffles"):
            assert fields[count] == getattr(view, count)
        for place, player in enumerate(fields["players"]):
            check_player(player, view, (view.seat + place) % rules.players)


def check_player(fields, view, seat):
    rules, player = view.rules, view.players[seat]
    assert fields["to_play"] == (view.result is None and seat == view.current_seat)
    assert fields["ally"] == (rules.side_of(seat) == rules.side_of(view.seat))
    points = view.totals[rules.side_of(seat)]
    assert fields["score"] == (min(100 * points // rules.target, 100) if rules.target else 0)
    assert (fields["hand_count"], fields["stock_count"]) == (player.hand_count, player.stock_count)
    assert lit(fields["stock_top"]) == player.stock_top
    for pile, cards in enumerate(player.discards):
        assert fields["discard_depth"][pile] == len(cards)
        assert [lit(card) for card in fields["discards"][pile]] == [*cards[::-1], None, None][:2]

    at_hand = [pile[-1] for pile in player.discards if pile]
    at_hand += view.hand if seat == view.seat else ()
    for pile, cards in enumerate(view.building):
        between, number = [], len(cards) + 1
        while player.stock_top not in (None, 0, number):
            between.append(number)
            number = number % 12 + 1
        lacking = max(len(set(between) - set(at_hand)) - at_hand.count(0), 0)
        expected = (len(between), lacking if lacking < 3 else None)
        found = (lit(fields["distance"][pile]), lit(fields["lacking"][pile]))
        assert found == ((None, None) if player.stock_top is None else expected)


@pytest.mark.parametrize("rules", VARIANTS)
def test_hidden_cards_make_no_difference(rules):
    env = envs.env(rules)
    for step, agent in enumerate(positions(env, 5)):
        real, seen = env.match.game, env.observe(agent)
        env.match.rounds[-1] = Game.from_view(env.view(agent), step)
        imagined = env.observe(agent)
        env.match.rounds[-1] = real
        assert all(np.array_equal(seen[part], imagined[part]) for part in seen)


def test_the_layout_changes_only_with_the_version():
    env = envs.env()
    env.reset()
    layout = envs.unpack(env.last()[0]["observation"]).dtype
    shared = [layout.fields[name][1] for name in layout.names]
    player = [offset for _, offset in layout["players"].base.fields.values()]
    assert (envs.VERSION, env.metadata["name"], layout.itemsize) == (1, "skipbo_v1", 90 + 2 * 186)
    assert shared == [0, 13, 26, 74, 87, 88, 89, 90]
    assert player == [0, 1, 2, 3, 4, 5, 18, 66, 78, 82]


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_winners_get_one_and_the_sides_sum_to_zero(rules):
    env = envs.env(rules)
    ends = {agent: env.last() for agent in positions(env, 1) if env.terminations[agent]}
    assert env.match.over
    for seat, agent in enumerate(env.possible_agents):
        won = rules.side_of(seat) == env.match.winner
        assert ends[agent][1] == (1 if won else -1 / (rules.sides - 1))
        assert ends[agent][4] == {"won": won}


def test_stock_rewards_add_up_to_the_lead():
    env = envs.env(reward="stock")
    earned = sum(env.last()[1] for agent in positions(env, 2) if agent == "player_0")
    mine, theirs = (player.stock_count for player in env.view("player_0").players)
    assert earned == theirs - mine != 0


def test_a_bad_action_is_refused_and_changes_nothing():
    env = envs.env()
    with pytest.raises(Refusal, match="reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.view(env.agent_selection)
    with pytest.raises(IllegalMove, match="empty hand"):
        env.step(144)
    for action in (-1, 145, 1.0, None, "pass"):
        with pytest.raises(UnreadableMove, match="0 to 144"):
            env.step(action)
    assert env.view(env.agent_selection) == before


@pytest.mark.parametrize(
    "options", [{"players": 7}, {"player": 2}, {"reward": "x"}, {"render_mode": "x"}, {"rules": 3}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(Refusal):
        envs.env(**options)


def test_a_seed_fixes_the_later_episodes_too():
    def decks(seed):
        env = envs.env()
        return [env.reset(seed=first) or env.match.game.deck for first in (seed, None, None)]

    assert decks(1) == decks(1)
    assert len({*decks(1), *decks(2)}) == 6


def test_a_copy_plays_on_by_itself():
    env = envs.env()
    env.reset(seed=1)
    before = env.render()
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        twin.step(random.Random(1).choice(np.flatnonzero(twin.last()[0]["action_mask"])))
        assert twin.render() != before == env.render()


def test_rendering_shows_only_the_movers_hand(capsys):
    env = envs.env(players=3, render_mode="human")
    env.reset(seed=1)
    text = capsys.readouterr().out
    hand = " ".join(str(card or "W") for card in env.view(env.agent_selection).hand)
    assert f"> {env.agent_selection}" in text
    assert f"hand [{hand}]" in text
    assert text.count("hand [") == 1


def test_a_missing_extra_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import skipbo.envs"
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert '".[envs]"' in failed.stderr.splitlines()[-1]
