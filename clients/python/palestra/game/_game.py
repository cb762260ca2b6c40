"""The class that games extend."""

from __future__ import annotations

import json
import pickle
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from . import _snapshot
from ._json import encode

_G = TypeVar("_G", bound="Game")


class RefusalError(Exception):
    """Raised by begin to refuse the settings, or by check to refuse a move, with the reason."""


class Game(ABC):
    """The state of one match. Equal settings, seeds and moves must give equal states.

    Views and moves are what JSON can hold: numbers, strings, lists, tuples and dicts.
    """

    to_act: int
    """The seat that is to act, from 1, or 0 if the match is over. The game keeps it up to date."""
    ending: str
    """Why the match is over. finish sets it."""
    ranks: Sequence[int]
    """Each seat's place at the end, from 1. finish sets it."""

    def __init__(self, seats: int, random: Random) -> None:
        """Make a match that has not begun. A game sets itself up in begin, and not here."""
        self.seats = seats
        self.random = random
        self.to_act = 1
        self.ending = ""
        self.ranks = ()

    @abstractmethod
    def begin(self, *args: Any, **settings: Any) -> None:
        """Set up the first state. Each setting of game.yaml is a keyword argument.

        Here and in apply, all chance must come from self.random.
        """

    @abstractmethod
    def view(self) -> Any:
        """Return what the seat that is to act is shown."""

    def legal_moves(self) -> Sequence[Any]:
        """Return the moves that the seat may make. A game with its own check need not."""
        return ()

    def check(self, move: Any) -> Any:
        """Return an agent's move as apply is to get it, or raise RefusalError. Change nothing.

        By default, the move must be one of legal_moves, and apply gets the game's own object.
        """
        moves = list(self.legal_moves())
        if type(move) in (int, str):  # most moves, which need no trip through JSON
            for own in moves:
                if type(own) is type(move) and own == move:
                    return own
        for own, sent in zip(moves, json.loads(encode(moves))):
            if sent == move and isinstance(sent, bool) == isinstance(move, bool):
                return own
        raise RefusalError(f"{json.dumps(move):.60} is not one of the legal moves")

    @abstractmethod
    def apply(self, move: Any) -> None:
        """Play a legal move. Then set to_act, or call finish."""

    def finish(self, ending: str, winner: int = 0, ranks: Sequence[int] = ()) -> None:
        """End the match, with a reason in lower case with underscores.

        Give the seat that won, or each seat's rank. With neither, rivals draw. A team needs none.
        """
        if not 0 <= winner <= self.seats:
            raise ValueError(f"the winner must be a seat from 1 to {self.seats}, not {winner}")
        self.to_act = 0
        self.ending = ending
        seats = range(1, self.seats + 1)
        self.ranks = list(ranks) or [1 if winner in (0, seat) else 2 for seat in seats]

    def metrics(self, seat: int) -> Mapping[str, float]:
        """Return a seat's scores so far, by the names in game.yaml."""
        return {}

    def report(self) -> str:
        """Return the game's own account of a match that is over, for `palestra play --report`."""
        return ""

    def frame(self) -> Mapping[str, Any] | None:
        """Draw the whole state, as the protocol's frame: text, grid, caption and panels."""
        return None

    def copy(self: _G) -> _G:
        """Return a state that can be played on by itself. It shares only self.random.

        Search spends most of its time here, so a game may override it with something faster.
        """
        return self._assemble(pickle.loads(pickle.dumps(self._fields())), self.random)

    @classmethod
    def restore(cls: type[_G], snapshot: str, random: Random) -> _G:
        """Return the state in an agent's snapshot. Its chance comes from the agent's generator."""
        return cls._assemble(_snapshot.load(snapshot, cls.__module__), random)

    def _fields(self) -> dict[str, Any]:
        fields = dict(vars(self))
        del fields["random"]
        return fields

    @classmethod
    def _assemble(cls: type[_G], fields: dict[str, Any], random: Random) -> _G:
        game = cls.__new__(cls)
        vars(game).update(fields, random=random)
        return game
