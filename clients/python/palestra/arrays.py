"""Games as arrays, for agents that learn. It needs NumPy.

palestra.gym trains a policy on these arrays, and run plays that policy in a real match.
"""

from __future__ import annotations

import json
import struct
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from . import _run
from ._session import Message
from .belkan import Action
from .knights import PLY_LIMIT

Array = Any
"""A NumPy array."""


class Encoding(ABC):
    """Turns a game's views into arrays, and numbered actions into its moves."""

    size: int
    """The length of an observation. Its numbers are from 0 to 1."""
    actions: int
    """How many actions there are."""
    moves_are_fixed = True
    """Whether an action is the same move in every view."""

    def pack(self, view: Message) -> Any:
        """Return a view of the agent protocol as the other methods take it."""
        return view

    @abstractmethod
    def observations(self, views: Sequence[Any]) -> Array:
        """Return a row of float32 for each view."""

    @abstractmethod
    def masks(self, views: Sequence[Any]) -> Array:
        """Return a row of int8 for each view, with 1 for each action that is legal."""

    @abstractmethod
    def move(self, view: Any, action: int) -> Message:
        """Return an action as the agent protocol has it."""


def encoding_for(game: str, spaces: Mapping[str, Any] | None = None) -> Encoding:
    """Return the encoding of a built-in game, or of one with the spaces of its game.yaml."""
    if game == "knights":
        return _Knights()
    if game == "belkan":
        return _Belkan()
    if not spaces:
        raise ValueError(f"{game} has no arrays: its game.yaml must declare spaces")
    return _Declared(spaces)


def run(policy: Callable[[Array, Array], int], spaces: Mapping[str, Any] | None = None) -> NoReturn:
    """Play as an agent that a referee has started, and then exit.

    The policy takes an observation and its mask, and returns an action. A game that is not built
    in needs its spaces, which an environment has as env.unwrapped.spaces.
    """
    if not _run._STREAMS:
        sys.exit("this program is an agent, which a referee starts: pass it to `palestra play`")
    incoming, outgoing = _run._STREAMS
    for message in map(json.loads, incoming):
        if "start" in message:
            encoding = encoding_for(message["start"]["game"], spaces)
            answer: Message = {"ready": {}}
        elif seen := message.get("observation"):
            view = encoding.pack(seen.get("custom") or seen.get("knights") or seen["belkan"])
            action = policy(encoding.observations([view])[0], encoding.masks([view])[0])
            answer = {"action": {"turn": seen["turn"], **encoding.move(view, int(action))}}
        elif "rejection" in message:
            sys.exit(f"the policy chose an illegal action: {message['rejection']['reason']}")
        else:
            continue
        outgoing.write(json.dumps(answer).encode() + b"\n")
        outgoing.flush()
    sys.exit(0)


class _Knights(Encoding):
    """The board is turned for player 1, so that one policy can play both sides."""

    size = 2 * 64 + 1
    actions = 64 * 8
    moves_are_fixed = False

    def observations(self, views: Sequence[Message]) -> Array:
        boards = np.array([v["board"][:: -1 if v["player"] == 1 else 1] for v in views]) // 100
        players = np.array([[view["player"]] for view in views])
        plies = [[view["ply"] / PLY_LIMIT] for view in views]
        return np.hstack([boards == players, boards == 3 - players, plies], dtype=np.float32)

    def masks(self, views: Sequence[Message]) -> Array:
        masks = np.zeros((len(views), self.actions), np.int8)
        for mask, view in zip(masks, views):
            squares = {knight: square for square, knight in enumerate(view["board"])}
            moves = [(squares[move["knight_id"]], move["movement"]) for move in view["legal_moves"]]
            if view["player"] == 1:
                moves = [self._turned(*move) for move in moves]
            mask[[8 * square + movement for square, movement in moves]] = 1
        return masks

    def move(self, view: Message, action: int) -> Message:
        square, movement = divmod(action, 8)
        if view["player"] == 1:
            square, movement = self._turned(square, movement)
        return {"knights": {"knight_id": view["board"][square], "movement": movement}}

    @staticmethod
    def _turned(square: int, movement: int) -> tuple[int, int]:
        return 63 - square, (movement + 4) % 8


class _Belkan(Encoding):
    """A view is packed as `palestra gym` sends it: its letters and numbers, in hexadecimal."""

    # The letters that each place may have: the cone's terrain, its surface, the hand, the backpack.
    _ALPHABETS = ("TSKDBAMP",) * 16 + ("rlad01234",) * (16 + 2)
    _PLACES = np.repeat(np.arange(len(_ALPHABETS)), list(map(len, _ALPHABETS)))
    _LETTERS = np.array(list("".join(_ALPHABETS).encode()), np.uint16)
    # The most of life, collision and reset. The GPS and a gift each have a flag, row and column.
    _HIGHS = np.array([2000, 1, 1, *[1, 100, 100] * 2], np.float32)
    _MOVES = tuple(action.value for action in Action)

    size = len(_LETTERS) + len(_HIGHS)
    actions = len(_MOVES)

    _ALL_LEGAL = bytearray([1] * actions)
    _PACKED_SIZE = len(_ALPHABETS) + len(_HIGHS)

    def pack(self, view: Message) -> str:
        letters = view["terrain"] + view["surface"] + view["hand"] + view["backpack"]
        numbers = [view["life"], view["collision"], view["reset"]]
        for cell in (view.get("gps"), view["gifts"][0] if view["gifts"] else None):
            numbers += (1, cell["row"], cell["column"]) if cell else (0, 0, 0)
        clipped = np.clip(numbers, 0, self._HIGHS).astype(int)
        return struct.pack(f"<{self._PACKED_SIZE}H", *letters.encode(), *clipped).hex()

    def observations(self, views: Sequence[str]) -> Array:
        # A call of NumPy costs about as much as a step of the game, so there are few of them.
        packed = np.ndarray((len(views), self._PACKED_SIZE), "<u2", bytes.fromhex("".join(views)))
        letters = packed.take(self._PLACES, axis=1) == self._LETTERS
        numbers = packed[:, len(self._ALPHABETS) :] / self._HIGHS
        return np.concatenate((letters, numbers), axis=1, dtype=np.float32)

    def masks(self, views: Sequence[str]) -> Array:
        return np.ndarray((len(views), self.actions), np.int8, self._ALL_LEGAL * len(views))

    def move(self, view: str, action: int) -> Message:
        return {"belkan": {"action": self._MOVES[action]}}


class _Declared(Encoding):
    """A game's own declaration: a list of its moves, and the parts of its view."""

    def __init__(self, spaces: Mapping[str, Any]) -> None:
        self._moves = spaces["actions"]
        self._parts = spaces["observation"]
        self.actions = len(self._moves)
        self.size = sum(part["size"] * max(1, len(part["letters"])) for part in self._parts)

    def observations(self, views: Sequence[Message]) -> Array:
        rows = [np.hstack([self._part(p, view["view"]) for p in self._parts]) for view in views]
        return np.array(rows, np.float32)

    def _part(self, part: Message, view: Any) -> Array:
        value: Any = np.ravel(view[part["key"]] if part["key"] else view)
        if part["letters"]:
            value = "".join(value)
        if len(value) != part["size"]:
            raise ValueError(
                f"the view's {part['key'] or 'value'} has {len(value)} items, "
                f"but the game's spaces give it the size {part['size']}"
            )
        if part["letters"]:
            return (np.array(list(value))[:, None] == np.array(list(part["letters"]))).ravel()
        return ((value.astype(float) - part["low"]) / (part["high"] - part["low"])).clip(0, 1)

    def masks(self, views: Sequence[Message]) -> Array:
        listed = [view["legal_moves"] or self._moves for view in views]
        return np.array([[move in legal for move in self._moves] for legal in listed], np.int8)

    def move(self, view: Message, action: int) -> Message:
        return {"custom": {"move": self._moves[action]}}
