/** A random number generator that takes a seed, which Math.random does not. */
export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed | 0;
  }

  /** Returns a number from 0 up to but not including 1. */
  next() {
    // SplitMix32: a counter, passed through the finaliser of MurmurHash3.
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /**
   * Returns one of some items.
   * @template T
   * @param {readonly T[]} items
   */
  choice(items) {
    return items[Math.floor(this.next() * items.length)];
  }

  /**
   * Shuffles an array in place, and returns it.
   * @template T
   * @param {T[]} items
   */
  shuffle(items) {
    for (let i = items.length - 1; i > 0; i--) {
      const j = Math.floor(this.next() * (i + 1));
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  }
}
