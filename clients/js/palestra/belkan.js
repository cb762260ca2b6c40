// What an agent may know of Belkan's worlds: the letters, the cone and the sheet.
//
// The cone's 16 cells are numbered like this, for a player who faces up the page:
//
//     9 10 11 12 13 14 15
//        4  5  6  7  8
//           1  2  3
//              0

/** The number of the cone's cell that the player faces. */
export const AHEAD = 2;

/** What a cell is made of. */
export const Terrain = Object.freeze({
  EARTH: "T",
  STONE: "S",
  GPS: "K",
  DOORWAY: "D",
  FOREST: "B",
  WATER: "A",
  WALL: "M",
  PRECIPICE: "P",
  UNKNOWN: "?",
});

/** What stands on a cell, or is carried. */
export const Thing = Object.freeze({
  NOTHING: "_",
  PLAYER: "j",
  KING: "r",
  WOLF: "l",
  VILLAGER: "a",
  DOOR: "d",
  BONE: "0",
  BIKINI: "1",
  SHOES: "2",
  KEY: "3",
  GIFT: "4",
});

/**
 * What the player does with a step. One whose conditions are not met does nothing.
 * @typedef {"idle" | "forward" | "left" | "right" | "pickup" | "putdown" | "push" | "pop" | "give" | "throw"} Action
 */

/**
 * What the player senses at one step.
 * @typedef {object} View
 * @property {string} terrain The terrain on each cell of the cone.
 * @property {string} surface What stands on each cell of the cone.
 * @property {number} life
 * @property {string} hand
 * @property {string} backpack The item at the front of the backpack.
 * @property {boolean} collision The last step ran into something.
 * @property {boolean} reset The player died in the last step. It is elsewhere, facing north.
 * @property {Cell | null} gps Where the player is, only right after walking onto a GPS point.
 * @property {Cell[]} gifts Every gift on the ground, oldest first.
 */

/** A point of the compass, as one step that way. */
export class Heading {
  /** @readonly */ static NORTH = new Heading(-1, 0);
  /** @readonly */ static EAST = new Heading(0, 1);
  /** @readonly */ static SOUTH = new Heading(1, 0);
  /** @readonly */ static WEST = new Heading(0, -1);

  /**
   * @private
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rows, columns) {
    /** @readonly */ this.rows = rows;
    /** @readonly */ this.columns = columns;
  }

  /** @returns {Heading} The heading after a quarter turn to the left. */
  left() {
    return CLOCKWISE[(CLOCKWISE.indexOf(this) + 3) % 4];
  }

  /** @returns {Heading} The heading after a quarter turn to the right. */
  right() {
    return CLOCKWISE[(CLOCKWISE.indexOf(this) + 1) % 4];
  }
}

const CLOCKWISE = [Heading.NORTH, Heading.EAST, Heading.SOUTH, Heading.WEST];

/** A place on the map. Row 0 is in the north and column 0 in the west. */
export class Cell {
  /**
   * @param {number} row
   * @param {number} column
   */
  constructor(row, column) {
    /** @readonly */ this.row = row;
    /** @readonly */ this.column = column;
  }

  /**
   * Returns the cell that lies some steps away along a heading.
   * @param {Heading} heading
   */
  toward(heading, steps = 1) {
    return new Cell(this.row + steps * heading.rows, this.column + steps * heading.columns);
  }

  /**
   * Returns the Manhattan distance to another cell.
   * @param {Cell} other
   */
  distance(other) {
    return Math.abs(this.row - other.row) + Math.abs(this.column - other.column);
  }

  /**
   * Returns the 16 cells that are seen from here, in the order of a View.
   * @param {Heading} heading
   */
  cone(heading) {
    const cells = [];
    for (let depth = 0; depth < 4; depth++) {
      const middle = this.toward(heading, depth);
      for (let side = -depth; side <= depth; side++) cells.push(middle.toward(heading.right(), side));
    }
    return cells;
  }

  /** Returns "row,column", which can be a key in a Map or a Set. */
  toString() {
    return `${this.row},${this.column}`;
  }
}

/** @type {Set<string>} */
const LETTERS = new Set(Object.values(Terrain));

/** The agent's drawing of the map, which is what the referee scores. */
export class Sheet {
  /** @type {string[]} */
  #letters;
  /** @type {Set<number>} */
  #changed = new Set();

  /**
   * Makes a sheet on which every cell is unknown.
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rows, columns) {
    /** @readonly */ this.rows = rows;
    /** @readonly */ this.columns = columns;
    this.#letters = new Array(rows * columns).fill(Terrain.UNKNOWN);
  }

  /** @param {Cell} cell */
  contains({ row, column }) {
    return row >= 0 && row < this.rows && column >= 0 && column < this.columns;
  }

  /**
   * Returns what is written on a cell. Off the sheet it is unknown.
   * @param {Cell} cell
   */
  get(cell) {
    return this.contains(cell) ? this.#letters[cell.row * this.columns + cell.column] : Terrain.UNKNOWN;
  }

  /**
   * Writes on a cell. Off the sheet it does nothing.
   * @param {Cell} cell
   * @param {string} letter
   */
  set(cell, letter) {
    if (!this.contains(cell) || this.get(cell) === letter) return;
    const index = cell.row * this.columns + cell.column;
    this.#letters[index] = LETTERS.has(letter) ? letter : "#"; // a wrong cell
    this.#changed.add(index);
  }

  /**
   * Copies the terrain of a view that was seen from a cell.
   * @param {Cell} cell
   * @param {Heading} heading
   * @param {string} terrain
   */
  drawCone(cell, heading, terrain) {
    cell.cone(heading).forEach((seen, i) => this.set(seen, terrain[i]));
  }

  /** Returns the runs of letters written since the last call. Only the SDK calls it. */
  takeChanges() {
    /** @type {{row: number, column: number, letters: string}[]} */
    const runs = [];
    for (const index of [...this.#changed].sort((a, b) => a - b)) {
      const column = index % this.columns;
      if (column === 0 || !this.#changed.has(index - 1)) {
        runs.push({ row: Math.floor(index / this.columns), column, letters: "" });
      }
      runs[runs.length - 1].letters += this.#letters[index];
    }
    this.#changed.clear();
    return runs;
  }
}
