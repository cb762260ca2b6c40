/** @import { Playback } from "./playback.js" */
/** @import { Tape } from "./tape.js" */
/** @import { Mark, Shortcut } from "./types.d.ts" */
import { html, iconButton, set, svg } from "./dom.js";
import { number } from "./format.js";

/** How near to a mark, in pixels, a click must be to land on it. */
const reach = 8;

/**
 * One kind of mark: a lane of ticks over the scrubber, and buttons to jump by.
 * @param {Mark} mark
 * @param {number} index
 * @param {Tape} tape
 * @param {Playback} playback
 */
function lane(mark, index, tape, playback) {
  /** @type {number[]} */
  const steps = [];
  let searched = 0;
  const name = mark.name.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
  const before = () => steps.findLast((step) => step < tape.step);
  const after = () => steps.find((step) => step > tape.step);
  /** @param {number | undefined} step */
  const jump = (step) => step !== undefined && playback.seek(step);

  const path = svg("path");
  const ticks = svg("svg", { class: `lane mark-${index}`, preserveAspectRatio: "none", "aria-hidden": "true" }, path);
  ticks.addEventListener("click", (event) => {
    const { left, width } = ticks.getBoundingClientRect();
    const pointed = ((event.clientX - left) / width) * tape.last;
    const nearest = steps.reduce((best, step) => (Math.abs(step - pointed) < Math.abs(best - pointed) ? step : best), Infinity);
    playback.seek(Math.abs(nearest - pointed) <= (reach * tape.last) / width ? nearest : pointed);
  });
  const total = html("b");
  const back = iconButton("back", `Previous ${name}`, () => jump(before()));
  const forward = iconButton("forward", `Next ${name}`, () => jump(after()));

  return {
    ticks,
    chip: html("span", { class: `chip mark-${index}` }, back, html("i"), `${mark.name} `, total, forward),
    /** @type {Shortcut} */
    shortcut: { keys: [mark.key, mark.key.toUpperCase()], help: `Next or previous ${name}`, run: (i) => jump(i ? before() : after()) },
    draw() {
      if (searched <= tape.last) {
        for (; searched <= tape.last; searched++) if (searched > 0 && mark.at(searched)) steps.push(mark.before ? searched - 1 : searched);
        set(ticks, { viewBox: `0 0 ${Math.max(1, tape.last)} 1` });
        set(path, { d: steps.map((step) => `M${step} 0v1`).join("") });
      }
      total.textContent = `${number(steps.findLastIndex((step) => step <= tape.step) + 1)}/${number(steps.length)}`;
    },
  };
}

/**
 * The scrubber, under its lanes of marks.
 * @param {Mark[]} marks
 * @param {Tape} tape
 * @param {Playback} playback
 */
export function timeline(marks, tape, playback) {
  const lanes = marks.map((mark, i) => lane(mark, i, tape, playback));
  const scrubber = html("input", { id: "scrubber", type: "range", min: 0, "aria-label": "Timeline" });
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));

  return {
    element: html("div", { class: "timeline" }, ...lanes.map(({ ticks }) => ticks), scrubber),
    chips: html("div", { class: "chips" }, ...lanes.map(({ chip }) => chip)),
    shortcuts: lanes.map(({ shortcut }) => shortcut),
    draw() {
      scrubber.max = String(tape.last);
      scrubber.valueAsNumber = tape.step;
      scrubber.style.setProperty("--played", `${(100 * tape.step) / Math.max(1, tape.last)}%`);
      for (const each of lanes) each.draw();
    },
  };
}
