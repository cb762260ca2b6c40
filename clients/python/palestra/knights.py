"""The rules of the knight game, for an agent to search with.

A square is 8 * y + x, with row 0 at the top. Player 1 has knights 100 to 115,
and player 2, who moves first, has 200 to 215.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

PER_SIDE = 16
PLY_LIMIT = 200
JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
"""The (dx, dy) of each movement."""

_START = (*range(100, 116), *[0] * 32, *range(200, 216))

# For each square, where each movement that stays on the board leads.
_TARGETS = [
    {
        movement: 8 * (y + dy) + x + dx
        for movement, (dx, dy) in enumerate(JUMPS)
        if 0 <= x + dx < 8 and 0 <= y + dy < 8
    }
    for y in range(8)
    for x in range(8)
]


class Move(NamedTuple):
    """One knight's jump. The movement is an index into JUMPS."""

    knight: int
    movement: int


class Position:
    """The state of a game. It never changes: apply returns a new one."""

    __slots__ = ("_counts", "board", "last_move", "ply")

    def __init__(
        self, board: Iterable[int] = _START, ply: int = 0, last_move: Move | None = None
    ) -> None:
        """Make a position; with no arguments, the one in which a game begins."""
        self.board = tuple(board)
        """The knight on each of the 64 squares, or 0."""
        self.ply = ply
        """The number of moves that the two players have made."""
        self.last_move = last_move
        """The move that led here."""
        owners = [knight // 100 for knight in self.board]
        self._counts = (owners.count(1), owners.count(2))

    @property
    def player(self) -> int:
        """The player to move: 1 or 2."""
        return 2 - self.ply % 2

    @property
    def opponent(self) -> int:
        """The player who is not to move."""
        return 1 + self.ply % 2

    @property
    def is_over(self) -> bool:
        """Whether a side is wiped out or the ply limit is reached."""
        return self.ply >= PLY_LIMIT or 0 in self._counts

    @property
    def leader(self) -> int:
        """The player with more captures, or 0. Once the game is over, the winner."""
        one, two = self._counts
        return 0 if one == two else 1 if one > two else 2

    def captures(self, player: int) -> int:
        """Return how many knights a player has captured."""
        return PER_SIDE - self._counts[2 - player]

    def legal_moves(self) -> list[Move]:
        """Return the moves by knight and then by movement; none once the game is over."""
        if self.is_over:
            return []
        board, player = self.board, self.player
        own = [(knight, square) for square, knight in enumerate(board) if knight // 100 == player]
        return [
            Move(knight, movement)
            for knight, square in sorted(own)
            for movement, target in _TARGETS[square].items()
            if board[target] // 100 != player
        ]

    def squares(self, move: Move) -> tuple[int, int]:
        """Return where a move starts and ends. An illegal one raises ValueError."""
        knight, movement = move
        player = self.player
        if knight // 100 == player and knight in self.board and not self.is_over:
            source = self.board.index(knight)
            target = _TARGETS[source].get(movement)
            if target is not None and self.board[target] // 100 != player:
                return source, target
        raise ValueError(f"{move} is not legal for player {player} on ply {self.ply}")

    def apply(self, move: Move) -> Position:
        """Return the position after a move. An illegal one raises ValueError."""
        source, target = self.squares(move)
        board = list(self.board)
        loser = board[target] // 100
        board[source], board[target] = 0, board[source]

        after = Position.__new__(Position)  # a search cannot afford to count the knights again
        after.board, after.ply, after.last_move = tuple(board), self.ply + 1, move
        after._counts = (self._counts[0] - (loser == 1), self._counts[1] - (loser == 2))
        return after

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.board, self.ply) == (other.board, other.ply)

    def __hash__(self) -> int:
        return hash((self.board, self.ply))

    def __str__(self) -> str:
        cells = [f"{knight or '.':>3}" for knight in self.board]
        return "\n".join(" ".join(cells[8 * y : 8 * y + 8]) for y in range(8))
