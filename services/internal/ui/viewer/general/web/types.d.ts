// What package general and human/picker.go send.

export interface Scene {
  game: string;
  scenario: string;
  rules: string;
  team: boolean;
  /** The game's word for a turn. */
  turn: string;
  /** The labels of the metrics. */
  metrics: string[];
}

export interface Question {
  game: string;
  seat: number;
  view: unknown;
  /** The legal moves. If there are none, the game does not list them, and any move may be tried. */
  moves: unknown[];
  /** Why the game refused the last try, if it did. */
  refusal: string;
}

/** A row and a column. */
export type Point = [number, number];

export interface Look {
  /** Always "#rrggbbaa". */
  color?: string;
  /** A token's own shape, "cell" or "hole" for a cell, "line" or "dashes" for a line, or "area". */
  shape: string;
  symbol?: string;
  label?: string;
}

export interface WholeGrid {
  title: string;
  background: string;
  /** By the code of a character. */
  looks: Record<number, Look>;
  rows: number;
  columns: number;
  /** The code of each cell's character, in reading order. */
  characters: number[];
  /** -1 for a cell that has none. */
  heights: number[];
}

/** A grid in the shown frame. */
export interface Grid extends WholeGrid {
  /** Counts the changes to its cells. */
  version: number;
  marks: Marks;
}

export interface Marks {
  tokens?: Token[];
  lines?: Path[];
  areas?: Path[];
  clicks?: Click[];
}

export interface Token extends Look {
  id?: string;
  at: Point;
  from?: Point;
  heading?: number;
}

export interface Path extends Look {
  points: Point[];
  width?: number;
}

export interface Click {
  row?: number;
  column?: number;
  move: unknown;
}

/** The part of a grid that a canvas shows. */
export interface Viewport {
  /** The side of a cell, in the canvas's pixels. */
  size: number;
  /** The first row and column, and how many of each. */
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** What a board needs of the person who plays. */
export interface Player {
  /** Reports whether a move can be made now. */
  allows(move: unknown): boolean;
  play(move: unknown): void;
}
