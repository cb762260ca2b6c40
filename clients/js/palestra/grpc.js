// What serving and joining share: the gRPC library, and the protocol's services.

import { readFileSync } from "node:fs";
import { PlainError } from "./session.js";

/** @import { Message } from "./session.js" */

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

/**
 * Returns a referee's message with its maps as objects. From descriptors, the library reads them as lists.
 * @param {Message | null} message
 * @returns {Message}
 */
export function withMaps(message) {
  const object = (/** @type {Message[] | Message} */ map) =>
    Array.isArray(map) ? Object.fromEntries(map.map(({ key, value }) => [key, value])) : map;
  if (message?.start) message.start.options = object(message.start.options);
  if (message?.end) message.end.metrics = object(message.end.metrics);
  return message ?? {};
}

/**
 * Logs an exception, and returns the cause to give the referee.
 * @param {unknown} error
 */
export function report(error) {
  console.error(error instanceof PlainError ? error.message : error);
  return Buffer.from(String(error).slice(0, MAX_CAUSE)).toString();
}
