/** @import { Replay } from "viewer/replay.js" */
import { html } from "viewer/dom.js";
import { count, duration } from "viewer/format.js";
import { owner, piece } from "./piece.js";

/**
 * A player's name, captures and clock.
 * @param {Replay} replay
 * @param {number} player
 * @param {number} opening is how many plies no clock timed
 */
export function playerBar(replay, player, opening) {
  const seat = replay.match.seats[player - 1];
  const captures = html("span", { class: "captures" });
  const clock = html("b", { class: "clock" });
  const limit = html("small", { class: "muted" });
  const element = html("div", { id: `player-${player}`, class: "player" },
    piece(player),
    html("div", { class: "who" },
      html("b", { title: seat.name }, seat.name),
      html("small", { class: "muted" }, `Player ${player} · `, captures)),
    html("span", { class: "badge good turn" }, "to move"),
    html("div", { class: "time" }, clock, limit));

  const turnsTaken = () => {
    let turns = 0;
    for (let ply = opening + 1; ply <= replay.step; ply++) {
      if (owner(replay.number("knight", ply)) === player) turns++;
    }
    return turns;
  };

  return {
    element,
    draw() {
      const over = replay.result && replay.step === replay.last;
      element.classList.toggle("to-move", !over && replay.number("toMove") === player);
      captures.textContent = count(replay.number(`captures${player}`), "capture");
      const used = replay.number(`milliseconds${player}`) / 1000;
      if (seat.bank_seconds) {
        clock.textContent = duration(Math.max(0, seat.bank_seconds + seat.increment_seconds * turnsTaken() - used));
        const increment = seat.increment_seconds ? ` + ${duration(seat.increment_seconds)}` : "";
        limit.textContent = `left of ${duration(seat.bank_seconds)}${increment}`;
      } else {
        clock.textContent = duration(used);
        limit.textContent = `used · ${seat.move_seconds ? `${duration(seat.move_seconds)} a move` : "no limit"}`;
      }
    },
  };
}
