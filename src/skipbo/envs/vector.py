"""The Gymnasium environment: one learner in many games, stepped in one compiled call."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, override

import numpy as np
from gymnasium import spaces, vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from ..bots.mind import needs_brain, new_brain, new_mind
from ..bots.names import BOT_NAMES
from ..errors import N_, IllegalMove, Refusal, UnreadableMove, brief
from ..kernel.calls import look
from ..kernel.layout import MOVE_COUNT, PASS, Array
from ..kernel.sheet import SHEET_SIZE
from ..moves import MOVES
from ..observation import round_for, table_for, view_of
from ..reasons import why_illegal
from ..rules import Rules, is_whole
from ..view import View
from .batch import ALL_LEGAL, EPISODE, LEARNER, SETUP, TOLD, UNDER_WAY, step_all
from .fields import VERSION, Observation, observation_space, size_for
from .settings import REWARDS, Reward, one_of, rules_from
from .text import text_of

MOST_GAMES = 1 << 20
_AUTORESETS = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


class _Answer(NamedTuple):
    rows: Array
    masks: Array
    rewards: Array
    ended: Array
    won: Array

    def observation(self, at: int | slice = slice(None)) -> Observation:
        return {"observation": self.rows[at], "action_mask": self.masks[at]}


class VectorEnv(vector.VectorEnv[Observation, Array, Array]):
    """The learner has seat 0. `opponent` names the bot in all other seats, or one for each.

    `options` are those of `Rules`. An illegal action raises `IllegalMove` and changes no game.
    """

    def __init__(
        self,
        num_envs: int,
        opponent: str | Sequence[str] = "greedy",
        rules: Rules | None = None,
        *,
        reward: Reward = "win",
        autoreset_mode: AutoresetMode = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = num_envs = operator.index(num_envs)
        if not is_whole(num_envs, 1, MOST_GAMES):
            message = N_("num_envs must be 1 to {most}, not {count}")
            raise Refusal("num_envs", message, most=MOST_GAMES, count=num_envs)
        self.rules = rules = rules_from(rules, options)
        self.render_mode = one_of("render_mode", render_mode, (None, "ansi"))
        self.metadata = {
            "name": f"skipbo_v{VERSION}",
            "render_modes": ["ansi"],
            "autoreset_mode": one_of("autoreset_mode", AutoresetMode(autoreset_mode), _AUTORESETS),
        }
        self.single_observation_space = observation_space(rules)
        self.single_action_space = spaces.Discrete(MOVE_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._setup = np.zeros(1, SETUP)
        self._setup["target"] = rules.target or 0
        self._setup["pay_stock"] = one_of("reward", reward, REWARDS) == "stock"
        self._setup["stocks"][0, : rules.players] = rules.stock
        self._minds = np.tile(_minds_for(opponent, rules), (num_envs, 1))
        self._brain = new_brain() if needs_brain(self._minds) else None
        self._episodes = np.zeros(num_envs, EPISODE)
        self._episodes["round"] = round_for(rules)
        self._legal = np.zeros((num_envs, 3), np.int64)
        self._all = np.arange(num_envs)
        self._started = False

    @override
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise Refusal("reset_options", N_("reset() takes no options; it restarts every game"))
        super().reset(seed=None if seed is None else operator.index(seed))
        dice = self.np_random.integers(2**64, size=(self.num_envs, 1), dtype=np.uint64)
        self._episodes["round"]["secrets"]["dice"] = dice
        self._episodes["stage"], self._legal[:], self._started = TOLD, 0, True
        answer = self._blank()
        self._run(self._all, self._all, answer)
        return answer.observation(), {}

    @override
    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        if not self._started:
            raise Refusal("not_reset", N_("call reset() first"))
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            message = N_("the actions must be {count} whole numbers, not {kind} of shape {shape}")
            kind, shape = actions.dtype.name, actions.shape
            raise UnreadableMove("actions", message, count=self.num_envs, kind=kind, shape=shape)
        answer = self._blank()
        self._run(self._all, actions.astype(np.int64), answer)
        info: dict[str, Any] = {"won": answer.won, "_won": answer.ended.copy()}
        if self.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP:
            info = self._restart_ended(answer, info)
        truncated = np.zeros(self.num_envs, bool)
        return answer.observation(), answer.rewards, answer.ended, truncated, info

    def _blank(self) -> _Answer:
        """New arrays for each step, so that a learner may keep them."""
        count, size = self.num_envs, size_for(self.rules)
        block = np.empty(count * (size + MOVE_COUNT), np.uint8)
        rows = block[: count * size].reshape(count, size)
        masks = block[count * size :].view(np.int8).reshape(count, MOVE_COUNT)
        return _Answer(rows, masks, np.empty(count), np.empty(count, bool), np.empty(count, bool))

    def _run(self, which: Array, actions: Array, answer: _Answer) -> None:
        games = self._episodes, self._setup, self._minds, self._brain, self._legal
        at = step_all(*games, which, actions, *answer)
        if at != ALL_LEGAL:
            raise self._why_refused(at, int(actions[at]))

    def _restart_ended(self, answer: _Answer, info: dict[str, Any]) -> dict[str, Any]:
        which = np.flatnonzero(answer.ended)
        if not which.size:
            return {}
        final = np.full(self.num_envs, None)
        for at in which.tolist():
            final[at] = {name: part.copy() for name, part in answer.observation(at).items()}
        self._run(which, self._all, self._blank()._replace(rows=answer.rows, masks=answer.masks))
        ended = info["_won"]
        return {"final_obs": final, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def _why_refused(self, at: int, action: int) -> Refusal:
        if not 0 <= action <= PASS:
            message = N_("game {game}: an action is 0 to {last}, not {action}")
            return UnreadableMove("action", message, game=at, last=PASS, action=brief(action))
        reason = why_illegal(self.view(at), MOVES[action])
        if self._episodes["stage"][at] != UNDER_WAY:
            reason = IllegalMove("round_over", N_("the round is over"))
        message = N_("game {game}: action {action} ({move}) is illegal: {reason}")
        return IllegalMove(
            reason.code, message, game=at, action=action, move=MOVES[action], reason=str(reason)
        )

    def view(self, game: int) -> View:
        """What the learner sees in one game, without its events or result."""
        episode = self._episodes[[game]]
        sheet = np.empty(SHEET_SIZE, np.uint8)
        length = look(episode["round"].copy(), LEARNER, table_for(self.rules), sheet)
        totals = tuple(episode["totals"][0, : self.rules.sides].tolist())
        dealer = int(episode["dealer"][0])
        return view_of(sheet[:length].tobytes(), LEARNER, self.rules, dealer=dealer, totals=totals)

    @override
    def render(self) -> tuple[str, ...]:
        return tuple(text_of(self.view(game)) for game in range(self.num_envs))


def _minds_for(opponent: str | Sequence[str], rules: Rules) -> Array:
    others = rules.players - 1
    names = [opponent] * others if isinstance(opponent, str) else list(opponent)
    if len(names) != others:
        message = N_("name one opponent, or one for each of the {count} other seats")
        raise Refusal("opponents", message, count=others)
    return np.concatenate([new_mind(one_of("opponent", name, BOT_NAMES), 0) for name in names])
