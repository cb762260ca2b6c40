/** @import { Grid, Point, Viewport } from "./types.d.ts" */
import { clamp } from "viewer/format.js";

// A cell is at most this large, in pixels of the page. The closest zoom still shows this many cells.
const largestCell = 104;
const fewestCells = 12;

/** Chooses the part of a grid to show. All the grids of a picture share one, so that they zoom and pan together. */
export class Camera {
  /** How many cells to show along each side, at most. */
  #span = Infinity;
  /** @type {Point} */
  #centre = [0, 0];

  get zoomed() {
    return this.#span < Infinity;
  }

  /**
   * @param {number} factor is above 1 to come closer
   * @param {Grid} grid
   */
  zoom(factor, grid) {
    const side = Math.max(grid.rows, grid.columns);
    const span = Math.max(fewestCells, Math.round(Math.min(this.#span, side) / factor));
    if (!this.zoomed) this.#centre = grid.marks.tokens?.[0].at ?? [grid.rows / 2, grid.columns / 2];
    this.#span = span < side ? span : Infinity;
  }

  /**
   * @param {number} rows
   * @param {number} columns
   * @param {Grid} grid
   */
  pan(rows, columns, grid) {
    const half = this.#span / 2;
    /** @type {(at: number, by: number, length: number) => number} */
    const moved = (at, by, length) => clamp(at, half, length - half) + by;
    this.#centre = [moved(this.#centre[0], rows, grid.rows), moved(this.#centre[1], columns, grid.columns)];
  }

  /**
   * Moves just enough to keep a place away from the edge of the view.
   * @param {Point} place
   */
  follow([row, column]) {
    const slack = this.#span / 5;
    const [centreRow, centreColumn] = this.#centre;
    this.#centre = [clamp(centreRow, row - slack, row + slack), clamp(centreColumn, column - slack, column + slack)];
  }

  /**
   * Returns what to show of a grid in a box, whose size is in pixels of the page.
   * @param {Grid} grid
   * @param {number} width
   * @param {number} height
   * @returns {Viewport}
   */
  viewport(grid, width, height) {
    const rows = Math.min(grid.rows, this.#span);
    const columns = Math.min(grid.columns, this.#span);
    const fitting = Math.min(width / columns, height / rows, largestCell) * devicePixelRatio;
    return {
      size: fitting >= 8 ? Math.floor(fitting) : fitting, // whole pixels keep the edges of large cells sharp
      top: clamp(Math.round(this.#centre[0] - rows / 2), 0, grid.rows - rows),
      left: clamp(Math.round(this.#centre[1] - columns / 2), 0, grid.columns - columns),
      rows,
      columns,
    };
  }
}
