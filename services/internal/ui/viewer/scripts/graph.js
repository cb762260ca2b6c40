/** @import { Playback } from "./playback.js" */
/** @import { Tape } from "./tape.js" */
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
  for (let from = 0; from <= last; from += stride) {
    const to = Math.min(last, from + stride - 1);
    let [low, high] = [Infinity, -Infinity];
    for (let step = from; step <= to; step++) {
      low = Math.min(low, line.value(step));
      high = Math.max(high, line.value(step));
    }
    path += `H${to}V${-low}V${-high}V${-line.value(to)}`;
    top = Math.max(top, high);
  }
  return { path, top };
}

/**
 * A graph over the whole match, which can be dragged like the scrubber.
 * @param {{ title: string, lines: Line[], top: number }} options top is the least that the axis reaches
 * @param {Tape} tape
 * @param {Playback} playback
 */
export function graph({ title, lines, top }, tape, playback) {
  const parts = lines.map((line) => ({
    line,
    area: svg("path", { class: `area ${line.tone}` }),
    stroke: svg("path", { class: `stroke ${line.tone}` }),
    reading: html("b", { id: line.id, class: line.tone }),
  }));
  const cursor = svg("line", { class: "cursor", y1: "-100%", y2: 0 });
  const plot = svg("svg", { preserveAspectRatio: "none", role: "img", "aria-label": `Graph of ${title.toLowerCase()}` },
    ...parts.flatMap(({ area, stroke }) => [area, stroke]), cursor);
  onDrag(plot, (fraction) => playback.seek(fraction * tape.last));
  const scale = html("span");
  let traced = "";

  const retrace = () => {
    let highest = top;
    for (const { line, area, stroke } of parts) {
      const { path, top: peak } = trace(line, tape.last);
      set(stroke, { d: path });
      set(area, { d: `${path}V0H0z` });
      highest = Math.max(highest, peak);
    }
    set(plot, { viewBox: `0 ${-highest} ${Math.max(1, tape.last)} ${highest}` });
    scale.textContent = (lines[0].scale ?? lines[0].format)(highest);
  };

  return {
    element: html("figure", { class: "card graph" },
      html("figcaption", {}, html("h2", {}, title), ...parts.map(({ reading }) => reading)), html("div", {}, html("div", { class: "scale" }, scale, html("span", {}, "0")), plot)),
    draw() {
      const extent = `${tape.last} ${Boolean(tape.result)}`;
      if (traced !== extent) retrace();
      traced = extent;
      set(cursor, { x1: tape.step, x2: tape.step });
      for (const { line, reading } of parts) reading.textContent = line.format(line.value(tape.step));
    },
  };
}
