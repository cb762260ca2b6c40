/**
 * Write agents for Palestra's games: extend KnightsAgent, BelkanAgent or, for any other game,
 * GameAgent. Write its act method, and pass the class to run.
 */

export * from "./agent.js";
export * from "./belkan.js";
export * from "./knights.js";
export { Random } from "./random.js";
export { run } from "./run.js";
