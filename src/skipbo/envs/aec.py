"""The PettingZoo environment: every seat is an agent, and they move one at a time."""

import operator
from typing import Any, override

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from ..errors import N_, Refusal, UnreadableMove, brief
from ..kernel.deal import NOBODY
from ..kernel.layout import MOVE_COUNT, PASS
from ..match import Match
from ..moves import MOVES
from ..observation import table_for
from ..rules import Rules
from ..view import View
from .encode import encode_seat
from .fields import VERSION, Observation, observation_space, size_for
from .settings import REWARDS, Reward, one_of, rules_from, share
from .text import text_of

_RENDER_MODES = ["ansi", "human"]


class SkipBoEnv(AECEnv[str, Any, Any]):
    """An episode is a round, or a match if the rules have a `target`.

    `options` are those of `Rules`. An illegal action raises `IllegalMove` and changes nothing.
    """

    metadata = {  # noqa: RUF012
        "name": f"skipbo_v{VERSION}",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        reward: Reward = "win",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.rules = rules = rules_from(rules, options)
        self.reward = one_of("reward", reward, REWARDS)
        self.render_mode = one_of("render_mode", render_mode, [None, *_RENDER_MODES])
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: observation_space(rules) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(MOVE_COUNT) for agent in self._seats}
        self.agents = []
        self._size, self._spare = size_for(rules), table_for(rules)
        self._seeds, _ = seeding.np_random()
        self._match: Match | None = None

    @property
    def match(self) -> Match:
        """The game itself, hidden cards included: for records and analysis, not for agents."""
        if self._match is None:
            raise Refusal("not_reset", N_("call reset() first"))
        return self._match

    def view(self, agent: str) -> View:
        """All that `agent` may know, in the form that bots take."""
        return self.match.game.view(self._seats[agent])

    @override
    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    @override
    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @override
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds, _ = seeding.np_random(operator.index(seed))
        self._match = Match(self.rules, int(self._seeds.integers(2**63)))
        self._totals = np.zeros(self.rules.sides, np.int64)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._hand_over()

    @override
    def observe(self, agent: str) -> Observation:
        row, mask = np.empty(self._size, np.uint8), np.empty(MOVE_COUNT, np.int8)
        state, target = self.match.game.state, self.rules.target or 0
        encode_seat(state, self._seats[agent], self._totals, target, self._spare, row, mask)
        return {"observation": row, "action_mask": mask}

    @override
    def step(self, action: int | None) -> None:
        if not self.agents:
            raise Refusal("not_reset", N_("call reset() first"))
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = MOVES[_code_of(action)]
        match.game.play(move)

        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if self.reward == "stock" and move.source in ("s", "ps"):
            self._pay(self.rules.side_of(self._seats[agent]))
        if match.game.result is not None:
            self._end_round()
        self._hand_over()

    def _end_round(self) -> None:
        match = self.match
        self._totals[:] = match.totals
        if not match.over:
            match.next_round()
            return
        if self.reward == "win":
            self._pay(NOBODY if match.winner is None else match.winner)
        for agent in self.agents:
            self.terminations[agent] = True
            self.infos[agent] = {"won": match.winner == self.rules.side_of(self._seats[agent])}

    def _pay(self, scorer: int) -> None:
        for agent, seat in self._seats.items():
            self.rewards[agent] = share(self.rules.side_of(seat), scorer, self.rules.sides)
        self._accumulate_rewards()

    def _hand_over(self) -> None:
        self.agent_selection = self.possible_agents[self.match.game.current_seat]
        if self.render_mode == "human":
            self.render()

    @override
    def render(self) -> str | None:
        """The table as the agent to move sees it: printed in "human" mode, else returned."""
        text = text_of(self.view(self.agent_selection))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    @override
    def close(self) -> None:
        """There is nothing to release."""


def _code_of(action: Any) -> int:
    try:
        if 0 <= (code := operator.index(action)) <= PASS:
            return code
    except TypeError:
        pass
    message = N_("an action is a whole number from 0 to {last}, not {action}")
    raise UnreadableMove("action", message, last=PASS, action=brief(action))


env = SkipBoEnv  # PettingZoo's usual name; no wrapper is needed, since every action is checked
