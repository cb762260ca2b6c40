// What serving and joining share: the gRPC library, and the protocol's services.

import { readFileSync } from "node:fs";
import { PlainError } from "./session.js";
import { fromWire, toWire } from "./wire.js";

/** @import { Message, Session } from "./session.js" */

const [grpc, loader] = await Promise.all([import("@grpc/grpc-js"), import("@grpc/proto-loader")]).catch(() => {
  throw new PlainError("gRPC needs two libraries: run npm install @grpc/grpc-js @grpc/proto-loader");
});

export { grpc };

const MAX_CAUSE = 1000;

// With these options, messages have the same shape as in JSON lines.
const definitions = loader.loadFileDescriptorSetFromBuffer(readFileSync(new URL("protocol.binpb", import.meta.url)), {
  keepCase: true,
  defaults: true,
});

/**
 * Returns the methods of one of the protocol's services.
 * @param {string} name
 */
export function service(name) {
  return /** @type {import("@grpc/proto-loader").ServiceDefinition} */ (definitions[`palestra.agent.v1.${name}`]);
}

// The library is shown a start with no options, to learn how it reads and writes a map.
const { requestSerialize, requestDeserialize } = service("AgentService").Play;
const probe = /** @type {Message} */ (requestDeserialize(requestSerialize({ message: { start: {} } })));
const MAPS_ARE_LISTS = Array.isArray(probe.message.start.options);

/**
 * Returns a session's answer to a message, both in the library's form, or null if it needs none.
 * @param {Session} session
 * @param {Message | null} message
 */
export async function answerOf(session, message) {
  const answer = await session.answer(fromWire(message));
  return answer && toWire(answer, MAPS_ARE_LISTS);
}

/**
 * Logs an exception, and returns the cause to give the referee.
 * @param {unknown} error
 */
export function report(error) {
  console.error(error instanceof PlainError ? error.message : error);
  return Buffer.from(String(error).slice(0, MAX_CAUSE)).toString();
}
