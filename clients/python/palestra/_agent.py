"""The classes that agents extend, and what they are told."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from .belkan import Action, Sheet, View
from .knights import Move, Position

ANY_GAME = "*"
"""Stands for every custom game."""


@dataclass(frozen=True)
class Clock:
    """A time control, in seconds. A limit of 0 does not apply."""

    move: float
    """The limit for each turn."""
    bank: float
    """The limit for all turns together."""
    increment: float
    """Added to the bank after each turn."""


@dataclass(frozen=True)
class Start:
    """All that an agent is told before its first turn."""

    match_id: str
    seat: int
    """From 1; in knights, the player."""
    clock: Clock
    options: dict[str, str]
    seed: int
    random: Random
    """This match's own generator. The random module is seeded too, but matches share it."""
    ruleset: str
    """In Belkan, "missions" or "mapping"."""
    steps: int
    """In Belkan, the length of the match."""
    sheet: Sheet
    """In Belkan, where the agent draws its map. Changes go out with each action."""
    game: str = ""
    """The game's name."""
    seats: int = 0
    """How many seats the match has."""
    settings: dict[str, Any] = field(default_factory=dict)
    """In a custom game, its settings for this match."""


@dataclass(frozen=True)
class Observation:
    """What a seat sees on its turn in a custom game. A whole number is an int."""

    view: Any
    """What the game shows to this seat, as json.loads would give it."""
    legal_moves: list[Any]
    """The moves that the game will accept. Empty if it does not list them."""
    snapshot: str = ""
    """A copy of the state, if the game is open and gives one."""
    state: Any = None
    """That copy as an object of the agent's rules, if it has them: copy it, and apply moves."""


@dataclass
class Turn:
    """One request for an action. Times are in seconds."""

    number: int
    """From 1."""
    time_left: float
    """Until this turn is lost: the move limit or the bank, whichever is less."""
    bank_left: float
    time_used: float
    rejection: str = ""
    """Why the last answer to this turn was refused, if it was."""
    note: str = ""
    """Set it to show a short remark in replays."""
    plan: Sequence[Action] = ()
    """In Belkan, set it to show in replays what the agent means to do next."""


@dataclass(frozen=True)
class Result:
    """How a match went for an agent."""

    ending: str
    """The game's own word, such as "wipeout", or "forfeit" if an agent failed."""
    outcome: str
    """One of "win", "loss", "draw" and "none"."""
    status: str
    """Either "ok" or how the agent failed."""
    cause: str
    """The failure in plain words."""
    metrics: dict[str, float]


class Agent:
    """What the agents of every game share. One is made for each match."""

    game: ClassVar[str]
    name: ClassVar[str] = ""
    """For the record. The default is the name of the class."""
    version: ClassVar[str] = ""

    def __init__(self, start: Start) -> None:
        """Set the agent up. This is not on the match's clock."""
        self.start = start

    def end(self, result: Result) -> None:
        """Hear how the match ended."""


class KnightsAgent(Agent, ABC):
    """An agent for the knight game."""

    game = "knights"

    @abstractmethod
    def act(self, position: Position, turn: Turn) -> Move:
        """Choose one of position.legal_moves()."""


class BelkanAgent(Agent, ABC):
    """An agent for Belkan's worlds."""

    game = "belkan"

    @abstractmethod
    def act(self, view: View, turn: Turn) -> Action:
        """Choose what to do with one step."""


class GameAgent(Agent, ABC):
    """An agent for a custom game: any game whose views and moves are JSON.

    Set game to a name to refuse every other game.
    """

    game = ANY_GAME
    rules: ClassVar[Any] = None
    """The class of an open game that is written with palestra.game. It gives observation.state."""

    @abstractmethod
    def act(self, observation: Observation, turn: Turn) -> Any:
        """Choose a move: one of observation.legal_moves, or any value that JSON can hold."""
