// The classes that agents extend, and what they are told. Times are in seconds.

/** @import { Action, Sheet, View } from "./belkan.js" */
/** @import { Move, Position } from "./knights.js" */
/** @import { Random } from "./random.js" */

/**
 * A time control. A limit of 0 does not apply.
 * @typedef {object} Clock
 * @property {number} move The limit for each turn.
 * @property {number} bank The limit for all turns together.
 * @property {number} increment Added to the bank after each turn.
 */

/**
 * All that an agent is told before its first turn.
 * @typedef {object} Start
 * @property {string} matchId
 * @property {string} game The game's name.
 * @property {number} seat From 1; in knights, the player.
 * @property {number} seats How many seats the match has.
 * @property {Clock} clock
 * @property {Record<string, string>} options
 * @property {number} seed
 * @property {Random} random This match's own generator. Math.random draws from it too.
 * @property {string} ruleset In Belkan, "missions" or "mapping".
 * @property {number} steps In Belkan, the length of the match.
 * @property {Sheet} sheet In Belkan, where the agent draws its map. Changes go out with each action.
 * @property {Record<string, any>} settings In a custom game, its settings for this match.
 */

/**
 * What a seat sees on its turn in a custom game.
 * @typedef {object} Observation
 * @property {any} view What the game shows to this seat.
 * @property {any[]} legalMoves The moves that the game will accept. Empty if it does not list them.
 */

/**
 * One request for an action.
 * @typedef {object} Turn
 * @property {number} number From 1.
 * @property {number} timeLeft Until this turn is lost: the move limit or the bank, whichever is less.
 * @property {number} bankLeft
 * @property {number} timeUsed
 * @property {string} rejection Why the last answer to this turn was refused, if it was.
 * @property {string} note Set it to show a short remark in replays.
 * @property {Action[]} plan In Belkan, set it to show in replays what the agent means to do next.
 */

/**
 * How a match went for an agent.
 * @typedef {object} Result
 * @property {string} ending The game's own word, such as "wipeout", or "forfeit" if an agent failed.
 * @property {string} outcome "win", "loss", "draw" or "none".
 * @property {string} status "ok", or how the agent failed.
 * @property {string} cause The failure in plain words.
 * @property {Record<string, number>} metrics
 */

/** What the agents of every game share. One is made for each match. */
export class Agent {
  static game = "";
  /** For the record, beside the name of the class. */
  static version = "";

  /**
   * Sets the agent up. This is not on the match's clock.
   * @param {Start} start
   */
  constructor(start) {
    /** @readonly */ this.start = start;
  }

  /**
   * Hears how the match ended.
   * @param {Result} _result
   * @returns {void | Promise<void>}
   */
  end(_result) {}
}

/** An agent for the knight game. */
export class KnightsAgent extends Agent {
  static game = "knights";

  /**
   * Chooses one of position.legalMoves().
   * @param {Position} _position
   * @param {Turn} _turn
   * @returns {Move | Promise<Move>}
   */
  act(_position, _turn) {
    throw new Error(`${this.constructor.name} needs a method act(position, turn)`);
  }
}

/** An agent for Belkan's worlds. */
export class BelkanAgent extends Agent {
  static game = "belkan";

  /**
   * Chooses what to do with one step.
   * @param {View} _view
   * @param {Turn} _turn
   * @returns {Action | Promise<Action>}
   */
  act(_view, _turn) {
    throw new Error(`${this.constructor.name} needs a method act(view, turn)`);
  }
}

/** An agent for a custom game: any game whose views and moves are JSON. */
export class GameAgent extends Agent {
  /** Set it to a name to refuse every other game. */
  static game = "*";

  /**
   * Chooses a move: one of observation.legalMoves, or any value that JSON can hold.
   * @param {Observation} _observation
   * @param {Turn} _turn
   * @returns {unknown} The move, or a promise of it.
   */
  act(_observation, _turn) {
    throw new Error(`${this.constructor.name} needs a method act(observation, turn)`);
  }
}
