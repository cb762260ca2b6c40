// What general.go and human/picker.go send.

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
  moves: unknown[];
}
