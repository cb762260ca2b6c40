// What Go sends (see packages frames and human), and what a game's scripts give to the shared ones.

import type { Playback } from "./playback.js";
import type { Replay } from "./replay.js";

export interface Match {
  id: string;
  seed: number;
  seats: Seat[];
  max_steps: number;
  fields: Record<string, { offset: number; size: number }>;
  scene: unknown;
}

export interface Seat {
  name: string;
  move_seconds: number;
  bank_seconds: number;
  increment_seconds: number;
}

export interface Batch {
  match?: Match;
  deltas: string;
  texts: Record<string, Record<number, string>>;
  result?: Result;
  verdict?: string;
}

export interface Result {
  steps: number;
  ending: string;
  winner: number;
  seats: { agent: string; status: string; cause: string; log: string; metrics: Record<string, number> }[];
}

/** A question to a person. Its shape is the game's own. */
export interface Turn {
  id: number;
  question: unknown;
}

/** Sends a person's choice for the turn that was asked. */
export type Answer = (choice: string) => void;

/** Steps of one kind, to which the timeline can jump. */
export interface Marker {
  name: string;
  key: string;
  /** Whether it happened in a step. */
  at(step: number): boolean;
  /** Set to land just before it, to show what led to it. */
  before?: boolean;
}

/** What a game's main.js passes to start. */
export interface Game {
  /** The class that the game's styles look for on the page. */
  className: string;
  view(replay: Replay, playback: Playback): View;
  /** Makes the page on which a person plays while the frames are held back. A game that hides state needs one. */
  playPage?(): PlayPage;
}

export interface PlayPage {
  element: HTMLElement;
  ask(question: unknown, answer: Answer): void;
}

/** One game's part of the page of a match. */
export interface View {
  element: HTMLElement;
  /** The column beside the board, inside the element. Failures and logs go there, so that they never move the board. */
  aside: HTMLElement;
  heading: string;
  details: string[];
  /** What a step is called. */
  unit: string;
  /** In steps a second. */
  speeds: number[];
  usualSpeed: number;
  markers: Marker[];
  shortcuts: Shortcut[];
  /** Replaces the general words for a result. */
  verdict?(result: Result): string;
  /** Shows the replay's present frame. */
  draw(): void;
  /** Lets a person answer a turn. */
  ask?(question: unknown, answer: Answer): void;
}

export interface Shortcut {
  /** Values of KeyboardEvent.key, with "Shift+" before a named key if need be. */
  keys: string[];
  help: string;
  /** Gets the index of the key. */
  run(index: number): void;
}
