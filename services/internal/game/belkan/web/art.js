// The pictures of Belkan, as paths in a box of 24 by 24. Terrains differ in
// lightness and in pattern, and things in shape, so no meaning rests on hue.

/** @typedef {[path: string, fill: string, stroke?: string]} Layer */
/** @typedef {{ name: string, ground?: string, layers: Layer[] }} Picture */

const ink = "#1c1a22";
const white = "#ffffff";

/** @type {Record<string, Picture>} */
export const terrains = {
  T: { name: "Earth", ground: "#d8bf8c", layers: [["M5 6h2v1H5zm11 3h2v1h-2zm-7 8h2v1H9zm10 2h1v1h-1z", "#bfa36c"]] },
  S: { name: "Stone", ground: "#f2efe8", layers: [["M4 5h7v5H4zm9 9h7v5h-7z", "#e3ded2"]] },
  K: { name: "GPS point", ground: "#ffdf1f", layers: [["M12 6a6 6 0 1 0 .01 0zM12 2v7m0 6v7M2 12h7m6 0h7", "", ink]] },
  D: { name: "Doorway", ground: "#c08a55", layers: [["M0 0h4v4H0zm20 0h4v4h-4zM0 20h4v4H0zm20 0h4v4h-4z", "#5c4850"]] },
  B: { name: "Forest", ground: "#4f9060", layers: [["M12 3l5 8h-2.5l4.5 7h-6v3h-2v-3H5l4.5-7H7z", "#2f6a44"]] },
  A: { name: "Water", ground: "#72b6ea", layers: [["M3 8q2.5-3 5 0t5 0M11 17q2.5-3 5 0t5 0", "", "#c3e3fa"]] },
  M: { name: "Wall", ground: "#5c4850", layers: [["M0 0h24M0 8h24M0 16h24M8 0v8m10 0v8M6 16v8", "", "#7d6770"]] },
  P: { name: "Precipice", ground: "#17161e", layers: [["M0 24 24 0M0 12 12 0m0 24 12-12", "", "#55506b"]] },
};

/** @type {Record<string, Picture>} */
export const things = {
  j: { name: "Player", layers: [["M12 1a11 11 0 1 0 .01 0z", white, ink], ["M12 4l6 14-6-3.5L6 18z", "#d9480f"]] },
  r: {
    name: "King",
    layers: [["M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z", "#ffc41f", ink], ["M12 13l2 2.5-2 2.5-2-2.5z", "#b3122e"]],
  },
  l: {
    name: "Wolf",
    layers: [
      ["M3 2l6 4h6l6-4 1 11-6 4-4 5.5L8 17l-6-4z", "#33363f", white],
      ["M6 10l4.5 2-3 1.5zm12 0-4.5 2 3 1.5z", "#ffd23e"],
      ["M10 17h4l-2 2.5z", white],
    ],
  },
  a: {
    name: "Villager",
    layers: [["M4.5 22a7.5 10 0 0 1 15 0z", "#7a55c9", ink], ["M12 2.5a4.5 4.5 0 1 0 .01 0z", "#f6d2ae", ink]],
  },
  d: {
    name: "Door",
    layers: [
      ["M4 22V10a8 8 0 0 1 16 0v12z", "#8a4f22", ink],
      ["M9.5 3v19m5-19v19", "", "#5a3012"],
      ["M17 12a1.5 1.5 0 1 0 .01 0z", "#ffdf1f"],
    ],
  },
  0: {
    name: "Bone",
    layers: [["M14 7a3 3 0 1 1 5.5-2.5A3 3 0 1 1 17 10l-7 7a3 3 0 1 1-5.5 2.5A3 3 0 1 1 7 14z", white, ink]],
  },
  1: {
    name: "Bikini",
    layers: [
      ["M7 5 9 1m8 4-2-4M1 10h22", "", ink],
      ["M7 4q4 3 4.5 6-4.5 3-8.5 0 0-3 4-6zm10 0q4 3 4 6-4 3-8.5 0Q13 7 17 4zM4 15h16v2q-5 1-6 5.5h-4Q9 18 4 17z",
        "#f573b4", ink],
    ],
  },
  2: { name: "Shoes", layers: [["M4 4h8v7l8 3q2 1 2 4H4z", "#17a8a0", ink], ["M3.5 17.5h19v3.5h-19z", white, ink]] },
  3: {
    name: "Key",
    layers: [
      ["M7 6a5.5 5.5 0 1 0 5 8h3v4h3v-4h1.5v4h3V10H12a5.5 5.5 0 0 0-5-4z", "#ffe680", ink],
      ["M6 9.8a1.7 1.7 0 1 0 .01 0z", ink],
    ],
  },
  4: {
    name: "Gift",
    layers: [
      ["M12 8C3 8 6-1 12 7c6-8 9 1 0 1z", white, ink],
      ["M3 8h18v14H3z", "#d6283c", ink],
      ["M10.5 8.7h3v12.6h-3zM3.7 13h16.6v3H3.7z", white],
    ],
  },
};

/** @type {Picture} */
export const wrongCell = {
  name: "Wrong cell",
  layers: [["M3 6l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z", "#e6007e", white]],
};

export const colors = {
  cone: "#ffffff",
  trail: "#d9480f",
  plan: "#1238c4",
  wrong: "#e6007e",
  wrongPale: "#ffb3dc",
  ink,
  white,
};

/** @type {Picture} */
export const planEnd = { name: "End of the plan", layers: [["M12 5a7 7 0 1 0 .01 0z", colors.plan, white]] };

/** @type {Map<Picture, Map<number, OffscreenCanvas>>} */
const painted = new Map();

/**
 * Returns a picture at a size in pixels. Copying one is far quicker than painting it.
 * @param {Picture} picture
 * @param {number} size
 */
export function sprite(picture, size) {
  const sizes = painted.get(picture) ?? new Map();
  painted.set(picture, sizes);
  if (!sizes.has(size)) sizes.set(size, paint(picture, size));
  return /** @type {OffscreenCanvas} */ (sizes.get(size));
}

/**
 * @param {Picture} picture
 * @param {number} size
 */
function paint({ ground, layers }, size) {
  const canvas = new OffscreenCanvas(size, size);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(size / 24, size / 24);
  pen.lineWidth = 1.4;
  pen.lineJoin = pen.lineCap = "round";
  /** @type {Layer[]} */
  const under = ground ? [["M0 0h24v24H0z", ground]] : [];
  for (const [path, fill, stroke] of [...under, ...layers]) {
    pen.fillStyle = fill || "transparent";
    pen.strokeStyle = stroke ?? "transparent";
    pen.fill(new Path2D(path));
    pen.stroke(new Path2D(path));
  }
  return canvas;
}
