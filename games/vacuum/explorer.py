"""The reference solution: it maps the room, and heads for the nearest cell that it has not seen."""

from __future__ import annotations

from collections import deque

from game import STEPS, Cell, neighbour
from palestra import GameAgent, Observation, Start, Turn, run


class Explorer(GameAgent):
    """Counts cells from where it started, since it is never told where it is."""

    def __init__(self, start: Start) -> None:
        """Know nothing but the first cell."""
        super().__init__(start)
        self.position: Cell = (0, 0)
        self.target = self.position  # of the last step
        self.floor = {self.position}
        self.walls: set[Cell] = set()

    def act(self, observation: Observation, turn: Turn) -> str:
        """Learn from the last step, and then clean or explore."""
        if observation.view["bump"]:
            self.walls.add(self.target)
        else:
            self.position = self.target
            self.floor.add(self.position)
        move = "suck" if observation.view["dirt"] else self.step_to_unknown()
        self.target = neighbour(self.position, move) if move in STEPS else self.position
        turn.note = f"{len(self.floor)} cells seen"
        return move

    def step_to_unknown(self) -> str:
        """Return the first step of a shortest way to a new cell, by breadth-first search."""
        seen = {self.position}
        waiting = deque((neighbour(self.position, step), step) for step in STEPS)
        while waiting:
            cell, first_step = waiting.popleft()
            if cell in seen or cell in self.walls:
                continue
            if cell not in self.floor:
                return first_step
            seen.add(cell)
            waiting.extend((neighbour(cell, step), first_step) for step in STEPS)
        return "suck"  # it has been everywhere


if __name__ == "__main__":
    run(Explorer)
