"""Palestra's games as Gymnasium environments. It needs gymnasium, and the palestra program.

Importing it registers "palestra/Knights-v0", "palestra/Belkan-v0" and "palestra/Game-v0", which
takes a game's folder as game. palestra.gym.aec has the form for PettingZoo.
"""

import gymnasium

from ._env import Env
from ._referee import RefereeError
from ._vector import VectorEnv

__all__ = ["Env", "RefereeError", "VectorEnv"]

for _name, _defaults in {
    "Knights": {"game": "knights", "reward": {"outcome": 1, "captures": 0.1}},
    "Belkan": {"game": "belkan", "reward": {"missions": 1}},
    "Game": {},
}.items():
    gymnasium.register(
        f"palestra/{_name}-v0",
        entry_point="palestra.gym:Env",
        vector_entry_point="palestra.gym:VectorEnv",
        kwargs=_defaults,
    )
