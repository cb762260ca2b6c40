// The entry point, which picks a transport by how the program was started.

import { Agent } from "./agent.js";
import { PlainError } from "./session.js";
import { converse, playDirectly, takeStdout } from "./stdio.js";

/** @import { AgentClass } from "./session.js" */

// Taken on import, since the agent's own module may print before it calls run.
const sendToReferee = process.env.PALESTRA_STDIO === "1" ? takeStdout() : null;

/**
 * Plays with a new agent for each match, and then exits.
 *
 * - Started by a referee, it speaks JSON lines, and what is printed goes to stderr.
 * - With PALESTRA_LISTEN set to HOST:PORT or unix:PATH, it serves gRPC there.
 * - With the arguments "join --server HOST:PORT --ticket TICKET", it dials a referee.
 * - Otherwise it starts an untimed match, and passes its arguments to "palestra play".
 *   For a GameAgent, the first argument is the game's folder or name.
 *
 * @param {AgentClass} agentClass
 * @returns {Promise<void>}
 */
export async function run(agentClass) {
  if (!(agentClass?.prototype instanceof Agent)) {
    throw new TypeError("run takes a class that extends KnightsAgent, BelkanAgent or GameAgent");
  }
  let status = 1;
  try {
    status = await play(agentClass, process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof PlainError)) console.error(error);
    console.error(error instanceof PlainError ? error.message : `It crashed with ${error}`); // the referee quotes the last line
  }
  // The agent's timers must not keep it alive, but what it printed must get out.
  process.stderr.write("", () => process.exit(status));
}

/**
 * @param {AgentClass} agentClass
 * @param {string[]} args
 */
async function play(agentClass, args) {
  if (sendToReferee) {
    await converse(agentClass, process.stdin, sendToReferee);
  } else if (process.env.PALESTRA_LISTEN) {
    const { serve } = await import("./serve.js");
    await serve(agentClass, process.env.PALESTRA_LISTEN);
  } else if (args[0] === "join") {
    const { join } = await import("./join.js");
    await join(agentClass, args.slice(1));
  } else {
    return playDirectly(agentClass, args);
  }
  return 0;
}
