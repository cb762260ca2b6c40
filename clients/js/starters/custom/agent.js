// An agent that plays a legal move at random.

import { GameAgent, run } from "./palestra/index.js";

/** @import { Observation, Turn } from "./palestra/index.js" */

class MyAgent extends GameAgent {
  /**
   * Chooses a move, within turn.timeLeft seconds. The game shows you view.
   * @param {Observation} observation
   * @param {Turn} turn
   */
  act({ view, legalMoves }, turn) {
    if (legalMoves.length === 0) {
      throw new Error(`no moves are listed: work one out from ${JSON.stringify(view)}`);
    }
    turn.note = `one of ${legalMoves.length} moves`;
    return legalMoves[Math.floor(Math.random() * legalMoves.length)];
  }
}

run(MyAgent);
