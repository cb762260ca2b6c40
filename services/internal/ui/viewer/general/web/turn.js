/** @import { Replay } from "viewer/replay.js" */
import { html } from "viewer/dom.js";
import { duration, number } from "viewer/format.js";
import { capitalized, seatTag, valueBlock } from "./text.js";

/**
 * The shown turn in full: who acted, what it was sent, and what it answered.
 * @param {Replay} replay
 * @param {string} word is the game's word for a turn
 */
export function turnCard(replay, word) {
  const element = html("section", { id: "turn", class: "card", tabindex: 0, "aria-label": "The shown turn" });

  /** @param {number} seat */
  const who = (seat) => html("span", { class: "who" }, seatTag(seat), " ", replay.match.seats[seat - 1].name);

  /**
   * @param {string} title
   * @param {string} id
   * @param {string} json
   */
  const part = (title, id, json) => {
    const value = json ? valueBlock(JSON.parse(json)) : "The record does not have it.";
    return html("div", { class: `part ${id}` },
      html("h3", {}, title), html("div", { id, class: "value", tabindex: 0 }, value));
  };

  /**
   * An agent counts only its own turns, and so does the cause of a failure.
   * @param {number} step is the step before the turn
   */
  const seatTurn = (step) => `its turn ${number(replay.number("seatTurn", step))}`;

  const playedTurn = () => {
    const seconds = replay.number("microseconds") / 1e6;
    const note = replay.text("note");
    return [
      html("div", { class: "caption" },
        html("h2", {}, `${capitalized(word)} ${number(replay.step)}`),
        who(replay.number("seat")),
        html("span", { class: "muted" }, `${seatTurn(replay.step - 1)}, in ${duration(seconds)}`)),
      part("It played", "move", replay.text("move")),
      note && html("div", { class: "part" },
        html("h3", {}, "Its note"), html("p", { id: "note", class: "note" }, note)),
      part("It was sent", "view", replay.text("view", replay.step - 1)),
    ];
  };

  /** @param {string} title */
  const nextTurn = (title) => [
    html("div", { class: "caption" },
      html("h2", {}, title),
      who(replay.number("nextSeat")),
      html("span", { class: "muted" }, seatTurn(replay.step))),
    part("Its view", "next-view", replay.text("view")),
  ];

  let drawn = "";
  return {
    element,
    draw() {
      // A match that ends while a seat is still to act has ended in a failure.
      const unplayed = replay.result && replay.step === replay.last && replay.number("nextSeat") > 0;
      // A live match draws again and again, which must not disturb a reader's selection.
      const state = `${replay.step} ${Boolean(unplayed)}`;
      if (state === drawn) return;
      drawn = state;
      element.replaceChildren(...(replay.step > 0 ? playedTurn() : []));
      if (unplayed) element.prepend(...nextTurn(`${capitalized(word)} ${number(replay.step + 1)} was not played`));
      else if (replay.step === 0 && replay.number("nextSeat") > 0) element.append(...nextTurn("The start"));
    },
  };
}
