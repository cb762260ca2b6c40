// What frames.go and human.go send.

export interface Scene {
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

export interface Question {
  step: number;
  steps: number;
  senses: Senses;
  /** The walker's surroundings, as far as it has seen them, with it in the middle. */
  around: string[];
  /** What it sees, and the gifts if it knows where it is, by their index in `around`. */
  things: { kind: string; cell: number }[];
  heading: number;
  place: Cell | null;
  /** Why the walker has just died, if it has. */
  death: string;
}
