// Paints a map and what is on it. A pose is four times a cell's index, plus a
// heading from 0 for north, clockwise.
import { colors, planEnd, sprite, terrains, things, wrongCell } from "./art.js";

/**
 * @typedef {object} Land
 * @property {number} rows
 * @property {number} columns
 * @property {ArrayLike<number>} cells as letters' codes, with 0 for a blank
 * @property {ArrayLike<number>} [truth] against which cells are marked wrong
 * @property {{ kind: string, cell: number }[]} things
 * @property {number} pose
 * @property {number[]} trail as cells, from the player's backwards
 * @property {number[]} plan as cells, from the player's onwards
 */

/** @typedef {{ top: number, left: number, across: number }} Window in cells */

/** Below this many pixels a cell has no pattern, and the map is painted in one go. */
const patternedSize = 8;
/** More wrong cells than this in view are chequered, since crosses would be a blur. */
const mostCrosses = 1500;

const tiles = Array.from({ length: 128 }, (_, code) => terrains[String.fromCharCode(code)]);
/** @param {string} color */
function rgba(color) {
  const bytes = Uint8Array.from([1, 3, 5, 7], (i) => parseInt(`${color}ff`.slice(i, i + 2), 16));
  return new Uint32Array(bytes.buffer)[0];
}
const pixels = Uint32Array.from(tiles, (tile) => (tile?.ground ? rgba(tile.ground) : 0));
const wrongPixels = [colors.wrong, colors.wrongPale].map(rgba);

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Land} land
   * @param {Window} view
   */
  constructor(canvas, land, view) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.land = land;
    this.view = view;
    this.size = canvas.width / view.across;
    this.rows = [Math.max(0, Math.floor(view.top)), Math.min(land.rows, Math.ceil(view.top + view.across))];
    this.columns = [Math.max(0, Math.floor(view.left)), Math.min(land.columns, Math.ceil(view.left + view.across))];
  }

  paint() {
    const { pen, land } = this;
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    const wrong = this.#wrongCells();
    const patterned = this.size >= patternedSize * devicePixelRatio;
    if (patterned) this.#paintTiles();
    else this.#paintPixels(wrong);
    if (patterned || wrong.length <= mostCrosses) {
      for (const cell of wrong) this.#stamp(wrongCell, cell, 7);
    }
    this.#paintCone();
    this.#paintRoute(land.trail, colors.trail, []);
    this.#paintRoute(land.plan, colors.plan, [1.5, 1.8]);
    if (land.plan.length > 1) this.#stamp(planEnd, land.plan[land.plan.length - 1], 8);
    for (const { kind, cell } of land.things) this.#stamp(things[kind], cell, patterned ? 14 : 10);
    this.#stamp(things.j, land.pose >> 2, 16, land.pose & 3);
  }

  /** @param {(cell: number, row: number, column: number) => void} visit */
  #eachInView(visit) {
    for (let row = this.rows[0]; row < this.rows[1]; row++) {
      for (let column = this.columns[0]; column < this.columns[1]; column++) {
        visit(row * this.land.columns + column, row, column);
      }
    }
  }

  #wrongCells() {
    const { cells, truth } = this.land;
    /** @type {number[]} */
    const wrong = [];
    if (!truth) return wrong;
    this.#eachInView((cell) => {
      if (cells[cell] !== 0 && cells[cell] !== truth[cell]) wrong.push(cell);
    });
    return wrong;
  }

  /** @param {number} column */
  #x = (column) => Math.round((column - this.view.left) * this.size);
  /** @param {number} row */
  #y = (row) => Math.round((row - this.view.top) * this.size);

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  #middle(cell) {
    return [this.#x((cell % this.land.columns) + 0.5), this.#y(Math.floor(cell / this.land.columns) + 0.5)];
  }

  /** @param {number[]} wrong */
  #paintPixels(wrong) {
    const { rows, columns, cells } = this.land;
    const image = new ImageData(columns, rows);
    const dots = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < dots.length; cell++) dots[cell] = pixels[cells[cell]];
    for (const cell of wrong) dots[cell] = wrongPixels[((cell % columns) + Math.floor(cell / columns)) % 2];
    const small = new OffscreenCanvas(columns, rows);
    small.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = this.size < 1;
    this.pen.drawImage(small, this.#x(0), this.#y(0), columns * this.size, rows * this.size);
  }

  #paintTiles() {
    const sprites = tiles.map((tile) => tile && sprite(tile, Math.ceil(this.size)));
    this.#eachInView((cell, row, column) => {
      const tile = sprites[this.land.cells[cell]];
      if (tile) this.pen.drawImage(tile, this.#x(column), this.#y(row));
    });
  }

  #paintCone() {
    const { pen, size } = this;
    const outline = new Path2D();
    outline.addPath(new Path2D("M-.5 .5v-1h-1v-1h-1v-1h-1v-1h7v1h-1v1h-1v1h-1v1z"),
      new DOMMatrix().translate(...this.#middle(this.land.pose >> 2)).rotate(90 * (this.land.pose & 3)).scale(size));
    pen.fillStyle = `${colors.cone}50`;
    pen.fill(outline);
    this.#outline(outline, colors.white, colors.ink, devicePixelRatio * 1.2);
  }

  /**
   * @param {number[]} cells
   * @param {string} color
   * @param {number[]} dashes in widths of the line
   */
  #paintRoute(cells, color, dashes) {
    if (cells.length < 2) return;
    const route = new Path2D();
    // From the far end, so that dashes stay where they are as the player walks.
    for (const cell of cells.toReversed()) route.lineTo(...this.#middle(cell));
    const width = Math.max(1.6 * devicePixelRatio, this.size / 7);
    this.#outline(route, color, colors.white, width, dashes.map((n) => n * width));
  }

  /**
   * Strokes a path with a rim, so that it shows on any terrain.
   * @param {Path2D} path
   * @param {string} color
   * @param {string} rim
   * @param {number} width
   * @param {number[]} dashes
   */
  #outline(path, color, rim, width, dashes = []) {
    const { pen } = this;
    pen.lineJoin = "round";
    pen.lineCap = "round";
    Object.assign(pen, { strokeStyle: `${rim}b0`, lineWidth: width + 1.6 * devicePixelRatio }).stroke(path);
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke(path);
    pen.setLineDash([]);
  }

  /**
   * @param {import("./art.js").Picture} picture
   * @param {number} cell
   * @param {number} least is its smallest size, in CSS pixels
   */
  #stamp(picture, cell, least, heading = 0) {
    const size = 2 * Math.round(Math.max(this.size, least * devicePixelRatio) / 2);
    this.pen.translate(...this.#middle(cell));
    this.pen.rotate((heading * Math.PI) / 2);
    this.pen.drawImage(sprite(picture, size), -size / 2, -size / 2);
    this.pen.resetTransform();
  }
}

/**
 * Calls back whenever a canvas has been given as many pixels as it takes up.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} redraw
 */
export function keepSharp(canvas, redraw) {
  new ResizeObserver(() => {
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    redraw();
  }).observe(canvas);
}
