// An agent as a gRPC service, for referees to dial.

import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { answerOf, grpc, report, service } from "./grpc.js";
import { PlainError, Session } from "./session.js";

/** @import { ServerDuplexStream, sendUnaryData } from "@grpc/grpc-js" */
/** @import { AgentClass, Message } from "./session.js" */

const DRAIN_MS = 5000;

/**
 * Serves at HOST:PORT or unix:PATH until stopped. Its matches share one thread.
 * @param {AgentClass} agentClass
 * @param {string} address
 */
export async function serve(agentClass, address) {
  const { name, version, game } = agentClass;
  const server = new grpc.Server();
  server.addService(service("AgentService"), {
    Play: (/** @type {ServerDuplexStream<Message, Message>} */ call) => play(agentClass, call),
    Describe: (/** @type {unknown} */ _call, /** @type {sendUnaryData<Message>} */ reply) =>
      reply(null, { agents: [{ name, version: String(version), games: [game] }] }),
  });
  const bind = promisify(server.bindAsync.bind(server));
  const port = await bind(address, grpc.ServerCredentials.createInsecure()).catch(() => {
    throw new PlainError(`cannot listen at ${address}: it must be a free HOST:PORT, or unix:PATH`);
  });
  if (!address.startsWith("unix:")) console.error(`Serving at grpc://${address.replace(/:\d+$/, "")}:${port}`);

  await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  await Promise.race([promisify(server.tryShutdown.bind(server))(), setTimeout(DRAIN_MS)]);
}

/**
 * Plays one match. An exception ends only that match.
 * @param {AgentClass} agentClass
 * @param {ServerDuplexStream<Message, Message>} call
 */
async function play(agentClass, call) {
  const session = new Session(agentClass);
  try {
    for await (const request of call.iterator({ destroyOnReturn: false })) {
      const message = await answerOf(session, request.message);
      if (message) call.write({ message });
    }
    call.end();
  } catch (error) {
    if (call.cancelled && /** @type {Message} */ (error)?.code === "ERR_STREAM_PREMATURE_CLOSE") return;
    call.emit("error", { code: grpc.status.UNKNOWN, details: report(error) });
  }
}
