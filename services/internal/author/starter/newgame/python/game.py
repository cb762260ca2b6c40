"""Tic-tac-toe. Change it into your own game, and keep game.yaml in step."""

from __future__ import annotations

from typing import Any

from palestra.game import Game, RefusalError, run

MARKS = ".xo"  # an empty cell, and then each seat's mark
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
LEGEND = {"x": {"symbol": "X", "color": "#f2b5ae"}, "o": {"symbol": "O", "color": "#b3d0f2"}}


class TicTacToe(Game):
    """A move is a cell, from 0 to 8, row by row."""

    def begin(self, first: int) -> None:
        """Set up a match. Take any chance from self.random, here and in apply."""
        if first not in (1, 2):
            raise RefusalError("first must be 1 or 2")
        self.board = ["."] * 9
        self.to_act = first

    def view(self) -> dict[str, str]:
        """Return what the seat that is to act is shown."""
        return {"board": "".join(self.board), "you": MARKS[self.to_act]}

    def legal_moves(self) -> list[int]:
        """List the moves. The SDK refuses any other."""
        return [cell for cell, mark in enumerate(self.board) if mark == "."]

    def apply(self, cell: int) -> None:
        """Play a legal move. Then pass the turn on, or finish."""
        mark = MARKS[self.to_act]
        self.board[cell] = mark
        if any(all(self.board[i] == mark for i in line) for line in LINES):
            self.finish("three_in_a_row", winner=self.to_act)
        elif "." not in self.board:
            self.finish("full_board")
        else:
            self.to_act = 3 - self.to_act

    def metrics(self, seat: int) -> dict[str, int]:
        """Return a seat's scores so far."""
        return {"marks": self.board.count(MARKS[seat])}

    def frame(self) -> dict[str, Any]:
        """Draw the board, with the cells that a person may click."""
        rows = [self.board[start : start + 3] for start in (0, 3, 6)]
        clicks = [{"row": i // 3, "column": i % 3, "move": i} for i in self.legal_moves()]
        return {"grid": {"rows": rows, "legend": LEGEND, "clicks": clicks}}


if __name__ == "__main__":
    run(TicTacToe)
