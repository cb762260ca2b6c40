"""A first pair of Belkanita agents: both wander without falling, and draw what they see."""

from typing import Any

from palestra import GameAgent, Observation, Start, Turn, run

# The step to the next cell for each heading, clockwise from north.
STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
AHEAD = 2  # the place in the cone of the cell in front


def cone(row: int, column: int, heading: int) -> list[tuple[int, int]]:
    """Return the 16 cells that an agent sees, in the order of its sensors."""
    forward = STEPS[heading]
    bend = 3 if heading % 2 else 2
    cells = []
    for distance in range(4):
        for offset in range(-distance, distance + 1):
            side = STEPS[(heading + (bend if offset > 0 else -bend)) % 8]
            cells.append(
                (
                    row + distance * forward[0] + abs(offset) * side[0],
                    column + distance * forward[1] + abs(offset) * side[1],
                )
            )
    return cells


class Team(GameAgent):
    """Chooses for the engineer and the technician."""

    def __init__(self, start: Start) -> None:
        """Begin with nothing known."""
        super().__init__(start)
        self.briefing: dict[str, Any] = {}
        self.seen: set[tuple[int, int]] = set()

    def act(self, observation: Observation, turn: Turn) -> Any:
        """Return one choice for each agent."""
        view = observation.view
        self.briefing = view.get("briefing", self.briefing)  # the level, and the map if it is known
        return {role: self.choose(view[role]) for role in ("engineer", "technician")}

    def choose(self, sensors: dict[str, Any]) -> dict[str, Any]:
        """Walk on if that is safe, and otherwise turn."""
        rise = int(sensors["heights"][AHEAD]) - int(sensors["heights"][0])
        safe = sensors["terrain"][AHEAD] in "CSDXU" and sensors["agents"][AHEAD] == "_"
        if safe and abs(rise) <= 1:
            action = "WALK"
        else:
            action = self.start.random.choice(["TURN_SR", "TURN_SL"])
        return {"action": action, "draw": self.draw(sensors)}

    def draw(self, sensors: dict[str, Any]) -> list[dict[str, Any]]:
        """Return the cells that are seen for the first time, for the map scores."""
        strokes = []
        cells = cone(sensors["row"], sensors["column"], sensors["heading"])
        for (row, column), letter in zip(cells, sensors["terrain"]):
            if (row, column) not in self.seen:
                self.seen.add((row, column))
                strokes.append({"row": row, "column": column, "letters": letter})
        return strokes


if __name__ == "__main__":
    run(Team)
