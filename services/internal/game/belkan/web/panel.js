/** @import { Tape } from "../tape.js" */
/** @import { BelkanScene } from "../types.d.ts" */
import { html, set } from "../dom.js";
import { duration, number } from "../format.js";
import { things } from "./art.js";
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
 * The player as it truly is, what its agent was sent, and what that answered.
 * @param {Tape} tape
 * @param {BelkanScene} scene
 */
export function panel(tape, scene) {
  const columns = scene.rows[0].length;
  /** @param {number} index */
  const cell = (index) => ({ row: Math.floor(index / columns), column: index % columns });
  /** @param {string} name */
  const letters = (name) => String.fromCharCode(...tape.row(name));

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

  let carried = "";
  const drawPlayer = () => {
    pose.textContent = `${place(cell(tape.number("pose") >> 2))} facing ${headings[tape.number("pose") & 3]}`;
    set(life, { value: tape.number("life"), class: tape.number("life") < scene.full_life / 4 ? "bad" : "good" });
    lifeLeft.textContent = number(tape.number("life"));
    if (carried === letters("hand") + letters("backpack")) return;
    carried = letters("hand") + letters("backpack");
    hand.replaceChildren(slot(tape.number("hand")));
    backpack.replaceChildren(...[...tape.row("backpack")].map(slot));
  };

  const drawTurn = () => {
    const over = tape.step === tape.title.steps;
    sent.classList.toggle("over", over);
    turn.textContent = over ? "nothing: it is over" : `on turn ${number(tape.step + 1)}`;
    senses.draw({
      terrain: letters("seenTerrain"), surface: letters("seenSurface"),
      life: tape.number("seenLife"), hand: letters("seenHand"), backpack: letters("seenBackpack"),
      collision: tape.number("collision") > 0, reset: tape.number("reset") > 0,
      gps: tape.number("gps") ? cell(tape.number("gps") - 1) : null,
      gifts: [...tape.row("seenGifts")].filter(Boolean).map((gift) => cell(gift - 1)),
    });
    const next = tape.step + 1;
    const answered = next <= tape.last;
    action.textContent = answered ? actions[tape.number("action", next)] : tape.result ? "nothing" : "…";
    took.textContent = answered ? `in ${duration(tape.number("microseconds", next) / 1e6)}` : "";
    note.textContent = tape.text("note", next);
  };

  return {
    element: html("div", { class: "card panel" },
      html("section", {}, html("div", { class: "caption" }, html("h2", {}, "The player"), pose),
        html("div", { class: "life" }, html("span", { class: "muted" }, "life"), life, lifeLeft),
        html("div", { class: "carried muted" }, "hand", hand, "backpack", backpack)),
      html("section", {}, html("div", { class: "caption" }, html("h2", {}, "It was sent"), turn), sent),
      html("section", {}, html("div", { class: "caption" }, html("h2", {}, "It answered"), action, took), note)),
    draw() {
      drawPlayer();
      drawTurn();
    },
  };
}
