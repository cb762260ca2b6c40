// An agent's side of one match, apart from any transport.

import { inspect } from "node:util";
import { BelkanAgent, GameAgent } from "./agent.js";
import { Cell, Sheet } from "./belkan.js";
import { Position } from "./knights.js";
import { Random } from "./random.js";

/** @import { KnightsAgent, Start, Turn } from "./agent.js" */
/** @import { View } from "./belkan.js" */
/** @typedef {typeof KnightsAgent | typeof BelkanAgent | typeof GameAgent} AgentClass */
/** @typedef {Record<string, any>} Message One of the protocol's messages, in its JSON form. */

const MAX_NOTE = 200;
const MAX_PLAN = 2000;
const MOVES = ["forward", "left", "right"];

/** A problem that is not a bug in the agent, so its message is shown with no stack. */
export class PlainError extends Error {}

/** Turns the referee's messages into calls of an agent, and its answers into messages. */
export class Session {
  #agentClass;
  /** @type {Match | undefined} */
  #match;

  /** @param {AgentClass} agentClass */
  constructor(agentClass) {
    this.#agentClass = agentClass;
  }

  /**
   * Returns the answer to a message, or null if it needs none.
   * @param {Message} message
   * @returns {Promise<Message | null>}
   */
  async answer({ start, observation, rejection, end }) {
    if (start) return this.#begin(start);
    if (!this.#match) throw new PlainError("the first message must be start");
    if (observation) return { action: await this.#match.observe(observation) };
    if (rejection) return { action: await this.#match.act(rejection.time_left_seconds, rejection.reason) };
    if (end) await this.#match.agent.end(end);
    return null;
  }

  /** @param {Message} start */
  #begin(start) {
    const { game, name, version } = this.#agentClass;
    const playsAny = game === GameAgent.game;
    if (playsAny ? !start.custom : start.game !== game) {
      throw new PlainError(`this agent plays ${playsAny ? "custom games" : game}, not ${start.game}`);
    }
    if (!(start.resumed && this.#match?.start.matchId === start.match_id)) {
      this.#match = new Match(this.#agentClass, readStart(start));
    }
    return { ready: { name, version: String(version) } };
  }
}

class Match {
  /** @type {Message} */
  #observation = {};
  /** @type {Message | undefined} */
  #action;
  /**
   * Changes to the sheet stay here until a new turn shows that the referee took them.
   * @type {Message[]}
   */
  #drawn = [];

  /**
   * @param {AgentClass} agentClass
   * @param {Start} start
   */
  constructor(agentClass, start) {
    this.start = start;
    this.#lendDice();
    this.agent = new agentClass(start);
  }

  /** Points Math.random at this match's generator, since a service's matches take turns. */
  #lendDice() {
    Math.random = () => this.start.random.next();
  }

  /** @param {Message} observation */
  observe(observation) {
    // A turn is repeated after a reconnection, but the agent has taken that step already.
    if (this.#action && this.#action.turn === observation.turn) return this.#action;
    this.#observation = observation;
    this.#drawn = [];
    return this.act(observation.time_left_seconds, "");
  }

  /**
   * @param {number} timeLeft
   * @param {string} rejection
   */
  async act(timeLeft, rejection) {
    const seen = this.#observation;
    /** @type {Turn} */
    const turn = {
      number: seen.turn,
      timeLeft,
      bankLeft: seen.bank_left_seconds,
      timeUsed: seen.time_used_seconds,
      rejection,
      note: "",
      plan: [],
    };
    this.#lendDice();
    const move = await this.#choose(seen, turn);
    // The trip through a buffer repairs a character that the cut has split.
    const note = Buffer.from(String(turn.note).slice(0, MAX_NOTE)).toString();
    return (this.#action = { turn: seen.turn, note, ...move });
  }

  /**
   * Asks the agent, and returns its move under the key that its game has in an action.
   * @param {Message} seen
   * @param {Turn} turn
   */
  async #choose({ knights, belkan, custom }, turn) {
    const { agent } = this;
    if (agent instanceof GameAgent) {
      const observation = { view: custom.view ?? null, legalMoves: [...custom.legal_moves] };
      return { custom: writeCustomMove(await agent.act(observation, turn)) };
    }
    if (agent instanceof BelkanAgent) return { belkan: this.#writeStep(await agent.act(readView(belkan), turn), turn) };
    return { knights: writeMove(await agent.act(readPosition(knights), turn)) };
  }

  /**
   * @param {unknown} action
   * @param {Turn} turn
   */
  #writeStep(action, turn) {
    if (typeof action !== "string") {
      throw new TypeError(`act must return an action such as "forward", not ${inspect(action)}`);
    }
    this.#drawn = this.#drawn.concat(this.start.sheet.takeChanges());
    const plan = turn.plan.filter((step) => MOVES.includes(step)).map((step) => step[0]);
    return { action, sheet: this.#drawn, plan: plan.slice(0, MAX_PLAN).join("") };
  }
}

/** @param {Message | undefined} move */
function writeMove(move) {
  if (!Number.isInteger(move?.knight) || !Number.isInteger(move?.movement)) {
    throw new TypeError(`act must return a move from position.legalMoves(), not ${inspect(move)}`);
  }
  return { knight_id: move?.knight, movement: move?.movement };
}

/** @param {unknown} move */
function writeCustomMove(move) {
  const json = JSON.stringify(move);
  if (json === undefined) throw new TypeError(`act must return a move that JSON can hold, not ${inspect(move)}`);
  return { move: JSON.parse(json) };
}

/**
 * @param {Message} start
 * @returns {Start}
 */
function readStart({ match_id, game, seat, seats, clock, options, seed, belkan, custom }) {
  return {
    matchId: match_id,
    game,
    seat,
    seats,
    clock: {
      move: clock?.move_seconds ?? 0,
      bank: clock?.bank_seconds ?? 0,
      increment: clock?.increment_seconds ?? 0,
    },
    options,
    seed,
    random: new Random(seed),
    ruleset: belkan?.ruleset ?? "",
    steps: belkan?.steps ?? 0,
    sheet: new Sheet(belkan?.sheet_rows ?? 0, belkan?.sheet_columns ?? 0),
    settings: custom?.settings ?? {},
  };
}

/** @param {Message} view */
function readPosition({ board, ply, last_move: last }) {
  return new Position(board, ply, last ? { knight: last.knight_id, movement: last.movement } : null);
}

/**
 * @param {Message} view
 * @returns {View}
 */
function readView({ terrain, surface, life, hand, backpack, collision, reset, gps, gifts }) {
  const cell = (/** @type {Message} */ { row, column }) => new Cell(row, column);
  return { terrain, surface, life, hand, backpack, collision, reset, gps: gps ? cell(gps) : null, gifts: gifts.map(cell) };
}
