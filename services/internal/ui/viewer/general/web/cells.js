// Paints the cells of a grid. They change far less often than what stands on them, so they have a layer of their own.

/** @import { Pen } from "./shapes.js" */
/** @import { Grid, Look, Viewport } from "./types.d.ts" */
import { channels, inkOn, paintHole, paintText, plainCell } from "./shapes.js";

// The least side of a cell, in pixels of the page, at which it shows each detail.
const shapedSize = 8;
const ruledSize = 14;
const numberedSize = 22;

/** What shows around round cells, if the game has not said. */
const plainBoard = "#8d95a3ff";

/**
 * Returns how a cell looks. A character that the legend lacks stands for itself.
 * @param {Grid} grid
 * @param {number} cell
 * @returns {Look}
 */
export function lookOf(grid, cell) {
  const code = grid.characters[cell];
  if (grid.looks[code]) return grid.looks[code];
  const character = String.fromCodePoint(code);
  return { shape: "cell", symbol: character === " " || character === "." ? "" : character };
}

/**
 * Returns an image with one pixel for each cell. Higher ground is lighter.
 * @param {Grid} grid
 * @param {boolean} shaped is whether round cells will be painted over it
 */
function groundImage(grid, shaped) {
  const image = new ImageData(grid.columns, grid.rows);
  /** @type {Map<number, number[]>} */
  const palette = new Map();
  grid.characters.forEach((code, cell) => {
    let color = palette.get(code);
    if (!color) {
      const look = lookOf(grid, cell);
      const ownColor = look.color ?? (grid.background || plainCell);
      color = channels(shaped && look.shape === "hole" ? grid.background || plainBoard : ownColor);
      palette.set(code, color);
    }
    const height = grid.heights[cell];
    const light = height < 0 ? 1 : 0.72 + 0.055 * height;
    for (let i = 0; i < 3; i++) image.data[4 * cell + i] = color[i] * light;
    image.data[4 * cell + 3] = color[3];
  });
  const canvas = new OffscreenCanvas(grid.columns, grid.rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Paints a cell's shape, symbol and height, on a pen whose origin is its middle.
 * @param {Pen} pen
 * @param {Grid} grid
 * @param {Look} look
 * @param {number} height is -1 to show none
 */
function paintDetails(pen, grid, look, height) {
  const color = look.color ?? (grid.background || plainCell);
  if (look.shape === "hole") paintHole(pen, look.color ?? plainCell);
  if (look.symbol) paintText(pen, look.symbol, inkOn(color), 0.58);
  if (height < 0) return;
  pen.translate(0.33, 0.31);
  paintText(pen, String(height), `${inkOn(color)}b0`, 0.32);
}

/**
 * Returns the edges of the square cells in view. Where two heights differ the edge is a step, and otherwise a rule.
 * @param {Grid} grid
 * @param {Viewport} view
 */
function edges(grid, { size, top, left, rows, columns }) {
  const steps = new Path2D();
  const rules = new Path2D();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cell = (top + row) * grid.columns + left + column;
      if (lookOf(grid, cell).shape === "hole") continue;
      /** @param {number} other */
      const edgeTo = (other) => (grid.heights[other] === grid.heights[cell] ? rules : steps);
      if (row > 0) edgeTo(cell - grid.columns).rect(column * size, row * size, size, 1);
      if (column > 0) edgeTo(cell - 1).rect(column * size, row * size, 1, size);
    }
  }
  return { steps, rules };
}

/**
 * Returns an image of the cells that are in view.
 * @param {Grid} grid
 * @param {Viewport} view
 */
export function cellImage(grid, view) {
  const { size, top, left, rows, columns } = view;
  const pageSize = size / devicePixelRatio;
  const canvas = new OffscreenCanvas(Math.ceil(columns * size), Math.ceil(rows * size));
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.fillStyle = grid.background || plainCell;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingEnabled = size < 1;
  const ground = groundImage(grid, pageSize >= shapedSize);
  pen.drawImage(ground, left, top, columns, rows, 0, 0, canvas.width, canvas.height);
  if (pageSize < shapedSize) return canvas;

  const { steps, rules } = edges(grid, view);
  pen.fillStyle = "#14171c48";
  pen.fill(steps);
  pen.fillStyle = "#14171c16";
  if (pageSize >= ruledSize) pen.fill(rules);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cell = (top + row) * grid.columns + left + column;
      const look = lookOf(grid, cell);
      const height = pageSize >= numberedSize ? grid.heights[cell] : -1;
      if (look.shape !== "hole" && !look.symbol && height < 0) continue;
      pen.setTransform(size, 0, 0, size, (column + 0.5) * size, (row + 0.5) * size);
      paintDetails(pen, grid, look, height);
    }
  }
  return canvas;
}
