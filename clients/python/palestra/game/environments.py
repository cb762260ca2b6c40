"""Makes a game of a Gymnasium or PettingZoo environment, for those keys of game.yaml."""

from __future__ import annotations

import importlib
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, cast

import gymnasium
import numpy as np

from ._game import Game, RefusalError
from ._random import GameRandom
from ._rendering import Renderer

# A discrete space with more actions than this is not listed.
_MOST_LISTED = 1000


def gymnasium_game(name: str) -> type[Game]:
    """Return the game for an id that gymnasium.make takes."""
    return type(name, (_Gymnasium,), {"name": name})


def pettingzoo_game(module: str) -> type[Game]:
    """Return the game for a module that has a function env."""
    return type(module, (_PettingZoo,), {"name": module})


class _Environment(Game):
    """The view is the observation, a move is an action, and the one metric is the total reward."""

    name: ClassVar[str]

    def begin(self, max_turns: int = 0, **settings: Any) -> None:
        # The referee applies max_turns by itself.
        self._env = self._make_rendering(lambda **mode: self._make(**settings, **mode))
        self._renderer = Renderer(self._env)
        self._totals = [0.0] * self.seats
        self._observation: Any = None
        self._info: Mapping[str, Any] = {}
        self._reset(cast(GameRandom, self.random).number())

    @staticmethod
    def _make_rendering(make: Callable[..., Any]) -> Any:
        """Return an environment that renders as text if it can, or else as pixels."""
        plain = make()
        for mode in ("ansi", "rgb_array"):
            if mode in plain.metadata.get("render_modes", ()):
                plain.close()
                return make(render_mode=mode)
        return plain

    @abstractmethod
    def _make(self, **arguments: Any) -> Any: ...

    @abstractmethod
    def _reset(self, seed: int) -> None: ...

    @abstractmethod
    def _action_space(self) -> Any: ...

    def view(self) -> Any:
        return self._observation

    def legal_moves(self) -> Sequence[int]:
        space = self._action_space()
        if not isinstance(space, gymnasium.spaces.Discrete) or int(space.n) > _MOST_LISTED:
            return []
        return [int(space.start) + int(i) for i in np.flatnonzero(self._mask(space))]

    def _mask(self, space: Any) -> Any:
        for source in (self._observation, self._info):
            if isinstance(source, Mapping) and "action_mask" in source:
                return source["action_mask"]
        return np.ones(space.n)

    def check(self, move: Any) -> Any:
        if self.legal_moves():
            return super().check(move)
        space = self._action_space()
        try:
            action = _to_action(space, move)
            if space.contains(action):
                return action
        except (TypeError, ValueError, KeyError, OverflowError):
            pass  # it has the wrong shape for the space
        raise RefusalError(f"the move is not in the action space {space}")

    def metrics(self, seat: int) -> dict[str, float]:
        return {"reward": self._totals[seat - 1]}

    def frame(self) -> Mapping[str, Any] | None:
        return self._renderer.frame()


def _to_action(space: Any, move: Any) -> Any:
    """Return a move from JSON in the types of an action space."""
    if isinstance(space, gymnasium.spaces.Dict):
        return {key: _to_action(part, move[key]) for key, part in space.items()}
    if isinstance(space, gymnasium.spaces.Tuple):
        if len(move) != len(space):
            raise ValueError("the wrong length")
        return tuple(_to_action(part, item) for part, item in zip(space, move))
    if isinstance(space, gymnasium.spaces.Text):
        return move
    action = np.asarray(move, space.dtype)
    if not np.allclose(action, move):  # as if 1.5 were cut to 1
        raise ValueError("the wrong type")
    return action[()] if isinstance(space, gymnasium.spaces.Discrete) else action


class _Gymnasium(_Environment):
    def _make(self, **arguments: Any) -> Any:
        return gymnasium.make(self.name, **arguments)

    def _reset(self, seed: int) -> None:
        if self.seats != 1:
            raise RefusalError("a Gymnasium environment has one seat: remove seats from game.yaml")
        self._observation, self._info = self._env.reset(seed=seed)

    def _action_space(self) -> Any:
        return self._env.action_space

    def apply(self, move: Any) -> None:
        self._observation, reward, terminated, truncated, self._info = self._env.step(move)
        self._totals[0] += float(reward)
        if terminated or truncated:
            self.finish("terminated" if terminated else "truncated")


class _PettingZoo(_Environment):
    """The seats are the possible agents in order. Rivals rank by their total rewards."""

    def _make(self, **arguments: Any) -> Any:
        return importlib.import_module(self.name).env(**arguments)

    def _reset(self, seed: int) -> None:
        self._env.reset(seed=seed)
        self._agents = list(self._env.possible_agents)
        if len(self._agents) != self.seats:
            count = len(self._agents)
            raise RefusalError(f"{self.name} has {count} agents: write seats: {count} in game.yaml")
        self._advance()

    def _action_space(self) -> Any:
        return self._env.action_space(self._env.agent_selection)

    def apply(self, move: Any) -> None:
        self._step(move)
        self._advance()

    def _step(self, action: Any) -> None:
        self._env.step(action)
        for agent, reward in self._env.rewards.items():
            self._totals[self._agents.index(agent)] += float(reward)

    def _advance(self) -> None:
        """Find the next agent that is to act, past those whose part is over."""
        ending = "terminated"
        while self._env.agents:
            self._observation, _, terminated, truncated, self._info = self._env.last()
            if not (terminated or truncated):
                self.to_act = self._agents.index(self._env.agent_selection) + 1
                return
            ending = "terminated" if terminated else "truncated"
            self._step(None)
        ranks = [1 + sum(other > total for other in self._totals) for total in self._totals]
        self.finish(ending, ranks=ranks)
