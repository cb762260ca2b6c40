// An agent that dials a referee with a ticket.

import { X509Certificate, createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { connect } from "node:tls";
import { parseArgs } from "node:util";
import { answerOf, grpc, report, service } from "./grpc.js";
import { PlainError, Session } from "./session.js";

/** @import { Client, Metadata } from "@grpc/grpc-js" */
/** @import { AgentClass, Message } from "./session.js" */
/** @typedef {ReturnType<typeof parse>} Flags */

const PATIENCE_MS = 600_000;
const MAX_PAUSE_MS = 2000;
const KEEPALIVE = { "grpc.keepalive_time_ms": 30_000 };
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\]):\d+$/;
const USAGE = "usage: join --server HOST:PORT --ticket TICKET [--pin sha256:HEX | --ca FILE | --insecure]";

/**
 * Plays the ticket's matches until it has no more, and dials again after a break.
 * @param {AgentClass} agentClass
 * @param {string[]} args
 */
export async function join(agentClass, args) {
  const flags = parse(args);
  const session = new Session(agentClass);
  const metadata = new grpc.Metadata();
  metadata.set("authorization", `Bearer ${flags.ticket}`);
  // The name of the process gives it the same seat of a team again after a break.
  metadata.set("palestra-process", randomUUID());
  let failures = 0;
  let firstFailure = 0;
  for (;;) {
    let client;
    try {
      client = await dial(flags);
      for (;;) await attend(client, metadata.clone(), session, () => (failures = 0));
    } catch (error) {
      const { code, details } = /** @type {Message} */ (error) ?? {};
      if (details === undefined) throw error; // it is not gRPC's
      if (code === grpc.status.OUT_OF_RANGE) return;
      if (code !== grpc.status.UNAVAILABLE) throw new PlainError(`${flags.server} says: ${details}`);
      if (failures++ === 0) {
        firstFailure = performance.now();
        console.error(`Waiting for ${flags.server}: ${details}`);
      } else if (performance.now() - firstFailure > PATIENCE_MS) {
        throw new PlainError(`${flags.server} cannot be reached: ${details}`);
      }
    } finally {
      client?.close();
    }
    await setTimeout(Math.min(50 * failures, MAX_PAUSE_MS));
  }
}

/**
 * Plays one match, and calls heard each time that the referee is heard from.
 * @param {Client} client
 * @param {Metadata} metadata
 * @param {Session} session
 * @param {() => void} heard
 */
async function attend(client, metadata, session, heard) {
  const { path, requestSerialize, responseDeserialize } = service("LobbyService").Join;
  const call = client.makeBidiStreamRequest(path, requestSerialize, responseDeserialize, metadata);
  let failed = false;
  for await (const { ping, message } of call) {
    heard();
    if (ping) call.write({ pong: ping });
    if (!message || failed) continue;
    try {
      const answer = await answerOf(session, message);
      if (answer) call.write({ message: answer });
    } catch (error) {
      failed = true; // it loses only this match
      call.write({ failure: report(error) });
    }
  }
}

/** @param {Flags} flags */
async function dial({ server, pin, ca, insecure }) {
  if (insecure || (LOOPBACK.test(server) && !pin && !ca)) {
    return new grpc.Client(server, grpc.credentials.createInsecure(), KEEPALIVE);
  }
  if (ca || !pin) return new grpc.Client(server, grpc.credentials.createSsl(ca), KEEPALIVE);
  // The certificate that passes the pin becomes the only root. Every certificate
  // that a referee makes for itself bears the name localhost.
  const trust = grpc.credentials.createSsl(await pinnedCertificate(server, pin));
  return new grpc.Client(server, trust, { ...KEEPALIVE, "grpc.ssl_target_name_override": "localhost" });
}

/**
 * @param {string} server
 * @param {string} pin
 */
async function pinnedCertificate(server, pin) {
  const colon = server.lastIndexOf(":");
  const host = server.slice(0, colon).replace(/^\[|\]$/g, "");
  const socket = connect(Number(server.slice(colon + 1)), host, { rejectUnauthorized: false, ALPNProtocols: ["h2"] });
  try {
    await once(socket, "secureConnect", { signal: AbortSignal.timeout(10_000) });
  } catch (error) {
    socket.destroy();
    throw Object.assign(new Error(), { code: grpc.status.UNAVAILABLE, details: String(error) });
  }
  const { raw } = socket.getPeerCertificate();
  socket.destroy();
  const found = `sha256:${createHash("sha256").update(raw).digest("hex")}`;
  if (found !== pin.toLowerCase()) {
    throw new PlainError(`the certificate of ${server} does not match the pin: it is ${found}`);
  }
  return Buffer.from(new X509Certificate(raw).toString());
}

/** @param {string[]} args */
function parse(args) {
  const text = /** @type {const} */ ({ type: "string" });
  try {
    const options = { server: text, ticket: text, pin: text, ca: text, insecure: /** @type {const} */ ({ type: "boolean" }) };
    const { values } = parseArgs({ args, options });
    const { env } = process;
    const { server = env.PALESTRA_SERVER ?? "", ticket = env.PALESTRA_TICKET, pin = env.PALESTRA_PIN } = values;
    if (!/.:\d{1,5}$/.test(server) || !ticket) throw new Error("a server and a ticket are needed");
    if ([values.pin, values.ca, values.insecure].filter(Boolean).length > 1) {
      throw new Error("give only one of --pin, --ca and --insecure");
    }
    return { server, ticket, pin, ca: values.ca ? readFileSync(values.ca) : null, insecure: values.insecure };
  } catch (error) {
    throw new PlainError(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}
