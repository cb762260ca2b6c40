/** @import { Replay } from "./replay.js" */
import { clamp } from "./format.js";

// When following a live match, up to followedSteps new steps are shown one by one, at
// followSpeed, so that a quick reply does not hide the move before it.
const followedSteps = 3;
const followSpeed = 4;

/** Moves through a replay, by hand or by the clock. */
export class Playback {
  /** @type {"paused" | "playing" | "following"} */
  mode = "paused";
  /** In steps a second. */
  speed = 1;
  onChange = () => {};

  #replay;
  #ticking = false;
  /** When the loaded frame was due, in milliseconds. */
  #due = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
  }

  /** @param {number} step */
  seek(step) {
    this.mode = "paused";
    this.#show(step);
  }

  /** @param {number} steps */
  move(steps) {
    this.seek(this.#replay.step + steps);
  }

  /** Plays or pauses. From the end of a finished match, it plays from the start. */
  toggle() {
    const replay = this.#replay;
    if (this.mode !== "paused") return this.seek(replay.step);
    this.mode = "playing";
    this.#due = performance.now();
    this.#show(replay.result && replay.step === replay.last ? 0 : replay.step);
    this.resume();
  }

  /** Goes to the last step, and stays there while the match goes on. */
  toEnd() {
    this.mode = this.#replay.result ? "paused" : "following";
    this.#show(this.#replay.last);
  }

  /** Carries on, if it was waiting for the replay to grow. */
  resume() {
    if (this.#ticking || this.mode === "paused") return;
    this.#ticking = true;
    this.#due = Math.max(this.#due, performance.now() - this.#interval());
    requestAnimationFrame(() => this.#tick());
  }

  #interval() {
    return 1000 / (this.mode === "following" ? followSpeed : this.speed);
  }

  #tick() {
    this.#ticking = false;
    if (this.mode === "paused") return;
    const replay = this.#replay;
    const now = performance.now();
    // A tab that was hidden goes on from where it was.
    this.#due = Math.max(this.#due, now - Math.max(this.#interval(), 250));
    let steps = Math.floor((now - this.#due) / this.#interval());
    this.#due += steps * this.#interval();
    if (this.mode === "following" && replay.last - replay.step > followedSteps) steps = Infinity;

    const ends = replay.step + steps >= replay.last;
    if (ends && replay.result) this.mode = "paused";
    if (steps > 0 || ends) this.#show(replay.step + steps);
    if (ends) return;
    this.#ticking = true;
    requestAnimationFrame(() => this.#tick());
  }

  /** @param {number} step */
  #show(step) {
    this.#replay.seek(clamp(Math.round(step), 0, this.#replay.last));
    this.onChange();
  }
}
