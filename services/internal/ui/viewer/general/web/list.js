/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
import { html } from "viewer/dom.js";
import { duration, number } from "viewer/format.js";
import { capitalized, seatTag, shortText } from "./text.js";

/** The list has only this many turns on each side of the shown one, so that a long match stays quick. */
const reach = 50;

/**
 * The list of turns. A click on one goes to it.
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {string} word is the game's word for a turn
 */
export function turnList(replay, playback, word) {
  const headings = [capitalized(word), "Player", "Move", "Time", "Note"].map((name) => html("th", {}, name));
  const rows = html("tbody");
  const element = html("div", { id: "moves", class: "scroll", tabindex: 0, role: "region", "aria-label": "Moves" },
    html("table", {}, html("thead", {}, html("tr", {}, ...headings)), rows));

  /** @param {number} step */
  const newRow = (step) => {
    const row = html("tr", {},
      html("td", { class: "muted" }, number(step)),
      html("td", {}, seatTag(replay.number("seat", step))),
      html("td", { class: "move" }, shortText(JSON.parse(replay.text("move", step))).slice(0, 80)),
      html("td", { class: "muted" }, duration(replay.number("microseconds", step) / 1e6)),
      html("td", { class: "muted" }, replay.text("note", step)));
    row.addEventListener("click", () => playback.seek(step));
    return row;
  };

  let first = 1; // the step of the first row
  let marked = -1;
  const centre = () => {
    element.scrollTop = (rows.rows[marked - first]?.offsetTop ?? 0) - element.clientHeight / 2;
  };
  new ResizeObserver(centre).observe(element);

  return {
    element,
    draw() {
      const from = Math.max(1, replay.step - reach);
      const to = Math.min(replay.last, replay.step + reach);
      if (from !== first) rows.replaceChildren();
      first = from;
      for (let step = first + rows.rows.length; step <= to; step++) rows.append(newRow(step));
      if (marked === replay.step) return;
      marked = replay.step;
      rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
      rows.rows[marked - first]?.setAttribute("aria-current", "step");
      centre();
    },
  };
}
