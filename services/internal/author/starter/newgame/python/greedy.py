"""An opponent that looks two moves ahead with the game's own rules."""

from game import TicTacToe
from palestra import GameAgent, Observation, Turn, run


def wins(state: TicTacToe, move: int) -> bool:
    """Say whether a move wins at once."""
    after = state.copy()
    after.apply(move)
    return after.ending == "three_in_a_row"


def worth(state: TicTacToe, move: int) -> int:
    """Return 1 for a move that wins, -1 for one that lets the rival win, or else 0."""
    after = state.copy()
    after.apply(move)
    if after.ending:
        return int(wins(state, move))
    return -any(wins(after, reply) for reply in after.legal_moves())


class Greedy(GameAgent):
    """Wins if it can, and blocks if it must."""

    rules = TicTacToe

    def act(self, observation: Observation, turn: Turn) -> int:
        """Choose at random among the best moves."""
        state: TicTacToe = observation.state
        moves = state.legal_moves()
        self.start.random.shuffle(moves)
        return max(moves, key=lambda move: worth(state, move))


if __name__ == "__main__":
    run(Greedy)
