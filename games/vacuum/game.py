"""The vacuum world: clean a room that you cannot see, before the battery runs out."""

from __future__ import annotations

from typing import Any

from palestra.game import Game, RefusalError, run

Cell = tuple[int, int]

STEPS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
DIRTY_SHARE = 0.3
LEGEND = {
    "#": {"color": "#6b5644", "label": "wall or furniture"},
    "*": {"color": "#e8dcc3", "symbol": "∴", "label": "dirt"},
    ".": {"color": "#e8dcc3", "label": "floor"},
    "-": {"color": "#bfe3dc", "label": "visited"},
}


def neighbour(cell: Cell, direction: str) -> Cell:
    """Return the next cell in a direction."""
    down, right = STEPS[direction]
    return (cell[0] + down, cell[1] + right)


def reachable(start: Cell, free: set[Cell]) -> set[Cell]:
    """Return the free cells that can be reached from one of them."""
    found, waiting = {start}, [start]
    while waiting:
        cell = waiting.pop()
        new = {neighbour(cell, direction) for direction in STEPS} & free - found
        found |= new
        waiting += new
    return found


class Vacuum(Game):
    """Each seed makes another room. The agent senses only its own cell."""

    def begin(self, size: int, furniture: float, battery: int) -> None:
        """Make a room in which all the dirt can be reached."""
        if size not in range(3, 41) or battery not in range(1, 10_001):
            raise RefusalError("size must be from 3 to 40, and battery from 1 to 10000")
        if not (isinstance(furniture, (int, float)) and 0 <= furniture <= 0.3):
            raise RefusalError("furniture is a share of the room, from 0 to 0.3")
        cells = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
        self.floor: set[Cell] = set()
        while len(self.floor) < len(cells) / 2:  # the furniture may box the start in
            free = self.random.sample(cells, round(len(cells) * (1 - furniture)))
            self.position = free[0]
            self.floor = reachable(self.position, set(free))
        self.dirt_at_start = round(len(self.floor) * DIRTY_SHARE)
        self.dirt = set(self.random.sample(sorted(self.floor), self.dirt_at_start))
        self.visited = {self.position}
        self.size = size
        self.battery = battery
        self.bumped = False
        self.bumps = 0

    def view(self) -> dict[str, Any]:
        """Show what the sensors read."""
        return {"dirt": self.position in self.dirt, "bump": self.bumped, "battery": self.battery}

    def legal_moves(self) -> list[str]:
        """List every move, since a shorter list would give the walls away."""
        return [*STEPS, "suck"]

    def apply(self, move: str) -> None:
        """Move or clean. Either takes one unit of the battery."""
        self.battery -= 1
        self.bumped = move != "suck" and neighbour(self.position, move) not in self.floor
        if move == "suck":
            self.dirt.discard(self.position)
        elif self.bumped:
            self.bumps += 1
        else:
            self.position = neighbour(self.position, move)
            self.visited.add(self.position)
        if not self.dirt:
            self.finish("all_clean")
        elif self.battery == 0:
            self.finish("battery_empty")

    def metrics(self, seat: int) -> dict[str, float]:
        """Score the work so far."""
        return {"cleaned": 100 * (1 - len(self.dirt) / self.dirt_at_start), "bumps": self.bumps}

    def frame(self) -> dict[str, Any]:
        """Draw the true room. Only replays show it."""
        side = range(self.size + 2)
        rows = ["".join(self.letter((row, column)) for column in side) for row in side]
        robot = {"id": "robot", "row": self.position[0], "column": self.position[1]}
        tokens = [{**robot, "color": "#2f6fde", "label": "vacuum cleaner"}]
        return {
            "grid": {"rows": rows, "legend": LEGEND, "tokens": tokens},
            "caption": f"Battery {self.battery}, dirty cells {len(self.dirt)}",
        }

    def letter(self, cell: Cell) -> str:
        """Return a cell's key in the legend."""
        if cell not in self.floor:
            return "#"
        if cell in self.dirt:
            return "*"
        return "-" if cell in self.visited else "."


if __name__ == "__main__":
    run(Vacuum)
