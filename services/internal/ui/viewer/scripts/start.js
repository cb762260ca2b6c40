// Starts the viewer, from a film in the page or from a stream of events.

/** @import { Reel, Turn } from "./types.d.ts" */
import { walk } from "./belkan/walk.js";
import { html } from "./dom.js";
import { stage } from "./stage.js";
import { decode } from "./tape.js";

const root = /** @type {HTMLElement} */ (document.getElementById("viewer"));
const problem = html("p", { id: "problem", class: "notice bad", role: "alert", hidden: true });
const waiting = html("p", { class: "empty" }, "Waiting for the match to start…");

/** @type {ReturnType<typeof stage> | undefined} */
let shown;
/** @type {ReturnType<typeof walk> | undefined} */
let walking;

/** @param {string} text is empty when all is well again. */
function complain(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

/** @param {Reel} reel */
function load(reel) {
  // A match that failed through no agent's fault is played again from its start.
  if (shown && reel.title && reel.title.match !== shown.match) return location.reload();
  if (!shown && reel.title) {
    shown = stage(reel.title, root.dataset.autoplay === "true");
    root.replaceChildren(problem, shown.element);
  }
  shown?.load(reel);
  root.dataset.state = reel.result ? "finished" : "live";
}

/** @param {Turn} turn */
function ask(turn) {
  /** @param {string} choice */
  const answer = (choice) => {
    const body = new URLSearchParams({ turn: String(turn.id), choice });
    fetch(root.dataset.moves ?? "", { method: "POST", body }).catch(() => complain("Your move did not reach Palestra. Is it still running?"));
  };
  if (!turn.belkan) return shown?.ask(turn, answer);
  if (!walking) {
    walking = walk();
    root.replaceChildren(problem, walking.element);
  }
  walking.ask(turn.belkan, answer);
}

/** @param {string} address */
function follow(address) {
  root.replaceChildren(problem, waiting);
  const events = new EventSource(address);
  events.onopen = () => complain("");
  events.onerror = () => complain("The connection to Palestra is lost. What has arrived can still be watched.");
  events.addEventListener("reel", ({ data }) => {
    const reel = JSON.parse(data);
    if (reel.result) events.close();
    load(reel);
  });
  events.addEventListener("waiting", ({ data }) => (waiting.textContent = `The match has not started. ${JSON.parse(data)}`));
  events.addEventListener("turn", ({ data }) => ask(JSON.parse(data)));
  events.addEventListener("problem", ({ data }) => {
    events.close();
    waiting.remove();
    complain(JSON.parse(data));
  });
}

/** @param {string} packed */
async function unpack(packed) {
  root.replaceChildren(problem);
  try {
    const json = new Blob([decode(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    load(await new Response(json).json());
  } catch (error) {
    complain(`This replay cannot be shown, so the file may be damaged: export it again. (${error})`);
  }
}

if (root.dataset.events) follow(root.dataset.events);
else void unpack(document.querySelector("template")?.content.textContent ?? "");
