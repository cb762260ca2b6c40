/** @import { Playback } from "./playback.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Marker, Shortcut } from "./types.d.ts" */
import { html, iconButton, set, svg } from "./dom.js";
import { number } from "./format.js";

/** How near to a marker, in pixels, a click must be to land on it. */
const reach = 8;

/**
 * One kind of marker: a lane of ticks over the scrubber, and buttons to jump by.
 * @param {Marker} marker
 * @param {number} index
 * @param {Replay} replay
 * @param {Playback} playback
 */
function lane(marker, index, replay, playback) {
  /** @type {number[]} */
  const steps = [];
  let searched = 0;
  const name = marker.name.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
  const before = () => steps.findLast((step) => step < replay.step);
  const after = () => steps.find((step) => step > replay.step);
  /** @param {number | undefined} step */
  const jump = (step) => step !== undefined && playback.seek(step);

  const path = svg("path");
  const ticks = svg("svg", { class: `lane mark-${index}`, preserveAspectRatio: "none", "aria-hidden": "true" }, path);
  ticks.addEventListener("click", (event) => {
    const { left, width } = ticks.getBoundingClientRect();
    const pointed = ((event.clientX - left) / width) * replay.last;
    const distance = (/** @type {number} */ step) => Math.abs(step - pointed);
    const nearest = steps.reduce((best, step) => (distance(step) < distance(best) ? step : best), Infinity);
    playback.seek(distance(nearest) <= (reach * replay.last) / width ? nearest : pointed);
  });
  const total = html("b");
  const back = iconButton("back", `Previous ${name}`, () => jump(before()));
  const forward = iconButton("forward", `Next ${name}`, () => jump(after()));

  return {
    ticks,
    chip: html("span", { class: `chip mark-${index}` }, back, html("i"), `${marker.name} `, total, forward),
    /** @type {Shortcut} */
    shortcut: {
      keys: [marker.key, marker.key.toUpperCase()],
      help: `Next or previous ${name}`,
      run: (i) => jump(i === 0 ? after() : before()),
    },
    draw() {
      if (searched <= replay.last) {
        for (; searched <= replay.last; searched++) {
          if (searched > 0 && marker.at(searched)) steps.push(marker.before ? searched - 1 : searched);
        }
        set(ticks, { viewBox: `0 0 ${Math.max(1, replay.last)} 1` });
        set(path, { d: steps.map((step) => `M${step} 0v1`).join("") });
      }
      total.textContent = `${number(steps.findLastIndex((step) => step <= replay.step) + 1)}/${number(steps.length)}`;
    },
  };
}

/**
 * The scrubber, under its lanes of markers.
 * @param {Marker[]} markers
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function timeline(markers, replay, playback) {
  const lanes = markers.map((marker, i) => lane(marker, i, replay, playback));
  const scrubber = html("input", { id: "scrubber", type: "range", min: 0, "aria-label": "Timeline" });
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));

  return {
    element: html("div", { class: "timeline" }, ...lanes.map(({ ticks }) => ticks), scrubber),
    chips: html("div", { class: "chips" }, ...lanes.map(({ chip }) => chip)),
    shortcuts: lanes.map(({ shortcut }) => shortcut),
    draw() {
      scrubber.max = String(replay.last);
      scrubber.valueAsNumber = replay.step;
      scrubber.style.setProperty("--played", `${(100 * replay.step) / Math.max(1, replay.last)}%`);
      for (const each of lanes) each.draw();
    },
  };
}
