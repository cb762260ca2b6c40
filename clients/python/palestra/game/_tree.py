"""Monte Carlo tree search."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ._game import Game

# UCT's constant, for rewards from 0 to 1.
_EXPLORATION = 1.0


class _Node:
    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.total = 0.0  # of the rewards of the seat that made the move
        # By seat, since chance may decide whose turn it is, and by the repr of the move.
        self.children: dict[tuple[int, str], _Node] = {}


class Tree:
    """An open-loop UCT search: a node stands for a sequence of moves, and not for a state.

    Each playout applies the moves afresh, so it meets the game's chance as a match would.
    """

    def __init__(
        self, random: Random, depth: int, rewards: Callable[[Game], list[float]], deadline: float
    ) -> None:
        self._random = random
        self._depth = depth
        self._rewards = rewards
        self._deadline = deadline
        self._root = _Node()
        self._lowest = math.inf  # of all rewards so far
        self._highest = -math.inf

    def play_out(self, state: Game) -> bool:
        """Play on from a copy of the root's state, and learn. Return False if time runs out."""
        path = []
        node = self._root
        for _ in range(self._depth):
            seat = state.to_act
            if not seat:
                break
            if time.monotonic() > self._deadline:
                return False
            moves = list(state.legal_moves())
            if node is self._root or node.visits:
                move, node = self._descend(node, seat, moves)
                path.append((seat, node))
            else:
                move = self._random.choice(moves)
            state.apply(move)
        rewards = self._rewards(state)
        self._lowest = min(self._lowest, *rewards)
        self._highest = max(self._highest, *rewards)
        self._root.visits += 1
        for seat, node in path:
            node.visits += 1
            node.total += rewards[seat - 1]
        return True

    def _descend(self, parent: _Node, seat: int, moves: Sequence[Any]) -> tuple[Any, _Node]:
        """Choose a move that has not been tried, or else the one with the highest upper bound."""
        untried = [move for move in moves if (seat, repr(move)) not in parent.children]
        if untried:
            move = self._random.choice(untried)
            return move, parent.children.setdefault((seat, repr(move)), _Node())
        scale = _EXPLORATION * (self._highest - self._lowest or 1)
        log_visits = math.log(parent.visits)

        def upper_bound(choice: tuple[Any, _Node]) -> float:
            child = choice[1]
            return child.total / child.visits + scale * math.sqrt(log_visits / child.visits)

        return max(((move, parent.children[seat, repr(move)]) for move in moves), key=upper_bound)

    def best(self, seat: int, moves: Sequence[Any]) -> Any:
        """Return the move with the most visits, and among those the highest reward."""

        def merit(move: Any) -> tuple[int, float]:
            child = self._root.children.get((seat, repr(move)), _Node())
            return child.visits, child.total

        return max(moves, key=merit)
