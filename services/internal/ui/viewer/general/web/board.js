/** @import { Camera } from "./camera.js" */
/** @import { Click, Grid, Point, Viewport } from "./types.d.ts" */
import { html, set } from "viewer/dom.js";
import { cellImage } from "./cells.js";
import { Glide } from "./glide.js";
import { paintArea, paintLine, paintToken } from "./shapes.js";

// In pixels of the page: the room for the numbers of rows and columns, and the least size of a token.
const axisRoom = 20;
const smallestToken = 13;

/**
 * The numbers along one side of a board. Where cells are small, only every fifth or so has one.
 * @param {string} name
 */
function axis(name) {
  const element = html("div", { class: `axis ${name}`, "aria-hidden": "true" });
  let drawn = "";
  return {
    element,
    /** @type {(first: number, count: number, cellPixels: number) => void} */
    draw(first, count, cellPixels) {
      const every = [1, 5, 10, 25, 50].find((n) => n * cellPixels >= 22) ?? 100;
      if (drawn === `${first} ${count} ${every}`) return;
      drawn = `${first} ${count} ${every}`;
      element.replaceChildren();
      for (let n = Math.ceil(first / every) * every; n < first + count; n += every) {
        const label = html("span", {}, String(n));
        label.style.setProperty("--at", `${(100 * (n - first + 0.5)) / count}%`);
        element.append(label);
      }
    },
  };
}

/** One grid on a canvas, as large as fits in its box. */
export class Board {
  canvas = html("canvas", { role: "img" });
  /** @type {Grid | undefined} */
  grid;
  /** @type {Click | undefined} the move under the pointer, which is lit up. */
  hovered;

  #camera;
  #title = html("h2");
  #rowAxis = axis("rows");
  #columnAxis = axis("columns");
  #box = html("div", { class: "box" },
    html("div", { class: "board" }, this.#title, this.#rowAxis.element, this.canvas, this.#columnAxis.element));
  element = html("figure", { class: "grid" }, this.#box);

  #glide = new Glide();
  #animation = 0;
  /** @type {Viewport | undefined} */
  #view;
  /** @type {{ grid: Grid, key: string, image: OffscreenCanvas } | undefined} */
  #cells;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    new ResizeObserver(() => this.paint()).observe(this.#box);
  }

  /**
   * @param {Grid | undefined} grid
   * @param {number} steps is how far on its frame is from the last one shown
   */
  show(grid, steps) {
    this.grid = grid?.characters.length ? grid : undefined;
    this.element.hidden = !this.grid;
    if (!this.grid) return;
    const { title, rows, columns, marks } = this.grid;
    this.#title.textContent = title;
    set(this.canvas, { "aria-label": `${title || "The board"}: ${rows} rows and ${columns} columns` });
    this.#box.style.setProperty("--ratio", String(columns / rows));
    this.#glide.setOut(marks.tokens ?? [], steps);
    this.paint();
  }

  /**
   * Returns the cell under the pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  cellAt({ offsetX, offsetY }) {
    const { top = 0, left = 0 } = this.#view ?? {};
    return [top + Math.floor(offsetY / this.cellPixels), left + Math.floor(offsetX / this.cellPixels)];
  }

  /** The side of a cell, in pixels of the page. */
  get cellPixels() {
    return (this.#view?.size ?? 1) / devicePixelRatio;
  }

  paint() {
    cancelAnimationFrame(this.#animation);
    const width = this.#box.clientWidth - axisRoom;
    const height = this.#box.clientHeight - axisRoom - this.#title.offsetHeight;
    if (!this.grid || width < 1 || height < 1) return;
    const view = this.#camera.viewport(this.grid, width, height);
    this.#view = view;
    this.#rowAxis.draw(view.top, view.rows, this.cellPixels);
    this.#columnAxis.draw(view.left, view.columns, this.cellPixels);

    const moving = this.#glide.moving;
    const pen = this.#paintCells(this.grid, view);
    pen.setTransform(view.size, 0, 0, view.size, (0.5 - view.left) * view.size, (0.5 - view.top) * view.size);
    this.#paintMarks(pen, this.grid);
    if (moving) this.#animation = requestAnimationFrame(() => this.paint());
  }

  /**
   * Fits the canvas to the view, and covers it with the cells.
   * @param {Grid} grid
   * @param {Viewport} view
   */
  #paintCells(grid, view) {
    const key = JSON.stringify([grid.version, view]);
    if (this.#cells?.grid !== grid || this.#cells.key !== key) this.#cells = { grid, key, image: cellImage(grid, view) };
    const { image } = this.#cells;
    const { canvas } = this;
    if (canvas.width !== image.width || canvas.height !== image.height) {
      set(canvas, { width: image.width, height: image.height });
    }
    canvas.style.width = `${image.width / devicePixelRatio}px`;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    pen.drawImage(image, 0, 0);
    return pen;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Grid} grid
   */
  #paintMarks(pen, { marks, rows, columns }) {
    const pixel = 1 / this.cellPixels;
    if (this.hovered) {
      const { row, column } = this.hovered;
      pen.fillStyle = "#74b3f766";
      pen.fillRect((column ?? 0) - 0.5, (row ?? 0) - 0.5,
        column === undefined ? columns : 1, row === undefined ? rows : 1);
    }
    for (const area of marks.areas ?? []) paintArea(pen, area, pixel);
    const scale = Math.max(1, smallestToken * pixel);
    for (const token of this.#glide.now()) {
      pen.save();
      pen.transform(scale, 0, 0, scale, token.at[1], token.at[0]);
      paintToken(pen, token);
      pen.restore();
    }
    for (const line of marks.lines ?? []) paintLine(pen, line, pixel);
  }
}
