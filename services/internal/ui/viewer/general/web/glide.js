/** @import { Token } from "./types.d.ts" */

/** How long a token takes to reach its place, in milliseconds, if the match is not played faster. */
const longestGlide = 260;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Returns a token that is part of the way from one pose to another. It turns the shorter way round.
 * @param {Pick<Token, "at" | "heading">} start
 * @param {Token} end
 * @param {number} share from 0 to 1
 * @returns {Token}
 */
function between(start, end, share) {
  /** @type {(from: number, to: number) => number} */
  const mix = (from, to) => from + (to - from) * share;
  let { heading } = end;
  if (heading !== undefined && start.heading !== undefined) {
    const turn = heading - start.heading;
    heading = mix(heading - turn + 360 * Math.round(turn / 360), heading);
  }
  return { ...end, heading, at: [mix(start.at[0], end.at[0]), mix(start.at[1], end.at[1])] };
}

/** Moves the tokens of one grid smoothly from one frame to the next. */
export class Glide {
  /** @type {Token[]} */
  #tokens = [];
  /** @type {(Pick<Token, "at" | "heading"> | undefined)[]} where each token set out from. */
  #starts = [];
  #began = -Infinity;
  #duration = longestGlide;

  /**
   * @param {Token[]} tokens are those of the new frame
   * @param {number} steps is how far on that frame is. Tokens glide only to a frame that is next to theirs.
   */
  setOut(tokens, steps) {
    const now = performance.now();
    const before = new Map(this.now().filter(({ id }) => id).map((token) => [token.id, token]));
    const smooth = Math.abs(steps) === 1 && !reducedMotion.matches;
    /** @param {Token} token */
    const startOf = ({ id, from }) => before.get(id) ?? (from && steps > 0 ? { at: from } : undefined);
    this.#starts = smooth ? tokens.map(startOf) : [];
    this.#tokens = tokens;
    this.#duration = Math.max(1, Math.min(longestGlide, now - this.#began));
    this.#began = now;
  }

  get moving() {
    return this.#starts.some(Boolean) && performance.now() < this.#began + this.#duration;
  }

  /** Returns the tokens where they are at this moment. */
  now() {
    if (!this.moving) return this.#tokens;
    const time = Math.min(1, (performance.now() - this.#began) / this.#duration);
    const eased = time * time * (3 - 2 * time);
    return this.#tokens.map((token, i) => between(this.#starts[i] ?? token, token, eased));
  }
}
