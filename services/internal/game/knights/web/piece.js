import { svg } from "viewer/dom.js";

const horse = "M30 76C30 66 39 60 46 50C42 50 38 52 35 54C32 58 28 60 24 57C19 57 15 52 18 47C22 41 27 35 30 28" +
  "C32 24 35 21 39 20L39 9L48 17L54 10L57 20C73 26 78 48 74 76Z";
const mane = "M56 27C66 34 69 50 67 69";

/**
 * Draws a knight, with its id on its base if it has one.
 * @param {number} player
 */
export function piece(player, id = "") {
  return svg("svg", { class: `piece player-${player}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("g", { transform: player === 1 ? "matrix(-1 0 0 1 100 0)" : "" },
      svg("path", { d: horse }),
      svg("path", { class: "line", d: mane }),
      svg("circle", { class: "dot", cx: 38, cy: 33, r: 2.8 }),
      svg("circle", { class: "dot", cx: 23.5, cy: 50, r: 1.5 })),
    svg("rect", { x: 23, y: 74, width: 54, height: 18, rx: 5 }),
    svg("text", { x: 50, y: 88.5 }, id));
}

/** @param {number} id */
export const owner = (id) => Math.floor(id / 100);

/** @param {number} square */
export const place = (square) => `(${square % 8}, ${square >> 3})`;
