"""Write agents for Palestra's games.

Subclass KnightsAgent, BelkanAgent or, for any other game, GameAgent. Write its act
method, and pass the class to run. The first two games are in palestra.knights and palestra.belkan.
"""

from ._agent import (
    Agent,
    BelkanAgent,
    Clock,
    GameAgent,
    KnightsAgent,
    Observation,
    Result,
    Start,
    Turn,
)
from ._run import run

__all__ = [
    "Agent",
    "BelkanAgent",
    "Clock",
    "GameAgent",
    "KnightsAgent",
    "Observation",
    "Result",
    "Start",
    "Turn",
    "run",
]
