/** @import { Answer } from "viewer/types.d.ts" */
/** @import { Question } from "./types.d.ts" */
import { button, html } from "viewer/dom.js";
import { number } from "viewer/format.js";
import { keyCap, listen } from "viewer/keyboard.js";
import { legend } from "./legend.js";
import { keepSharp, Painter } from "./paint.js";
import { headings } from "./panel.js";
import { place, sensesPanel } from "./senses.js";

const actionKeys = [
  ["left", "ArrowLeft"], ["forward", "ArrowUp"], ["right", "ArrowRight"], ["idle", "ArrowDown"],
  ["pickup", "p"], ["putdown", "d"], ["push", "b"], ["pop", "o"], ["give", "g"], ["throw", "t"],
];

const advice = "Water needs the bikini in hand, and forest the shoes. A precipice kills. " +
  "Give a key to a door, a bone to a wolf, and a gift to a king.";

/** For how many steps a death is shown. A key that is held down must not sweep it away unread. */
const noticeSteps = 30;

/** The page on which a person walks Belkan, knowing only what an agent would. */
export function walk() {
  /** @type {Question | undefined} */
  let turn;
  /** @type {Answer | undefined} */
  let answer;
  /** A key that came before its turn did. There is one at most, so a held key stops when let go. */
  let early = "";
  let diedAt = -Infinity;

  /** @param {string} choice */
  const choose = (choice) => {
    early = answer ? "" : choice;
    answer?.(choice);
    answer = undefined;
  };

  const senses = sensesPanel();
  const progress = html("p", { id: "walked", class: "muted" });
  const where = html("span", { id: "where", class: "muted" });
  const death = html("p", { id: "death", class: "notice bad", role: "alert", hidden: true });
  const notebook = html("canvas", { role: "img", "aria-label": "What you have seen" });
  const paint = () => {
    if (!turn) return;
    const side = turn.around.length;
    const cells = new TextEncoder().encode(turn.around.join("").replaceAll("?", "\0"));
    const middle = cells.length >> 1;
    const pose = 4 * middle + turn.heading;
    const land = { rows: side, columns: side, cells, things: turn.things, pose, trail: [], plan: [] };
    new Painter(notebook, land, { top: 0, left: 0, across: side }).paint();
  };
  keepSharp(notebook, paint);

  const buttons = actionKeys.map(([action, key]) =>
    button({ "data-action": action }, () => choose(action), action, keyCap(key)));
  const confirmFinish = () => {
    if (confirm("Stand still for the rest of the match?")) choose("finish");
  };
  const finish = button({ id: "finish" }, confirmFinish, "Finish and see the replay");
  const element = html("div", { class: "match-page belkan walk" },
    html("header", {}, html("h1", {}, "Your walk in Belkan"), progress, finish),
    html("div", { class: "scene" },
      html("section", { class: "card eyes" }, html("div", { class: "caption" }, html("h2", {}, "You see")), senses.cone,
        html("div", { class: "actions" }, ...buttons), senses.values),
      html("figure", { class: "card map" },
        html("figcaption", {}, html("h2", {}, "You remember"), where), notebook, death,
        html("p", { class: "muted" }, advice)),
      legend(false)));
  listen(element, actionKeys.map(([action, key]) => ({ keys: [key], help: action, run: () => choose(action) })));

  return {
    element,
    /**
     * @param {Question} asked
     * @param {Answer} reply
     */
    ask(asked, reply) {
      turn = asked;
      answer = reply;
      progress.textContent = `Step ${number(turn.step)} of ${number(turn.steps)}`;
      where.textContent = `facing ${headings[turn.heading]}, ${turn.place ? `at ${place(turn.place)}` : "no GPS yet"}`;
      senses.draw(turn.senses);
      paint();
      if (turn.death) {
        death.textContent = `You died: ${turn.death}. You start again somewhere else, with nothing.`;
        diedAt = turn.step;
        early = ""; // it was meant for the life before
      }
      death.hidden = turn.step >= diedAt + noticeSteps;
      if (early) choose(early);
    },
  };
}
