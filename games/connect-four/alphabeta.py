"""Alpha-beta search to a fixed depth, so that it plays the same on any machine."""

from __future__ import annotations

import math

from game import DISCS, ConnectFour
from palestra import GameAgent, Observation, Turn, run

WIN = 1_000_000


def centre_first(state: ConnectFour) -> list[int]:
    """Order the moves so that the best tend to come first, which prunes more."""
    middle = (len(state.board[0]) - 1) / 2
    return sorted(state.legal_moves(), key=lambda column: abs(column - middle))


def evaluate(state: ConnectFour, seat: int) -> float:
    """Guess a position's worth. A disc is in more lines the nearer it is to the middle column."""
    middle = (len(state.board[0]) - 1) / 2
    worth = 0.0
    for cells in state.board:
        for column, cell in enumerate(cells):
            if cell != ".":
                centrality = middle + 1 - abs(column - middle)
                worth += centrality if cell == DISCS[seat] else -centrality
    return worth


def value(state: ConnectFour, move: int, depth: int, alpha: float, beta: float) -> float:
    """Return a move's worth to the seat that makes it. It is exact between alpha and beta."""
    seat = state.to_act
    after = state.copy()
    after.apply(move)
    if after.ending:
        return WIN + depth if after.four else 0  # a quicker win is better
    if depth == 1:
        return evaluate(after, seat)
    worst = math.inf
    for reply in centre_first(after):
        worst = min(worst, -value(after, reply, depth - 1, -min(beta, worst), -alpha))
        if worst <= alpha:
            break
    return worst


class AlphaBeta(GameAgent):
    """Takes the option depth: how many moves to look ahead."""

    rules = ConnectFour

    def act(self, observation: Observation, turn: Turn) -> int:
        """Choose at random among the moves that are best, or nearly so."""
        state: ConnectFour = observation.state
        depth = max(1, int(self.start.options.get("depth", 3)))
        best, choice = -math.inf, 0
        for move in centre_first(state):
            noise = self.start.random.uniform(0, 1.5)  # so that games differ
            worth = value(state, move, depth, best - noise, math.inf) + noise
            if worth > best:
                best, choice = worth, move
        turn.note = f"worth {best:.0f}"
        return choice


if __name__ == "__main__":
    run(AlphaBeta)
