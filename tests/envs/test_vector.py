import copy
import re
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from skipbo import Game, IllegalMove, Refusal, Rules, UnreadableMove, envs
from skipbo.bots import LEVELS
from skipbo.envs import VectorEnv


def steps(env, count, seed=1):
    """Play a stock card if one fits, else the first legal move, and yield each step's answer."""
    seen, _ = env.reset(seed=seed)
    liking = np.where(np.arange(145) // 4 == 13, 2, 1)
    for _ in range(count):
        answer = env.step((seen["action_mask"] * liking).argmax(axis=1))
        seen = answer[0]
        yield answer


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(4, 5, teams=True, open_discards=False), Rules(6, 2, target=80)]
)
def test_it_observes_as_the_aec_environment_does(rules):
    env, single = VectorEnv(2, rules=rules), envs.env(rules)
    single.reset()
    for seen, _, ended, *_ in steps(env, 200):
        assert env.observation_space.contains(seen)
        if not ended[1]:
            single.match.rounds[-1] = Game.from_view(env.view(1), 1)
            single._totals[:] = env.view(1).totals
            expected = single.observe("player_0")
            assert np.array_equal(seen["observation"][1], expected["observation"])
            if env.view(1).current_seat == 0:
                assert np.array_equal(seen["action_mask"][1], expected["action_mask"])


def test_a_seed_fixes_each_game_whatever_their_number():
    def last(games, seed):
        return list(steps(VectorEnv(games, stock=3), 100, seed))[-1][0]["observation"]

    assert np.array_equal(last(3, 1), last(8, 1)[:3])
    assert len({row.tobytes() for row in [*last(8, 1), *last(8, 2)]}) == 16


def test_resetting_with_a_seed_forgets_the_past():
    env = VectorEnv(4, "easy", stock=3)
    assert data_equivalence(list(steps(env, 30)), list(steps(env, 30)), exact=True)


def test_later_steps_leave_earlier_answers_alone():
    pairs = [(answer, copy.deepcopy(answer)) for answer in steps(VectorEnv(16, stock=2), 40)]
    assert all(data_equivalence(kept, copied, exact=True) for kept, copied in pairs)


def test_an_illegal_action_names_its_game_and_changes_none():
    env, twin = VectorEnv(4), VectorEnv(4)
    twin.reset(seed=1)
    legal = env.reset(seed=1)[0]["action_mask"].argmax(axis=1)
    with pytest.raises(IllegalMove, match=r"game 3: action 144 \(pass\) .* empty hand"):
        env.step([*legal[:3], 144])
    for wrong in (-1, 145, 256 + legal[3], 2**40):
        with pytest.raises(UnreadableMove, match="game 3: an action is 0 to 144"):
            env.step([*legal[:3], wrong])
    for actions in (legal[:3], legal.astype(float), legal[:, None], None):
        with pytest.raises(UnreadableMove, match="4 whole numbers"):
            env.step(actions)
    assert data_equivalence(env.step(legal), twin.step(legal.astype(np.uint8)), exact=True)


def test_an_ended_game_ignores_its_next_action_and_starts_again():
    env = VectorEnv(1, stock=5)
    seen, reward, _, truncated, info = next(step for step in steps(env, 500) if step[2][0])
    left = envs.unpack(seen["observation"])["players"]["stock_count"][0]
    assert reward[0] == (1 if left[0] == 0 else -1)
    assert (info["won"][0], info["_won"][0], truncated[0]) == (left[0] == 0, True, False)
    assert np.flatnonzero(seen["action_mask"]).tolist() == [144]

    seen, reward, ended, _, _ = env.step([-7])
    assert (reward[0], ended[0]) == (0, False)
    assert envs.unpack(seen["observation"])["players"]["stock_count"][0, 0] == 5


def test_restarting_in_the_same_step_keeps_the_last_observation():
    env = VectorEnv(8, stock=4, autoreset_mode=AutoresetMode.SAME_STEP)
    episodes = 0
    for seen, reward, ended, _, info in steps(env, 100):
        assert ("final_obs" in info) == ended.any()
        for game in np.flatnonzero(ended):
            left = envs.unpack(info["final_obs"][game]["observation"])["players"]["stock_count"]
            assert left.min() == 0
            assert info["final_info"]["won"][game] == (left[0] == 0) == (reward[game] == 1)
            assert envs.unpack(seen["observation"][game])["players"]["stock_count"][0] == 4
            episodes += 1
    assert episodes > 8


def test_stock_rewards_add_up_to_the_lead():
    env = RecordEpisodeStatistics(VectorEnv(16, players=3, stock=4, reward="stock"))
    leads = []
    for seen, _, ended, _, info in steps(env, 100):
        left = envs.unpack(seen["observation"])["players"]["stock_count"][ended].astype(int)
        if ended.any():
            leads += (lead := left[:, 1:].mean(axis=1) - left[:, 0]).tolist()
            assert info["episode"]["r"][ended] == pytest.approx(lead)
    assert min(leads) < 0 < max(leads)


def test_a_game_lost_before_the_learners_first_move_still_counts():
    env = VectorEnv(200, stock=(30, 1))
    seen, _ = env.reset(seed=1)
    lost = envs.unpack(seen["observation"])["players"]["stock_count"][:, 1] == 0
    actions = seen["action_mask"].argmax(axis=1)
    with pytest.raises(IllegalMove, match="the round is over"):
        env.step(np.where(lost, 0, actions))
    _, rewards, ended, _, _ = env.step(actions)
    assert lost.any()
    assert ended[lost].all()
    assert (rewards[lost] == -1).all()


def test_a_match_ends_only_at_its_target():
    scores = [
        (*envs.unpack(seen["observation"])["players"]["score"][game], rewards[game])
        for seen, rewards, ended, *_ in steps(VectorEnv(8, stock=2, target=100), 300)
        for game in np.flatnonzero(ended)
    ]
    assert len(scores) > 8
    for mine, theirs, reward in scores:
        assert (mine == 100, theirs == 100) == (reward == 1, reward == -1)


@pytest.mark.parametrize("opponent", ["random", *LEVELS, ["easy", "greedy"]])
def test_any_bot_can_be_the_opponent(opponent):
    env = VectorEnv(1, opponent, players=3, stock=(1, 3, 3))
    assert any(ended[0] for _, _, ended, *_ in steps(env, 300))


def test_random_opponents_lose_more_than_greedy_ones():
    def earned(opponent):
        return sum(rewards.sum() for _, rewards, *_ in steps(VectorEnv(64, opponent, stock=5), 200))

    assert earned("random") > earned("greedy") + 100


@pytest.mark.parametrize(
    "make",
    [
        lambda: VectorEnv(0),
        lambda: VectorEnv(10**9),
        lambda: VectorEnv(1, "genius"),
        lambda: VectorEnv(1, ["easy", "easy"]),
        lambda: VectorEnv(1, autoreset_mode=AutoresetMode.DISABLED),
        lambda: VectorEnv(1).step([0]),
        lambda: VectorEnv(1).reset(options={"reset_mask": np.ones(1, bool)}),
    ],
)
def test_misuse_is_refused(make):
    with pytest.raises(Refusal):
        make()


def test_each_game_is_rendered():
    env = VectorEnv(3, render_mode="ansi")
    env.reset(seed=1)
    assert len(set(env.render())) == 3
    assert all("> player_0" in text for text in env.render())


def test_the_manuals_examples_run(capsys):
    page = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert "player_2" in capsys.readouterr().out
    assert names["rewards"].shape == (1024,)
