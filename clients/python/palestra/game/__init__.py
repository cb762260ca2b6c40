"""Write a game for Palestra to referee.

Subclass Game, and pass the class to run. The SDK seeds the game's random numbers, refuses
illegal moves, shortens frames and reports exceptions. Printing is safe: it goes to the log.
"""

from ._game import Game, RefusalError
from ._run import run

__all__ = ["Game", "RefusalError", "run"]
