/** @import { Reel, Result, Title } from "./types.d.ts" */

/** @param {string} text in base64 */
export function decode(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** The least tape between two stills. It is also at least a still's size, which bounds their memory. */
const stillBytes = 65536;

/** The frames of a match, one of which is loaded. film/tape.go has the format. */
export class Tape {
  /** The frame that is loaded. Frame n is the state after n steps. */
  step = -1;
  /** @type {Result | undefined} */
  result;

  #bytes = new Uint8Array(0);
  /** Where each frame starts, and then where the last one ends. */
  #starts = [0];
  #slots;
  /** @type {{ step: number, slots: Int32Array }[]} copies of some frames, from which to wind. */
  #stills = [];
  /** @type {Map<string, number[]>} */
  #histories = new Map();
  /** @type {Reel["texts"]} */
  #texts = {};

  /** @param {Title} title */
  constructor(title) {
    this.title = title;
    this.#slots = new Int32Array(Math.max(...Object.values(title.fields).map(({ offset, size }) => offset + size)));
    for (const [name, { size }] of Object.entries(title.fields)) {
      if (size === 1) this.#histories.set(name, []);
    }
  }

  get last() {
    return this.#starts.length - 2;
  }

  /** @param {Reel} reel goes on the end; or, if it has a title, replaces all. */
  load(reel) {
    const shown = Math.max(0, this.step);
    if (reel.title) this.#clear();
    this.wind(this.last);
    const end = this.#append(decode(reel.tape));
    const tracked = [...this.#histories].map(([name, history]) => ({ history, slot: this.title.fields[name].offset }));
    for (let at = this.#starts[this.last + 1]; at < end; this.step++) {
      at = this.#apply(at, 1);
      this.#starts.push(at);
      for (const { history, slot } of tracked) history.push(this.#slots[slot]);
      const sinceStill = at - this.#starts[(this.#stills.at(-1)?.step ?? -1) + 1];
      if (sinceStill > Math.max(stillBytes, this.#slots.byteLength)) this.#stills.push({ step: this.last, slots: this.#slots.slice() });
    }
    for (const [kind, texts] of Object.entries(reel.texts)) Object.assign((this.#texts[kind] ??= {}), texts);
    this.result = reel.result;
    this.wind(Math.min(shown, this.last));
  }

  /** @param {number} step */
  wind(step) {
    const still = this.#stills.findLast((each) => each.step <= step) ?? this.#stills.at(0);
    if (still && Math.abs(step - still.step) < Math.abs(step - this.step)) {
      this.#slots.set(still.slots);
      this.step = still.step;
    }
    while (this.step < step) this.#apply(this.#starts[++this.step], 1);
    while (this.step > step) this.#apply(this.#starts[this.step--], -1);
  }

  /**
   * Returns a field of one number, in any frame.
   * @param {string} name
   */
  number(name, step = this.step) {
    return this.#histories.get(name)?.[step] ?? 0;
  }

  /**
   * Returns a field of the loaded frame. It changes as the tape is wound.
   * @param {string} name
   */
  row(name) {
    const { offset, size } = this.title.fields[name];
    return this.#slots.subarray(offset, offset + size);
  }

  /** @param {string} kind */
  text(kind, step = this.step) {
    return this.#texts[kind]?.[step] ?? "";
  }

  #clear() {
    this.step = -1;
    this.#starts = [0];
    this.#stills = [];
    this.#texts = {};
    this.#slots.fill(0);
    for (const history of this.#histories.values()) history.length = 0;
  }

  /**
   * @param {Uint8Array} more
   * @returns where the bytes now end
   */
  #append(more) {
    const used = this.#starts[this.last + 1];
    if (used + more.length > this.#bytes.length) {
      const larger = new Uint8Array(2 * used + more.length);
      larger.set(this.#bytes.subarray(0, used));
      this.#bytes = larger;
    }
    this.#bytes.set(more, used);
    return used + more.length;
  }

  /**
   * Adds or subtracts the frame that starts at a byte, and returns where it ends.
   * @param {number} at
   * @param {1 | -1} sign
   */
  #apply(at, sign) {
    const bytes = this.#bytes;
    let slot = 0;
    let change = 0; // 0 while a change is awaited, and not a distance
    while (change !== 0 || bytes[at] !== 0) {
      let zigzag = bytes[at] & 127;
      for (let shift = 7; bytes[at++] > 127; shift += 7) zigzag |= (bytes[at] & 127) << shift;
      const value = (zigzag >>> 1) ^ -(zigzag & 1);
      if (change === 0) {
        change = value;
      } else {
        slot += value;
        this.#slots[slot] += sign * change;
        change = 0;
      }
    }
    return at + 1;
  }
}
