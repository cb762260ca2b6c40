"""Write agents for Palestra's games.

Subclass KnightsAgent or BelkanAgent, write its act method, and pass the class
to run. The games themselves are in palestra.knights and palestra.belkan.
"""

from ._agent import Agent, BelkanAgent, Clock, KnightsAgent, Result, Start, Turn
from ._run import run

__all__ = ["Agent", "BelkanAgent", "Clock", "KnightsAgent", "Result", "Start", "Turn", "run"]
