"""A Belkan agent that wanders, and draws what it sees once it knows where it is."""

from __future__ import annotations

from palestra import BelkanAgent, Start, Turn, run
from palestra.belkan import AHEAD, DOORWAY, EARTH, GPS, NOTHING, STONE, Action, Cell, Heading, View

SAFE = {EARTH, STONE, GPS, DOORWAY}


class MyAgent(BelkanAgent):
    """Keeps track of its place by counting its steps from the last GPS point."""

    def __init__(self, start: Start) -> None:
        """Begin facing north, in an unknown place."""
        super().__init__(start)
        self.cell: Cell | None = None
        self.heading = Heading.NORTH
        self.last_action = Action.IDLE

    def act(self, view: View, turn: Turn) -> Action:
        """Take one step."""
        self.locate(view)
        if self.cell is not None:
            self.start.sheet.draw_cone(self.cell, self.heading, view.terrain)
        self.last_action = self.choose(view)
        return self.last_action

    def locate(self, view: View) -> None:
        """Work out where the last action has left the player."""
        if view.reset:
            self.cell, self.heading = None, Heading.NORTH
        elif self.last_action is Action.LEFT:
            self.heading = self.heading.left()
        elif self.last_action is Action.RIGHT:
            self.heading = self.heading.right()
        elif self.last_action is Action.FORWARD and self.cell is not None and not view.collision:
            self.cell = self.cell.toward(self.heading)
        if view.gps is not None:
            self.cell = view.gps

    def choose(self, view: View) -> Action:
        """Walk on while the way is clear, and turn now and then."""
        clear = view.terrain[AHEAD] in SAFE and view.surface[AHEAD] == NOTHING
        if clear and self.start.random.random() < 0.9:
            return Action.FORWARD
        return self.start.random.choice([Action.LEFT, Action.RIGHT])


if __name__ == "__main__":
    run(MyAgent)
