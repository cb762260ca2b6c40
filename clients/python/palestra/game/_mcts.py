"""The agent that searches any open game with the game's own rules."""

from __future__ import annotations

import math
import time
from typing import Any, ClassVar

from .._agent import GameAgent, Observation, Start, Turn
from .._session import PlainError
from ._game import Game
from ._tree import Tree

_OPTIONS = ("iterations", "depth", "metric")

# A search takes at most half of the turn's time, and a twentieth of the bank.
_TURN_SHARES = 2
_BANK_SHARES = 20


def mcts_agent(game_class: type[Game]) -> type[GameAgent]:
    """Return the class of the agent for a game."""
    return type("mcts", (_Mcts,), {"rules": game_class})


class _Mcts(GameAgent):
    rules: ClassVar[type[Game]]

    def __init__(self, start: Start) -> None:
        super().__init__(start)
        for name in start.options:
            if name not in _OPTIONS:
                raise PlainError(f'mcts has no option "{name}": it takes {", ".join(_OPTIONS)}')
        self._playouts = self._count("iterations", default=400, most=1_000_000)
        self._depth = self._count("depth", default=200, most=100_000)
        self._metric = start.options.get("metric", "")
        if start.seats == 1 and not self._metric:
            raise PlainError("mcts: a game of one seat has no winner: give the option metric")

    def _count(self, name: str, default: int, most: int) -> int:
        text = self.start.options.get(name, str(default))
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise PlainError(f'mcts: {name} must be a whole number from 1 to {most}, not "{text}"')
        return int(text)

    def act(self, observation: Observation, turn: Turn) -> Any:
        deadline = time.monotonic() + _thinking_time(turn)
        state = self.rules.restore(observation.snapshot, self.start.random)
        moves = list(state.legal_moves())
        if not moves:
            raise PlainError("mcts needs a game that lists its legal moves")
        tree = Tree(self.start.random, self._depth, self._rewards, deadline)
        done = 0
        while len(moves) > 1 and done < self._playouts and tree.play_out(state.copy()):
            done += 1
        turn.note = f"{done} playouts"
        return tree.best(state.to_act, moves)

    def _rewards(self, state: Game) -> list[float]:
        """Return what a playout's last state is worth to each seat."""
        if self._metric:
            return [_team_total(state, self._metric)] * state.seats
        if state.to_act:
            return [0.0] * state.seats  # as a draw
        # A seat gains a point for each rival behind it, and loses one for each ahead.
        ranks = state.ranks
        return [sum((other > rank) - (other < rank) for other in ranks) for rank in ranks]


def _thinking_time(turn: Turn) -> float:
    limits = (turn.time_left / _TURN_SHARES, turn.bank_left / _BANK_SHARES)
    return min((limit for limit in limits if limit > 0), default=math.inf)


def _team_total(state: Game, metric: str) -> float:
    name = metric.removeprefix("-")
    seats = [state.metrics(seat) for seat in range(1, state.seats + 1)]
    values = [metrics[name] for metrics in seats if name in metrics]
    if not values:
        raise PlainError(f'mcts: the game has no metric called "{name}"')
    return sum(values) if name == metric else -sum(values)
