"""Palestra's games as PettingZoo environments, for self-play. It needs pettingzoo."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..arrays import Array
from ._referee import LEARNER, RENDER, Referee, Seeds, how_it_ends, reset_command


class Env(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """A game with every seat in the caller's hands. The agents are "seat_1", "seat_2" and so on."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "palestra_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str | os.PathLike[str],
        settings: Mapping[str, Any] | None = None,
        reward: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        seats: int | None = None,
    ) -> None:
        """Start a referee. The arguments are those of palestra.gym.Env."""
        super().__init__()
        self._referee = Referee(game, settings, reward, seats)
        self._seeds = Seeds()
        self._seats = {f"seat_{seat}": seat for seat in range(1, self._referee.seats + 1)}
        self.possible_agents = list(self._seats)
        self.render_mode = render_mode
        size, actions = self._referee.encoding.size, self._referee.encoding.actions
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(actions) for agent in self._seats
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> Any:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin the match that `palestra play --seed` would play."""
        self.agents = list(self._seats)
        self._views: dict[str, Any] = {}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._play(reset_command(self._seeds.next(seed), [LEARNER] * len(self.agents)))
        self.rewards = dict.fromkeys(self.agents, 0.0)

    def step(self, action: Any) -> None:
        """Play an action for agent_selection. An illegal one forfeits the match."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        before = self._returns
        self._play(self._referee.action(self._views[agent], int(action)))
        self.rewards = {name: self._returns[name] - before[name] for name in self.agents}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Array]:
        """Return what an agent saw on its latest turn. Only one that is to act has a mask."""
        encoding = self._referee.encoding
        observation = np.zeros(encoding.size, np.float32)
        mask = np.zeros(encoding.actions, np.int8)
        if view := self._views.get(agent):
            observation = encoding.observations([view])[0]
            if agent == self.agent_selection:
                mask = encoding.masks([view])[0]
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        """Draw the true state as text, if render_mode is "ansi"."""
        return self._referee.call([RENDER])[0] if self.render_mode else None

    def close(self) -> None:
        """End the referee's process."""
        self._referee.close()

    def _play(self, command: bytes) -> None:
        ((to_act, content, returns),) = self._referee.call([command])
        self._returns = dict(zip(self.agents, map(float, returns)))
        self.agent_selection: str = self.agents[to_act - 1 if to_act else 0]
        if to_act:
            self._views[self.agent_selection] = content
        terminated, truncated = (False, False) if to_act else how_it_ends(content[0])
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self.infos = {agent: {} if to_act else content[i] for i, agent in enumerate(self.agents)}
