"""Connect Four: drop discs into a rack, and be the first with four in a row."""

from __future__ import annotations

from typing import Any

from palestra.game import Game, RefusalError, run

DISCS = ".xo"  # an empty cell, and then each seat's disc
COLORS = ["white", "#e0413a", "#f5c518"]
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class ConnectFour(Game):
    """A move is a column, from 0 on the left."""

    def begin(self, rows: int, columns: int) -> None:
        """Start with an empty rack. Row 0 is at the top."""
        if not (rows in range(4, 21) and columns in range(4, 21)):
            raise RefusalError("rows and columns must be whole numbers from 4 to 20")
        self.board = ["." * columns] * rows
        self.last: tuple[int, int] | None = None
        self.four: list[tuple[int, int]] = []

    def view(self) -> dict[str, Any]:
        """Show the whole rack."""
        return {"board": self.board, "you": DISCS[self.to_act]}

    def legal_moves(self) -> list[int]:
        """List the columns that are not full."""
        return [column for column, cell in enumerate(self.board[0]) if cell == "."]

    def apply(self, column: int) -> None:
        """Drop a disc."""
        row = max(row for row, cells in enumerate(self.board) if cells[column] == ".")
        cells = self.board[row]
        self.board[row] = cells[:column] + DISCS[self.to_act] + cells[column + 1 :]
        self.last = (row, column)
        for down, right in DIRECTIONS:
            line = self.run_from(row, column, -down, -right)[::-1]
            line += self.run_from(row, column, down, right)[1:]
            if len(line) >= 4:
                self.four = line
                self.finish("four_in_a_row", winner=self.to_act)
                return
        if "." in self.board[0]:
            self.to_act = 3 - self.to_act
        else:
            self.finish("full_rack")

    def run_from(self, row: int, column: int, down: int, right: int) -> list[tuple[int, int]]:
        """Return the unbroken run of equal discs from a cell in one direction."""
        disc, cells = self.board[row][column], []
        rows, columns = len(self.board), len(self.board[0])
        while 0 <= row < rows and 0 <= column < columns and self.board[row][column] == disc:
            cells.append((row, column))
            row, column = row + down, column + right
        return cells

    def metrics(self, seat: int) -> dict[str, int]:
        """Count a seat's discs."""
        return {"discs": "".join(self.board).count(DISCS[seat])}

    def frame(self) -> dict[str, Any]:
        """Draw the rack, with the newest disc as a token that falls into place."""
        rows = list(self.board)
        grid: dict[str, Any] = {"rows": rows, "background": "#1f4f96"}
        grid["legend"] = {d: {"color": c, "shape": "circle"} for d, c in zip(DISCS, COLORS)}
        if self.last:
            row, column = self.last
            color = COLORS[DISCS.index(rows[row][column])]
            rows[row] = rows[row][:column] + "." + rows[row][column + 1 :]
            start = {"row": -1, "column": column}
            grid["tokens"] = [{"row": row, "column": column, "color": color, "from": start}]
        if self.four:
            points = [{"row": row, "column": column} for row, column in self.four]
            grid["lines"] = [{"points": points, "color": "white"}]
        if self.to_act:
            grid["clicks"] = [{"column": column, "move": column} for column in self.legal_moves()]
        return {"grid": grid}


if __name__ == "__main__":
    run(ConnectFour)
