"""What an agent may know of Belkan's worlds: the letters, the cone and the sheet.

The cone's 16 cells are numbered like this, for a player who faces up the page:

    9 10 11 12 13 14 15
       4  5  6  7  8
          1  2  3
             0
"""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

AHEAD = 2
"""The number of the cone's cell that the player faces."""

# Terrain.
EARTH = "T"
STONE = "S"
GPS = "K"
DOORWAY = "D"
FOREST = "B"
WATER = "A"
WALL = "M"
PRECIPICE = "P"
UNKNOWN = "?"

# What stands on a cell, or is carried.
NOTHING = "_"
PLAYER = "j"
KING = "r"
WOLF = "l"
VILLAGER = "a"
DOOR = "d"
BONE = "0"
BIKINI = "1"
SHOES = "2"
KEY = "3"
GIFT = "4"

_LETTERS = {EARTH, STONE, GPS, DOORWAY, FOREST, WATER, WALL, PRECIPICE, UNKNOWN}


class Action(Enum):
    """What the player does with a step. One whose conditions are not met does nothing."""

    IDLE = "idle"
    FORWARD = "forward"
    LEFT = "left"
    RIGHT = "right"
    PICKUP = "pickup"
    PUTDOWN = "putdown"
    PUSH = "push"
    POP = "pop"
    GIVE = "give"
    THROW = "throw"


class Heading(Enum):
    """A point of the compass. Its value is one step that way, in rows and columns."""

    NORTH = (-1, 0)
    EAST = (0, 1)
    SOUTH = (1, 0)
    WEST = (0, -1)

    def left(self) -> Heading:
        """Return the heading after a quarter turn to the left."""
        rows, columns = self.value
        return Heading((-columns, rows))

    def right(self) -> Heading:
        """Return the heading after a quarter turn to the right."""
        rows, columns = self.value
        return Heading((columns, -rows))


class Cell(NamedTuple):
    """A place on the map. Row 0 is in the north and column 0 in the west."""

    row: int
    column: int

    def toward(self, heading: Heading, steps: int = 1) -> Cell:
        """Return the cell that lies some steps away along a heading."""
        rows, columns = heading.value
        return Cell(self.row + steps * rows, self.column + steps * columns)

    def distance(self, other: Cell) -> int:
        """Return the Manhattan distance to another cell."""
        return abs(self.row - other.row) + abs(self.column - other.column)

    def cone(self, heading: Heading) -> list[Cell]:
        """Return the 16 cells that are seen from here, in the order of a View."""
        rows, columns = heading.value
        return [
            Cell(
                self.row + depth * rows + side * columns,
                self.column + depth * columns - side * rows,
            )
            for depth in range(4)
            for side in range(-depth, depth + 1)
        ]


class View(NamedTuple):
    """What the player senses at one step."""

    terrain: str
    """The terrain on each cell of the cone."""
    surface: str
    """What stands on each cell of the cone."""
    life: int
    hand: str
    backpack: str
    """The item at the front of the backpack."""
    collision: bool
    """The last step ran into something."""
    reset: bool
    """The player died in the last step. It is elsewhere, facing north."""
    gps: Cell | None
    """Where the player is, only right after walking onto a GPS point."""
    gifts: list[Cell]
    """Every gift on the ground, oldest first."""


class Sheet:
    """The agent's drawing of the map, which is what the referee scores.

    Read and write it as sheet[row, column] or sheet[cell]. Off the sheet, it
    reads as UNKNOWN and writing does nothing.
    """

    def __init__(self, rows: int, columns: int) -> None:
        """Make a sheet on which every cell is UNKNOWN."""
        self.rows = rows
        self.columns = columns
        self._letters: dict[tuple[int, int], str] = {}
        self._changed: set[tuple[int, int]] = set()

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def __getitem__(self, cell: tuple[int, int]) -> str:
        if not isinstance(cell, tuple):
            raise TypeError("index a sheet as sheet[row, column] or sheet[cell]")
        return self._letters.get(cell, UNKNOWN)

    def __setitem__(self, cell: tuple[int, int], letter: str) -> None:
        if self[cell] != letter and cell in self:
            self._letters[cell] = letter if letter in _LETTERS else "#"  # a wrong cell
            self._changed.add(cell)

    def draw_cone(self, cell: Cell, heading: Heading, terrain: str) -> None:
        """Copy the terrain of a view that was seen from a cell."""
        for seen, letter in zip(cell.cone(heading), terrain):
            self[seen] = letter

    def take_changes(self) -> list[tuple[Cell, str]]:
        """Return the runs of letters written since the last call. Only the SDK calls it."""
        runs: list[tuple[Cell, str]] = []
        for row, column in sorted(self._changed):
            start, letters = Cell(int(row), int(column)), ""  # numpy's integers are not JSON
            if (row, column - 1) in self._changed:
                start, letters = runs.pop()
            runs.append((start, letters + self[row, column]))
        self._changed.clear()
        return runs
