"""Many environments in one referee."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import vector

from ..arrays import Array
from ._episode import Episode
from ._referee import RENDER, Referee


class VectorEnv(vector.VectorEnv[Array, Any, Array]):
    """Copies of Env that step together. One whose episode has ended resets at its next step."""

    metadata = {  # noqa: RUF012 (Gymnasium declares it so)
        "render_modes": ["ansi"],
        "render_fps": 4,
        "autoreset_mode": vector.AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        game: str | os.PathLike[str],
        opponent: str = "random",
        seat: int | None = None,
        settings: Mapping[str, Any] | None = None,
        reward: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        seats: int | None = None,
    ) -> None:
        """Start one referee for all the copies. The other arguments are those of Env."""
        self._referee = Referee(game, settings, reward, seats, num_envs)
        self._episodes = [Episode(self._referee, opponent, seat) for _ in range(num_envs)]
        self.num_envs = num_envs
        self.spaces = self._referee.spaces
        self.single_observation_space = self._referee.observation_space
        self.single_action_space = self._referee.action_space
        self.observation_space = vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = vector.utils.batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Begin a match in each copy. With a seed, copy i gets seed + i."""
        commands = [
            episode.reset(None if seed is None else seed + i)
            for i, episode in enumerate(self._episodes)
        ]
        observations, _, _, _, infos = self._play(commands)
        return observations, infos

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Play an action in each copy."""
        if len(actions) != self.num_envs:
            raise ValueError(f"step takes {self.num_envs} actions, not {len(actions)}")
        commands = [
            episode.reset(None) if episode.result else episode.step(action)
            for episode, action in zip(self._episodes, np.asarray(actions).tolist())
        ]
        return self._play(commands)

    def render(self) -> tuple[Any, ...] | None:
        """Draw each copy's true state as text, if render_mode is "ansi"."""
        return tuple(self._referee.call([RENDER] * self.num_envs)) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        """End the referee's process."""
        if hasattr(self, "_referee"):  # Gymnasium also closes a vector that failed to start
            self._referee.close()

    def _play(self, commands: Sequence[bytes]) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        answers = self._referee.call(commands)
        taken = [episode.take(answer) for episode, answer in zip(self._episodes, answers)]
        rewards, terminations, truncations = map(np.array, zip(*taken))
        views = [episode.view for episode in self._episodes]
        encoding = self._referee.encoding
        infos = {"action_mask": encoding.masks(views), "_action_mask": np.ones(len(views), bool)}
        for i in np.flatnonzero(terminations | truncations):
            infos = self._add_info(infos, self._episodes[i].result, int(i))
        return encoding.observations(views), rewards, terminations, truncations, infos
