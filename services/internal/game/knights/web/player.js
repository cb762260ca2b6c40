/** @import { Tape } from "../tape.js" */
import { html } from "../dom.js";
import { count, duration } from "../format.js";
import { owner, piece } from "./piece.js";

/**
 * A player's name, captures and clock.
 * @param {Tape} tape
 * @param {number} player
 * @param {number} opening is how many plies no clock timed
 */
export function playerBar(tape, player, opening) {
  const seat = tape.title.seats[player - 1];
  const captures = html("span", { class: "captures" });
  const clock = html("b", { class: "clock" });
  const limit = html("small", { class: "muted" });
  const element = html("div", { id: `player-${player}`, class: "player" },
    piece(player),
    html("div", { class: "who" }, html("b", { title: seat.name }, seat.name), html("small", { class: "muted" }, `Player ${player} · `, captures)),
    html("span", { class: "badge good turn" }, "to move"),
    html("div", { class: "time" }, clock, limit));

  const turnsTaken = () => {
    let turns = 0;
    for (let ply = opening + 1; ply <= tape.step; ply++) turns += Number(owner(tape.number("knight", ply)) === player);
    return turns;
  };

  return {
    element,
    draw() {
      const over = tape.result && tape.step === tape.last;
      element.classList.toggle("to-move", !over && tape.number("toMove") === player);
      captures.textContent = count(tape.number(`captures${player}`), "capture");
      const used = tape.number(`thought${player}`) / 1000;
      if (seat.bank_seconds) {
        clock.textContent = duration(Math.max(0, seat.bank_seconds + seat.increment_seconds * turnsTaken() - used));
        limit.textContent = `left of ${duration(seat.bank_seconds)}${seat.increment_seconds ? ` + ${duration(seat.increment_seconds)}` : ""}`;
      } else {
        clock.textContent = duration(used);
        limit.textContent = `used · ${seat.move_seconds ? `${duration(seat.move_seconds)} a move` : "no limit"}`;
      }
    },
  };
}
