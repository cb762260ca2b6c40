// What Go sends (see packages film and human), and what a game gives the stage.

export interface Title {
  match: string;
  game: string;
  seed: number;
  seats: Seat[];
  steps: number;
  fields: Record<string, { offset: number; size: number }>;
  scene: unknown;
}

export interface Seat {
  name: string;
  move_seconds: number;
  bank_seconds: number;
  increment_seconds: number;
}

export interface Reel {
  title?: Title;
  tape: string;
  texts: Record<string, Record<number, string>>;
  result?: Result;
}

export interface Result {
  steps: number;
  ending: string;
  winner: number;
  seats: { agent: string; status: string; cause: string; log: string; metrics: Record<string, number> }[];
}

export interface BelkanScene {
  map_name: string;
  ruleset: string;
  rows: string[];
  kinds: string;
  full_life: number;
}

/** What a Belkan agent is sent. */
export interface Senses {
  terrain: string;
  surface: string;
  life: number;
  hand: string;
  backpack: string;
  collision: boolean;
  reset: boolean;
  gps: Cell | null;
  gifts: Cell[];
}

export interface Cell {
  row: number;
  column: number;
}

/** A question to a person. The answer is the id and the value of a choice. */
export interface Turn {
  id: number;
  knights?: KnightsTurn;
  belkan?: BelkanTurn;
}

export interface KnightsTurn {
  ply: number;
  player: number;
  moves: { from: number; to: number; choice: string }[];
}

export interface BelkanTurn {
  step: number;
  steps: number;
  senses: Senses;
  /** The walker's surroundings, as far as it has seen them, with it in the middle. */
  around: string[];
  /** What it sees, and the gifts if it knows where it is, by their index in `around`. */
  things: { kind: string; cell: number }[];
  heading: number;
  place: Cell | null;
}

export type Answer = (choice: string) => void;

/** Steps of one kind, to which the timeline can jump. */
export interface Mark {
  name: string;
  key: string;
  /** Whether it happened in a step. */
  at(step: number): boolean;
  /** Set to land just before it, to show what led to it. */
  before?: boolean;
}

/** One game's part of the page. */
export interface View {
  element: HTMLElement;
  heading: string;
  details: string[];
  /** What a step is called. */
  unit: string;
  /** In steps a second. */
  speeds: number[];
  usualSpeed: number;
  marks: Mark[];
  shortcuts: Shortcut[];
  verdict(result: Result): string;
  /** Shows the tape's frame. */
  draw(): void;
  /** Lets a person answer a turn. */
  ask?(turn: Turn, answer: Answer): void;
}

export interface Shortcut {
  /** Values of KeyboardEvent.key, with "Shift+" before a named key if need be. */
  keys: string[];
  help: string;
  /** Gets the index of the key. */
  run(index: number): void;
}
