"""An agent that plays a legal move at random."""

from typing import Any

from palestra import GameAgent, Observation, Turn, run


class MyAgent(GameAgent):
    """Plays any game that lists its legal moves."""

    def act(self, observation: Observation, turn: Turn) -> Any:
        """Choose a move, within turn.time_left seconds. The game shows you observation.view."""
        if not observation.legal_moves:
            raise NotImplementedError(f"no moves are listed: work one out from {observation.view}")
        turn.note = f"one of {len(observation.legal_moves)} moves"
        return self.start.random.choice(observation.legal_moves)


if __name__ == "__main__":
    run(MyAgent)
