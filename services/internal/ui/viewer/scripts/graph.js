/** @import { Playback } from "./playback.js" */
/** @import { Replay } from "./replay.js" */
import { html, onDrag, set, svg } from "./dom.js";

/**
 * @typedef {object} Line
 * @property {string} id names the element that has its present value
 * @property {string} tone is a class that gives it a colour
 * @property {(step: number) => number} value
 * @property {(value: number) => string} format
 * @property {(value: number) => string} [scale] is a shorter format, for the axis
 */

const columns = 400;

/**
 * Traces a line through the lowest and highest value of each column, so that a dip
 * of one step in 20,000 still shows.
 * @param {Line} line
 * @param {number} last
 */
function trace(line, last) {
  const stride = Math.ceil((last + 1) / columns);
  let path = `M0 ${-line.value(0)}`;
  let top = 0;
  let bottom = 0;
  for (let from = 0; from <= last; from += stride) {
    const to = Math.min(last, from + stride - 1);
    let [low, high] = [Infinity, -Infinity];
    for (let step = from; step <= to; step++) {
      low = Math.min(low, line.value(step));
      high = Math.max(high, line.value(step));
    }
    path += `H${to}V${-low}V${-high}V${-line.value(to)}`;
    top = Math.max(top, high);
    bottom = Math.min(bottom, low);
  }
  return { path, top, bottom };
}

/**
 * A graph over the whole match, which can be dragged like the scrubber.
 * @param {{ title: string, lines: Line[], top: number }} options top is the least that the axis reaches
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function graph({ title, lines, top }, replay, playback) {
  const parts = lines.map((line) => ({
    line,
    area: svg("path", { class: `area ${line.tone}` }),
    stroke: svg("path", { class: `stroke ${line.tone}` }),
    reading: html("b", { id: line.id, class: line.tone }),
  }));
  const cursor = svg("line", { class: "cursor" });
  const plot = svg("svg", { preserveAspectRatio: "none", role: "img", "aria-label": `Graph of ${title.toLowerCase()}` },
    ...parts.flatMap(({ area, stroke }) => [area, stroke]), cursor);
  onDrag(plot, (fraction) => playback.seek(fraction * replay.last));
  const topLabel = html("span");
  const bottomLabel = html("span");
  let traced = "";

  const retrace = () => {
    let highest = top;
    let lowest = 0;
    for (const { line, area, stroke } of parts) {
      const { path, top: peak, bottom } = trace(line, replay.last);
      set(stroke, { d: path });
      set(area, { d: `${path}V0H0z` });
      highest = Math.max(highest, peak);
      lowest = Math.min(lowest, bottom);
    }
    set(plot, { viewBox: `0 ${-highest} ${Math.max(1, replay.last)} ${highest - lowest}` });
    set(cursor, { y1: -highest, y2: -lowest });
    const label = lines[0].scale ?? lines[0].format;
    topLabel.textContent = label(highest);
    bottomLabel.textContent = lowest < 0 ? label(lowest) : "0";
  };

  return {
    element: html("figure", { class: "card graph" },
      html("figcaption", {}, html("h2", {}, title), ...parts.map(({ reading }) => reading)),
      html("div", {}, html("div", { class: "scale" }, topLabel, bottomLabel), plot)),
    draw() {
      const extent = `${replay.last} ${Boolean(replay.result)}`;
      if (traced !== extent) retrace();
      traced = extent;
      set(cursor, { x1: replay.step, x2: replay.step });
      for (const { line, reading } of parts) reading.textContent = line.format(line.value(replay.step));
    },
  };
}
