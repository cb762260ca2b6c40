"""A knight-game agent that looks two plies ahead."""

from palestra import KnightsAgent, Turn, run
from palestra.knights import Move, Position

DEPTH = 2


def evaluate(position: Position) -> int:
    """Say how good a position is for the player to move."""
    return position.captures(position.player) - position.captures(position.opponent)


def search(position: Position, depth: int) -> int:
    """Return the best score that the player to move can force within some plies."""
    if depth == 0 or position.is_over:
        return evaluate(position)
    return max(-search(position.apply(move), depth - 1) for move in position.legal_moves())


class MyAgent(KnightsAgent):
    """Plays the move with the best score."""

    def act(self, position: Position, turn: Turn) -> Move:
        """Choose a move, within turn.time_left seconds."""
        moves = position.legal_moves()
        self.start.random.shuffle(moves)  # so that ties fall at random
        scores = [-search(position.apply(move), DEPTH - 1) for move in moves]
        turn.note = f"score {max(scores)}"
        return moves[scores.index(max(scores))]


if __name__ == "__main__":
    run(MyAgent)
