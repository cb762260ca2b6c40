// Paints the things that a game can draw. Each is painted on a pen whose unit is one cell, and whose origin is the
// middle of the cell. A game's colours and symbols go nowhere but here and cells.js.

/** @import { Look, Path, Token } from "./types.d.ts" */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

const ink = "#14171c";
export const plainCell = "#efe9dbff";
const plainMark = "#1f4f96ff";
const radius = 0.41;

/** @param {string} color as "#rrggbbaa" */
export const channels = (color) => [1, 3, 5, 7].map((i) => parseInt(color.slice(i, i + 2), 16));

/**
 * Returns black or white, whichever can be read on a colour.
 * @param {string} color
 */
export function inkOn(color) {
  const [red, green, blue] = channels(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? ink : "#ffffff";
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {string} color
 * @param {number} height as a share of a cell
 */
export function paintText(pen, text, color, height) {
  // Browsers draw very small fonts badly, so the font is large and the pen is scaled down.
  const font = 40;
  pen.save();
  pen.scale(height / font, height / font);
  pen.font = `600 ${font}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = color;
  pen.fillText(text, 0, font / 16, (0.8 * font) / height);
  pen.restore();
}

/** @param {number} size */
function circle(size, y = 0) {
  const path = new Path2D();
  path.arc(0, y, size, 0, 2 * Math.PI);
  return path;
}

/**
 * Paints a round cell, as if it were seen through a hole in the background.
 * @param {Pen} pen
 * @param {string} color
 */
export function paintHole(pen, color) {
  const hole = circle(radius);
  pen.fillStyle = color;
  pen.fill(hole);
  const shadow = new Path2D(hole);
  shadow.addPath(circle(radius, 0.05));
  pen.save();
  pen.clip(hole);
  pen.fillStyle = `${ink}38`;
  pen.fill(shadow, "evenodd");
  pen.restore();
}

const square = new Path2D();
square.roundRect(-0.37, -0.37, 0.74, 0.74, 0.12);
const disc = circle(radius);
const outlines = new Map([["square", square], ["triangle", new Path2D("M0-.44L.39.38L0 .22L-.39.38z")]]);
const nose = new Path2D("M0-.66L.25-.3H-.25z");

/**
 * @param {Pen} pen
 * @param {Omit<Token, "at">} token
 */
export function paintToken(pen, { shape, color, symbol, heading }) {
  if (shape === "none") return paintText(pen, symbol ?? "", color ?? ink, 0.72);
  const fill = color ?? plainMark;
  const outline = outlines.get(shape) ?? disc;
  const hasNose = heading !== undefined && shape !== "triangle";
  pen.save();
  pen.rotate(((heading ?? 0) * Math.PI) / 180);
  if (hasNose) pen.scale(0.8, 0.8);
  pen.lineJoin = "round";
  pen.lineWidth = 0.04;
  pen.strokeStyle = `${ink}b0`;
  pen.fillStyle = fill;
  for (const part of hasNose ? [nose, outline] : [outline]) {
    pen.fill(part);
    pen.stroke(part);
  }
  if (outline === disc && !symbol) {
    pen.strokeStyle = `${inkOn(fill)}38`;
    pen.stroke(circle(0.27));
  }
  pen.restore();
  if (symbol) paintText(pen, symbol, inkOn(fill), shape === "triangle" ? 0.34 : 0.46);
}

/**
 * Strokes a line with a rim, so that it shows on any cell.
 * @param {Pen} pen
 * @param {Path} line
 * @param {number} pixel is the size of a pixel of the page, in cells
 */
export function paintLine(pen, { points, color = plainMark, width, shape }, pixel) {
  const route = new Path2D();
  for (const [row, column] of points) route.lineTo(column, row);
  if (points.length === 1) route.closePath();
  const stroke = Math.max(width || 0.15, 1.6 * pixel);
  pen.save();
  pen.lineJoin = "round";
  pen.lineCap = "round";
  if (shape === "dashes") pen.setLineDash([stroke, 2.2 * stroke]);
  pen.strokeStyle = `${inkOn(color)}70`;
  pen.lineWidth = stroke + 1.6 * pixel;
  pen.stroke(route);
  pen.strokeStyle = color;
  pen.lineWidth = stroke;
  pen.stroke(route);
  pen.restore();
}

/**
 * Tints some cells, and draws their outer edge. A colour with no transparency of its own is given some.
 * @param {Pen} pen
 * @param {Path} area
 * @param {number} pixel is the size of a pixel of the page, in cells
 */
export function paintArea(pen, { points, color = plainMark }, pixel) {
  const inside = new Set(points.map(String));
  const cells = new Path2D();
  const edge = new Path2D();
  for (const [row, column] of points) {
    cells.rect(column - 0.5, row - 0.5, 1, 1);
    for (const [down, across] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      if (inside.has(String([row + down, column + across]))) continue;
      edge.moveTo(column + (across - down) / 2, row + (down - across) / 2);
      edge.lineTo(column + (across + down) / 2, row + (down + across) / 2);
    }
  }
  const solid = color.slice(0, 7);
  pen.fillStyle = color.endsWith("ff") ? `${solid}55` : color;
  pen.fill(cells);
  pen.strokeStyle = solid;
  pen.lineCap = "square";
  pen.lineWidth = 1.3 * pixel;
  pen.stroke(edge);
}

/**
 * Paints a sample of anything, for the legend.
 * @param {Pen} pen
 * @param {Look} look
 * @param {number} pixel
 */
export function paintSample(pen, look, pixel) {
  const { shape, symbol, color = plainCell } = look;
  if (shape === "line" || shape === "dashes") {
    paintLine(pen, { ...look, points: [[0, -0.36], [0, 0.36]], width: 0.2 }, pixel);
  } else if (shape === "area") {
    pen.scale(0.85, 0.85);
    paintArea(pen, { ...look, points: [[0, 0]] }, pixel);
  } else if (shape === "cell" || shape === "hole") {
    const outline = shape === "cell" ? square : disc;
    pen.scale(1.15, 1.15);
    pen.fillStyle = color;
    pen.fill(outline);
    pen.strokeStyle = "#88888888";
    pen.lineWidth = pixel;
    pen.stroke(outline);
    paintText(pen, symbol ?? "", inkOn(color), 0.55);
  } else {
    paintToken(pen, look);
  }
}
