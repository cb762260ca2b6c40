// The SDK's rules, against games and traces from the courses' own programs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { Cell, Heading, Position, Random, Sheet } from "palestra";

const corpus = process.env.PALESTRA_CORPUS || fileURLToPath(new URL("../../../internal/testkit/corpus/testdata", import.meta.url));
const read = (name) => readFileSync(join(corpus, name));

function perft(position, depth) {
  const moves = position.legalMoves();
  return depth === 1 ? moves.length : moves.reduce((sum, move) => sum + perft(position.apply(move), depth - 1), 0);
}

test("games of the course", () => {
  for (const line of read("knights/games.jsonl").toString().trim().split("\n")) {
    const game = JSON.parse(line);
    let position = new Position();
    for (const [knight, movement] of game.moves) {
      assert.equal(position.legalMoves().length, game.legal_counts[position.ply]);
      position = position.apply({ knight, movement });
    }
    assert.ok(position.isOver);
    assert.deepEqual(position.legalMoves(), []);
    assert.deepEqual([position.captures(1), position.captures(2)], game.captures);
    assert.equal(position.leader, game.winner);
  }
});

test("perft", () => {
  const { start, positions } = JSON.parse(read("knights/perft.json"));
  for (const { state, ply, counts } of [start, ...positions]) {
    assert.equal(perft(new Position(state.ids.flat().map(Number), ply), 3), counts[2]);
  }
});

test("illegal moves are refused", () => {
  for (const [knight, movement] of [[100, 0], [0, 0], [216, 3], [200, 0], [208, 2], [200, 8], [200, -1]]) {
    assert.throws(() => new Position().apply({ knight, movement }), /not legal/);
  }
});

test("cones of the course draw the map", () => {
  const rows = read("belkan/maps/grove24.map").toString().split(/\s+/).slice(2);
  const lines = gunzipSync(read("belkan/traces/grove24-seed1-missions.trace.gz")).toString().split("\n");
  const headings = { N: Heading.NORTH, E: Heading.EAST, S: Heading.SOUTH, W: Heading.WEST };
  const sheet = new Sheet(24, 24);
  let drawn = 0;
  for (const step of lines.filter((line) => line.startsWith("step")).map((line) => line.split(" "))) {
    sheet.drawCone(new Cell(Number(step[13]), Number(step[14])), headings[step[15]], step[9]);
    for (const { row, column, letters } of sheet.takeChanges()) {
      assert.equal(letters, rows[row].slice(column, column + letters.length));
      drawn += letters.length;
    }
  }
  assert.ok(drawn > 300);
});

test("geometry", () => {
  assert.equal(Heading.NORTH.left(), Heading.WEST);
  assert.equal(new Cell(5, 5).distance(new Cell(7, 2)), 5);
});

test("changes are runs within rows", () => {
  const sheet = new Sheet(3, 3);
  for (const [row, column, letter] of [[1, 0, "ñ"], [0, 2, "S"], [0, 1, "T"], [-1, 0, "T"], [0, 3, "T"]]) {
    sheet.set(new Cell(row, column), letter);
  }
  assert.deepEqual(sheet.takeChanges(), [{ row: 0, column: 1, letters: "TS" }, { row: 1, column: 0, letters: "#" }]);
  sheet.set(new Cell(0, 1), "T");
  assert.deepEqual(sheet.takeChanges(), []);
});

test("a shuffle gives every order about as often", () => {
  const random = new Random(0);
  const counts = new Map();
  for (let i = 0; i < 6000; i++) {
    const order = random.shuffle([1, 2, 3]).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  assert.equal(counts.size, 6);
  for (const count of counts.values()) assert.ok(Math.abs(count - 1000) < 120, `${count} of 6000`);
});
