"""One environment."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import gymnasium

from ..arrays import Array
from ._episode import Episode
from ._referee import RENDER, Referee


class Env(gymnasium.Env[Array, Any]):
    """A game from one seat, or from all of a team's. An illegal action forfeits the match."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (as in Gymnasium)

    def __init__(
        self,
        game: str | os.PathLike[str],
        opponent: str = "random",
        seat: int | None = None,
        settings: Mapping[str, Any] | None = None,
        reward: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        seats: int | None = None,
    ) -> None:
        """Start a referee for a game's name or folder.

        The opponent is any agent that `palestra play` takes. With no seat, the seed picks one.
        The reward is a weight for each metric, and for "outcome", which is 1, 0 or -1.
        """
        self._referee = Referee(game, settings, reward, seats)
        self._episode = Episode(self._referee, opponent, seat)
        self.spaces = self._referee.spaces
        self.observation_space = self._referee.observation_space
        self.action_space = self._referee.action_space
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Begin the match that `palestra play --seed` would play."""
        super().reset(seed=seed)
        episode = self._episode
        episode.take(self._referee.call([episode.reset(seed)])[0])
        info = {"action_mask": self.action_masks(), "seed": episode.seed, "seat": episode.seat}
        return self._observation(), info

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Play an action, and then the opponents' moves."""
        episode = self._episode
        (answer,) = self._referee.call([episode.step(int(action))])
        reward, terminated, truncated = episode.take(answer)
        info = {"action_mask": self.action_masks(), **episode.result}
        return self._observation(), reward, terminated, truncated, info

    def action_masks(self) -> Array:
        """Return 1 for each action that is legal now, and 0 for the others."""
        return self._referee.encoding.masks([self._episode.view])[0]

    def render(self) -> Any:
        """Draw the true state as text, if render_mode is "ansi"."""
        return self._referee.call([RENDER])[0] if self.render_mode else None

    def close(self) -> None:
        """End the referee's process."""
        self._referee.close()

    def _observation(self) -> Array:
        return self._referee.encoding.observations([self._episode.view])[0]
