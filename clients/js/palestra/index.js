/**
 * Write agents for Palestra's games: extend KnightsAgent or BelkanAgent, write
 * its act method, and pass the class to run.
 */

export * from "./agent.js";
export * from "./belkan.js";
export * from "./knights.js";
export { Random } from "./random.js";
export { run } from "./run.js";
