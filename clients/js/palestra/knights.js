// The rules of the knight game, for an agent to search with.
//
// A square is 8 * y + x, with row 0 at the top. Player 1 has knights 100 to 115,
// and player 2, who moves first, has 200 to 215.

/**
 * One knight's jump.
 * @typedef {object} Move
 * @property {number} knight
 * @property {number} movement An index into JUMPS.
 */

export const PER_SIDE = 16;
export const PLY_LIMIT = 200;

/**
 * The [dx, dy] of each movement.
 * @type {ReadonlyArray<readonly [number, number]>}
 */
export const JUMPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

const START = Array.from({ length: 64 }, (_, square) =>
  square < 16 ? 100 + square : square >= 48 ? 200 + square - 48 : 0,
);

// For each square, where each movement leads, or -1 if that is off the board.
const TARGETS = START.map((_, square) =>
  JUMPS.map(([dx, dy]) => {
    const x = (square % 8) + dx;
    const y = Math.floor(square / 8) + dy;
    return x >= 0 && x < 8 && y >= 0 && y < 8 ? 8 * y + x : -1;
  }),
);

/** @param {number} knight */
const owner = (knight) => Math.floor(knight / 100);

/** The state of a game. It never changes: apply returns a new one. */
export class Position {
  /** How many knights belong to nobody (empty squares), to player 1 and to player 2. */
  #counts = [0, 0, 0];

  /**
   * With no arguments, makes the position in which a game begins.
   * @param {readonly number[]} board
   * @param {number} ply
   * @param {Move | null} lastMove
   */
  constructor(board = START, ply = 0, lastMove = null) {
    /** @readonly The knight on each of the 64 squares, or 0. */
    this.board = board;
    /** @readonly The number of moves that the two players have made. */
    this.ply = ply;
    /** @readonly The move that led here. */
    this.lastMove = lastMove;
    for (const knight of board) this.#counts[owner(knight)]++;
  }

  /** The player to move: 1 or 2. */
  get player() {
    return 2 - (this.ply % 2);
  }

  /** The player who is not to move. */
  get opponent() {
    return 3 - this.player;
  }

  /** Whether a side is wiped out or the ply limit is reached. */
  get isOver() {
    return this.ply >= PLY_LIMIT || this.#counts[1] === 0 || this.#counts[2] === 0;
  }

  /** The player with more captures, or 0. Once the game is over, the winner. */
  get leader() {
    const lead = this.captures(1) - this.captures(2);
    return lead === 0 ? 0 : lead > 0 ? 1 : 2;
  }

  /**
   * Returns how many knights a player has captured.
   * @param {number} player
   */
  captures(player) {
    return PER_SIDE - this.#counts[3 - player];
  }

  /**
   * Returns the moves by knight and then by movement; none once the game is over.
   * @returns {Move[]}
   */
  legalMoves() {
    /** @type {Move[]} */
    const moves = [];
    if (this.isOver) return moves;
    const { board, player } = this;
    for (let knight = 100 * player; knight < 100 * player + PER_SIDE; knight++) {
      const square = board.indexOf(knight);
      if (square < 0) continue;
      TARGETS[square].forEach((target, movement) => {
        if (target >= 0 && owner(board[target]) !== player) moves.push({ knight, movement });
      });
    }
    return moves;
  }

  /**
   * Returns where a move starts and ends. An illegal one throws a RangeError.
   * @param {Move} move
   * @returns {[number, number]}
   */
  squares(move) {
    const { board, player } = this;
    const source = owner(move.knight) === player ? board.indexOf(move.knight) : -1;
    const target = source < 0 ? -1 : (TARGETS[source][move.movement] ?? -1);
    if (target < 0 || owner(board[target]) === player || this.isOver) {
      throw new RangeError(`${JSON.stringify(move)} is not legal for player ${player} on ply ${this.ply}`);
    }
    return [source, target];
  }

  /**
   * Returns the position after a move. An illegal one throws a RangeError.
   * @param {Move} move
   */
  apply(move) {
    const [source, target] = this.squares(move);
    const board = this.board.slice();
    board[source] = 0;
    board[target] = move.knight;
    return new Position(board, this.ply + 1, move);
  }

  toString() {
    const cells = this.board.map((knight) => String(knight || ".").padStart(3));
    return Array.from({ length: 8 }, (_, y) => cells.slice(8 * y, 8 * y + 8).join(" ")).join("\n");
  }
}
