/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { Scene } from "./types.d.ts" */
import { html, set } from "viewer/dom.js";
import { duration, number } from "viewer/format.js";
import { things } from "./art.js";
import { deathTally } from "./deaths.js";
import { emblem } from "./legend.js";
import { place, sensesPanel } from "./senses.js";

const actions = ["idle", "forward", "left", "right", "pickup", "putdown", "push", "pop", "give", "throw"];
export const headings = ["north", "east", "south", "west"];

/** @param {number} code */
const slot = (code) => {
  const thing = things[String.fromCharCode(code)];
  return html("span", { class: "slot" }, thing ? emblem(thing) : "");
};

/**
 * Says why the player dies of the shown action, or why it died of the one before.
 * @param {Replay} replay
 */
function deathNotice(replay) {
  const coming = replay.text("death", replay.step + 1);
  if (coming) return `It dies: ${coming}.`;
  return replay.text("death") && `It has just died: ${replay.text("death")}.`;
}

/**
 * The player as it truly is, what its agent was sent, and what that answered.
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {Scene} scene
 */
export function panel(replay, playback, scene) {
  const columns = scene.rows[0].length;
  /** @param {number} index */
  const cell = (index) => ({ row: Math.floor(index / columns), column: index % columns });
  /** @param {string} name */
  const letters = (name) => String.fromCharCode(...replay.row(name));

  const pose = html("span", { id: "pose", class: "muted" });
  const life = html("progress", { max: scene.full_life, "aria-label": "Life" });
  const lifeLeft = html("b");
  const hand = html("span", { id: "hand", class: "slots" });
  const backpack = html("span", { id: "backpack", class: "slots" });
  const senses = sensesPanel();
  const turn = html("span", { class: "muted" });
  const sent = html("div", { class: "sent" }, senses.cone, senses.values);
  const action = html("b", { id: "action" });
  const took = html("span", { class: "muted" });
  const note = html("p", { id: "note", class: "note" });
  const death = html("p", { id: "death" });
  const tally = deathTally(replay, playback);

  let carried = "";
  const drawPlayer = () => {
    pose.textContent = `${place(cell(replay.number("pose") >> 2))} facing ${headings[replay.number("pose") & 3]}`;
    set(life, { value: replay.number("life"), class: replay.number("life") < scene.full_life / 4 ? "bad" : "good" });
    lifeLeft.textContent = number(replay.number("life"));
    if (carried === letters("hand") + letters("backpack")) return;
    carried = letters("hand") + letters("backpack");
    hand.replaceChildren(slot(replay.number("hand")));
    backpack.replaceChildren(...[...replay.row("backpack")].map(slot));
  };

  const drawTurn = () => {
    const over = replay.step === replay.match.max_steps;
    sent.classList.toggle("over", over);
    turn.textContent = over ? "nothing: it is over" : `on turn ${number(replay.step + 1)}`;
    senses.draw({
      terrain: letters("seenTerrain"), surface: letters("seenSurface"),
      life: replay.number("seenLife"), hand: letters("seenHand"), backpack: letters("seenBackpack"),
      collision: replay.number("collision") > 0, reset: replay.number("reset") > 0,
      gps: replay.number("gps") ? cell(replay.number("gps") - 1) : null,
      gifts: [...replay.row("seenGifts")].filter(Boolean).map((gift) => cell(gift - 1)),
    });
    const next = replay.step + 1;
    const answered = next <= replay.last;
    action.textContent = answered ? actions[replay.number("action", next)] : replay.result ? "nothing" : "…";
    took.textContent = answered ? `in ${duration(replay.number("microseconds", next) / 1e6)}` : "";
    note.textContent = replay.text("note", next);
    death.textContent = deathNotice(replay);
  };

  return {
    element: html("div", { class: "card panel" },
      html("section", {}, html("div", { class: "caption" }, html("h2", {}, "The player"), pose),
        html("div", { class: "life" }, html("span", { class: "muted" }, "life"), life, lifeLeft),
        html("div", { class: "carried muted" }, "hand", hand, "backpack", backpack)),
      html("section", { class: "seen" }, html("div", { class: "caption" }, html("h2", {}, "It was sent"), turn), sent),
      html("section", {}, html("div", { class: "caption" }, html("h2", {}, "It answered"), action, took),
        html("div", { class: "answer" }, death, note)),
      tally.element),
    draw() {
      tally.draw();
      drawPlayer();
      drawTurn();
    },
  };
}
