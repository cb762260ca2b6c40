// The protocol as JSON lines: with a referee that started us, or one that we start.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { GameAgent } from "./agent.js";
import { PlainError, Session } from "./session.js";

/** @import { Readable, Writable } from "node:stream" */
/** @import { AgentClass } from "./session.js" */
/** @typedef {(line: string) => void} Send */

/**
 * Keeps stdout for the protocol, and sends whatever is printed to stderr.
 * @returns {Send}
 */
export function takeStdout() {
  const send = sender(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return send;
}

/**
 * @param {Writable} stream
 * @returns {Send}
 */
function sender(stream) {
  stream.on("error", () => {}); // the referee has gone, so its other stream ends too
  return stream.write.bind(stream);
}

/**
 * Answers the referee until it closes its stream.
 * @param {AgentClass} agentClass
 * @param {Readable} incoming
 * @param {Send} send
 */
export async function converse(agentClass, incoming, send) {
  const session = new Session(agentClass);
  for await (const line of createInterface({ input: incoming, crlfDelay: Infinity })) {
    const answer = await session.answer(JSON.parse(line));
    if (answer) send(JSON.stringify(answer) + "\n");
  }
}

/**
 * Plays an untimed match under a referee that is our child, and returns its exit status.
 * @param {AgentClass} agentClass
 * @param {string[]} args
 * @returns {Promise<number>}
 */
export async function playDirectly(agentClass, args) {
  let { game } = agentClass;
  const onlyFlags = args.length === 0 || args[0].startsWith("-");
  if (agentClass.prototype instanceof GameAgent) {
    if (onlyFlags) throw new PlainError("give the game's folder or name as the first argument, and then any opponents");
    [game, ...args] = args;
  } else if (game === "knights" && onlyFlags) {
    args = ["greedy", ...args];
  }
  const program = process.env.PALESTRA_BIN || "palestra";
  const referee = spawn(program, ["play", game, "stdio", ...args, "--no-clock"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  try {
    await once(referee, "spawn");
  } catch {
    throw new PlainError(`cannot start ${program}: put palestra on the PATH, or its path in PALESTRA_BIN`);
  }
  const exited = once(referee, "exit");
  try {
    await converse(agentClass, referee.stdout, sender(referee.stdin));
  } finally {
    referee.stdin.end();
    await exited; // so that its report comes before a stack trace
  }
  return referee.exitCode ?? 1;
}
