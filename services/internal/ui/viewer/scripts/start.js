// Starts the viewer, from frames in the page or from a stream of events.

/** @import { Batch, Game, PlayPage, Turn } from "./types.d.ts" */
import { html } from "./dom.js";
import { matchPage } from "./match.js";
import { decode } from "./replay.js";

const root = /** @type {HTMLElement} */ (document.getElementById("viewer"));
const problem = html("p", { id: "problem", class: "notice bad", role: "alert", hidden: true });
const waiting = html("p", { class: "empty" }, "Waiting for the match to start…");

/** @type {Game} */
let game;
/** @type {ReturnType<typeof matchPage> | undefined} */
let shown;
/** @type {PlayPage | undefined} */
let playPage;
let latestTurn = 0;

/** @param {string} text is empty when all is well again. */
function showProblem(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

/** @param {Batch} batch */
function load(batch) {
  // A match that failed through no agent's fault is played again from its start.
  if (shown && batch.match && batch.match.id !== shown.id) return location.reload();
  if (!shown && batch.match) {
    shown = matchPage(game, batch.match, root.dataset.autoplay === "true");
    root.replaceChildren(problem, shown.element);
  }
  shown?.load(batch);
  root.dataset.state = batch.result ? "finished" : "live";
}

/**
 * Sends a person's choice. If it does not arrive, the turn is asked again.
 * @param {Turn} turn
 * @param {string} choice
 */
async function send(turn, choice) {
  const body = new URLSearchParams({ turn: String(turn.id), choice });
  const response = await fetch(root.dataset.moves ?? "", { method: "POST", body }).catch(() => undefined);
  const answeredAlready = response?.status === 409;
  if (response?.ok || answeredAlready || turn.id !== latestTurn) return showProblem("");
  showProblem("Your move did not reach Palestra. If it is still running, make the move again.");
  ask(turn);
}

/** @param {Turn} turn */
function ask(turn) {
  latestTurn = turn.id;
  /** @param {string} choice */
  const answer = (choice) => void send(turn, choice);
  if (shown) return shown.ask(turn.question, answer);
  // No frames came before the turn, so they are held back until the match is over.
  if (!playPage) {
    playPage = game.playPage?.();
    root.replaceChildren(problem, playPage?.element ?? waiting);
  }
  playPage?.ask(turn.question, answer);
}

/** @param {string} address */
function follow(address) {
  root.replaceChildren(problem, waiting);
  const events = new EventSource(address);
  events.onopen = () => showProblem("");
  events.onerror = () => {
    // A browser tries a lost connection again by itself. It gives up only if the server refuses the stream.
    const refused = events.readyState === EventSource.CLOSED;
    showProblem(refused
      ? "The server no longer sends this match. Reload the page: you may have to sign in again."
      : "The connection to Palestra is lost. What has arrived can still be watched.");
  };
  events.addEventListener("frames", ({ data }) => {
    const batch = JSON.parse(data);
    if (batch.result) events.close();
    load(batch);
  });
  events.addEventListener("waiting", ({ data }) => {
    waiting.textContent = `The match has not started. ${JSON.parse(data)}`;
  });
  events.addEventListener("turn", ({ data }) => ask(JSON.parse(data)));
  events.addEventListener("problem", ({ data }) => {
    events.close();
    waiting.remove();
    showProblem(JSON.parse(data));
  });
}

/** @param {string} packed */
async function unpack(packed) {
  root.replaceChildren(problem);
  try {
    const json = new Blob([decode(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    load(await new Response(json).json());
  } catch (error) {
    showProblem(`This replay cannot be shown, so the file may be damaged: export it again. (${error})`);
  }
}

/**
 * Shows the page's match. A game's main.js calls this once.
 * @param {Game} played
 */
export function start(played) {
  game = played;
  if (root.dataset.events) follow(root.dataset.events);
  else void unpack(document.querySelector("template")?.content.textContent ?? "");
}
