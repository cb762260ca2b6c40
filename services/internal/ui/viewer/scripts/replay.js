/** @import { Batch, Match, Result } from "./types.d.ts" */

/** @param {string} text in base64 */
export function decode(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** The fewest bytes of deltas between two keyframes. The gap is also at least a keyframe's size, to bound memory. */
const keyframeBytes = 65536;

const floatBits = new DataView(new ArrayBuffer(8));

/** The frames of a match, one of which is loaded. frames/writer.go has the format. */
export class Replay {
  /** The frame that is loaded. Frame n is the state after n steps. */
  step = -1;
  /** @type {Result | undefined} */
  result;

  #bytes = new Uint8Array(0);
  /** Where each frame starts, and then where the last one ends. */
  #starts = [0];
  #slots;
  /** @type {{ step: number, slots: Int32Array }[]} copies of some frames, from which to seek. */
  #keyframes = [];
  /** @type {Map<string, number[]>} */
  #histories = new Map();
  /** @type {Batch["texts"]} */
  #texts = {};

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    this.#slots = new Int32Array(Math.max(...Object.values(match.fields).map(({ offset, size }) => offset + size)));
    for (const [name, { size }] of Object.entries(match.fields)) {
      if (size === 1) this.#histories.set(name, []);
    }
  }

  get last() {
    return this.#starts.length - 2;
  }

  /** @param {Batch} batch goes on the end; or, if it starts a match, replaces all. */
  load(batch) {
    const shown = Math.max(0, this.step);
    if (batch.match) this.#clear();
    this.seek(this.last);
    const end = this.#append(decode(batch.deltas));
    const tracked = [...this.#histories].map(([name, history]) => ({ history, slot: this.match.fields[name].offset }));
    for (let at = this.#starts[this.last + 1]; at < end; this.step++) {
      at = this.#apply(at, 1);
      this.#starts.push(at);
      for (const { history, slot } of tracked) history.push(this.#slots[slot]);
      const sinceKeyframe = at - this.#starts[(this.#keyframes.at(-1)?.step ?? -1) + 1];
      if (sinceKeyframe > Math.max(keyframeBytes, this.#slots.byteLength)) {
        this.#keyframes.push({ step: this.last, slots: this.#slots.slice() });
      }
    }
    for (const [kind, texts] of Object.entries(batch.texts)) {
      this.#texts[kind] ??= {};
      Object.assign(this.#texts[kind], texts);
    }
    this.result = batch.result;
    this.seek(Math.min(shown, this.last));
  }

  /** @param {number} step */
  seek(step) {
    const keyframe = this.#keyframes.findLast((each) => each.step <= step) ?? this.#keyframes.at(0);
    if (keyframe && Math.abs(step - keyframe.step) < Math.abs(step - this.step)) {
      this.#slots.set(keyframe.slots);
      this.step = keyframe.step;
    }
    for (; this.step < step; this.step++) this.#apply(this.#starts[this.step + 1], 1);
    for (; this.step > step; this.step--) this.#apply(this.#starts[this.step], -1);
  }

  /**
   * Returns a field of one number, in any frame.
   * @param {string} name
   */
  number(name, step = this.step) {
    return this.#histories.get(name)?.[step] ?? 0;
  }

  /**
   * Returns a field that Writer.Float declared, in any frame.
   * @param {string} name
   */
  float(name, step = this.step) {
    floatBits.setInt32(0, this.number(`${name}.high`, step));
    floatBits.setInt32(4, this.number(`${name}.low`, step));
    return floatBits.getFloat64(0);
  }

  /**
   * Returns a field of the loaded frame. It changes when another frame is loaded.
   * @param {string} name
   */
  row(name) {
    const { offset, size } = this.match.fields[name];
    return this.#slots.subarray(offset, offset + size);
  }

  /** @param {string} kind */
  text(kind, step = this.step) {
    return this.#texts[kind]?.[step] ?? "";
  }

  #clear() {
    this.step = -1;
    this.#starts = [0];
    this.#keyframes = [];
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
    let change = 0; // 0 if the next varint is a change, and otherwise it is a distance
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
