"""The SDK's rules, against games and traces from the courses' own programs."""

import gzip
import json
import os
import unittest
from pathlib import Path

from palestra.belkan import Cell, Heading, Sheet
from palestra.knights import Move, Position

SAMPLE = Path(__file__).parents[3] / "internal/testkit/corpus/testdata"
CORPUS = Path(os.environ.get("PALESTRA_CORPUS") or SAMPLE)


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.apply(m), depth - 1) for m in moves)


class KnightsTest(unittest.TestCase):
    def test_games_of_the_course(self):
        games = (CORPUS / "knights/games.jsonl").read_text().splitlines()
        self.assertTrue(games)
        for game in map(json.loads, games):
            position = Position()
            for move, count in zip(game["moves"], game["legal_counts"]):
                self.assertEqual(len(position.legal_moves()), count)
                position = position.apply(Move(*move))
            self.assertTrue(position.is_over)
            self.assertEqual(position.legal_moves(), [])
            self.assertEqual([position.captures(1), position.captures(2)], game["captures"])
            self.assertEqual(position.leader, game["winner"])

    def test_perft(self):
        cases = json.loads((CORPUS / "knights/perft.json").read_text())
        for case in [cases["start"], *cases["positions"]]:
            board = [knight or 0 for row in case["state"]["ids"] for knight in row]
            self.assertEqual(perft(Position(board, case["ply"]), 3), case["counts"][2])

    def test_illegal_moves_are_refused(self):
        for move in [(100, 0), (0, 0), (216, 3), (200, 0), (208, 2), (200, 8), (200, -1)]:
            with self.assertRaisesRegex(ValueError, "not legal"):
                Position().apply(Move(*move))

    def test_a_position_is_a_value(self):
        start = Position()
        after = start.apply(Move(200, 3))
        self.assertEqual(start, Position())
        self.assertEqual(len({start, after, Position(after.board, 1)}), 2)
        self.assertEqual(str(after).splitlines()[4].split(), [".", "200", *"......"])


class BelkanTest(unittest.TestCase):
    def test_cones_of_the_course_draw_the_map(self):
        rows = (CORPUS / "belkan/maps/grove24.map").read_text().split()[2:]
        trace = gzip.decompress(
            (CORPUS / "belkan/traces/grove24-seed1-missions.trace.gz").read_bytes()
        )
        steps = [line.split() for line in trace.decode().splitlines() if line.startswith("step")]
        headings = {heading.name[0]: heading for heading in Heading}
        sheet = Sheet(24, 24)
        for step in steps:
            sheet.draw_cone(Cell(int(step[13]), int(step[14])), headings[step[15]], step[9])
            for (row, column), letters in sheet.take_changes():
                self.assertEqual(letters, rows[row][column : column + len(letters)])
        self.assertGreater(sum(sheet[r, c] != "?" for r in range(24) for c in range(24)), 300)

    def test_geometry(self):
        self.assertEqual(Heading.NORTH.left(), Heading.WEST)
        self.assertEqual(Heading.NORTH.right(), Heading.EAST)
        self.assertEqual(Cell(5, 5).toward(Heading.WEST, 2), Cell(5, 3))
        self.assertEqual(Cell(5, 5).distance(Cell(7, 2)), 5)

    def test_changes_are_runs_within_rows(self):
        sheet = Sheet(3, 3)
        for cell, letter in [
            ((1, 0), "ñ"),
            ((0, 2), "S"),
            ((0, 1), "T"),
            ((-1, 0), "T"),
            ((0, 3), "T"),
        ]:
            sheet[cell] = letter
        self.assertEqual(sheet.take_changes(), [((0, 1), "TS"), ((1, 0), "#")])
        sheet[0, 1] = "T"
        self.assertEqual(sheet.take_changes(), [])

    def test_a_row_index_is_explained(self):
        with self.assertRaisesRegex(TypeError, r"sheet\[row, column\]"):
            Sheet(3, 3)[0][1] = "T"
