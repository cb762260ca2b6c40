// A knight-game agent that looks two plies ahead.

import { KnightsAgent, run } from "./palestra/index.js";

/** @import { Position, Turn } from "./palestra/index.js" */

const DEPTH = 2;

/**
 * Says how good a position is for the player to move.
 * @param {Position} position
 */
function evaluate(position) {
  return position.captures(position.player) - position.captures(position.opponent);
}

/**
 * Returns the best score that the player to move can force within some plies.
 * @param {Position} position
 * @param {number} depth
 * @returns {number}
 */
function search(position, depth) {
  if (depth === 0 || position.isOver) return evaluate(position);
  return Math.max(...position.legalMoves().map((move) => -search(position.apply(move), depth - 1)));
}

class MyAgent extends KnightsAgent {
  /**
   * Chooses a move, within turn.timeLeft seconds.
   * @param {Position} position
   * @param {Turn} turn
   */
  act(position, turn) {
    const moves = this.start.random.shuffle(position.legalMoves()); // so that ties fall at random
    const scores = moves.map((move) => -search(position.apply(move), DEPTH - 1));
    const best = Math.max(...scores);
    turn.note = `score ${best}`;
    return moves[scores.indexOf(best)];
  }
}

run(MyAgent);
