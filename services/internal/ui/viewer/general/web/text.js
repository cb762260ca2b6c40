// Shows a game's JSON values and its seats. A value only ever becomes text nodes.

import { html } from "viewer/dom.js";

/** An object that is nested deeper than this is shown as JSON. */
const maxDepth = 3;

/** The number of colours that style.css has for seats. */
const seatColors = 8;

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Returns the class that gives a seat its colour.
 * @param {number} seat
 */
export const seatTone = (seat) => `seat-${1 + ((seat - 1) % seatColors)}`;

/** @param {number} seat */
export const seatTag = (seat) =>
  html("span", { class: `tag ${seatTone(seat)}`, title: `Player ${seat}` }, String(seat));

/**
 * Returns a value as short text. A string has no quotes, unless it is blank.
 * @param {unknown} value
 */
export const shortText = (value) => (typeof value === "string" && value.trim() ? value : JSON.stringify(value));

/**
 * Lays a value out for reading. An object becomes a list of its keys. A list of rows gets a line for each row, so
 * that a board looks like a board.
 * @param {unknown} value
 * @returns {HTMLElement}
 */
export function valueBlock(value, depth = 0) {
  if (Array.isArray(value)) {
    const hasRows = value.some((item) => typeof item === "string" || (typeof item === "object" && item !== null));
    return html("pre", {}, hasRows ? value.map(shortText).join("\n") : shortText(value));
  }
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || depth === maxDepth) return html("pre", {}, shortText(value));
  const list = html("dl");
  for (const [key, item] of entries) list.append(html("dt", {}, key), html("dd", {}, valueBlock(item, depth + 1)));
  return list;
}
