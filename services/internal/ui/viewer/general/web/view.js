/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { View } from "viewer/types.d.ts" */
/** @import { Scene } from "./types.d.ts" */
import { html } from "viewer/dom.js";
import { duration, number } from "viewer/format.js";
import { graph } from "viewer/graph.js";
import { turnList } from "./list.js";
import { movePicker } from "./picker.js";
import { capitalized, seatTag, seatTone } from "./text.js";
import { turnCard } from "./turn.js";

/**
 * A seat's agent and its thinking time so far. It is outlined when it played the shown turn.
 * @param {Replay} replay
 * @param {number} seat
 */
function seatCard(replay, seat) {
  const { name } = replay.match.seats[seat - 1];
  const time = html("small", { class: "muted" });
  const element = html("li", { class: `card ${seatTone(seat)}` },
    seatTag(seat), html("b", { title: name }, name), time);
  return {
    element,
    draw() {
      element.classList.toggle("acted", replay.number("seat") === seat);
      time.textContent = `${duration(replay.number(`milliseconds${seat}`) / 1000)} used`;
    },
  };
}

/**
 * A graph for each metric, with a line for each rival, or one line for a team.
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {Scene} scene
 */
function metricGraphs(replay, playback, scene) {
  const entrants = scene.team ? [1] : replay.match.seats.map((_, i) => i + 1);
  return scene.metrics.map((label, metric) => {
    const lines = entrants.map((entrant) => {
      const field = `metric${metric}-${entrant}`;
      return {
        id: field,
        tone: scene.team ? "team" : seatTone(entrant),
        value: (/** @type {number} */ step) => replay.float(field, step),
        format: number,
      };
    });
    return graph({ title: capitalized(label), top: 1, lines }, replay, playback);
  });
}

/**
 * The view of any game. The column "main" has the shown step, and the column "side" has the whole match.
 * @param {Replay} replay
 * @param {Playback} playback
 * @returns {View}
 */
export function generalView(replay, playback) {
  const { seats, seed } = replay.match;
  const scene = /** @type {Scene} */ (replay.match.scene);
  const names = seats.map(({ name }) => name);
  const seatCards = seats.map((_, i) => seatCard(replay, i + 1));
  const picker = movePicker(() => playback.toEnd());
  const main = [turnCard(replay, scene.turn)];
  const side = [...metricGraphs(replay, playback, scene), turnList(replay, playback, scene.turn)];

  return {
    element: html("div", { class: "scene" },
      html("ul", { class: "seats", "aria-label": "Players" }, ...seatCards.map(({ element }) => element)),
      html("div", { class: "main" }, picker.element, ...main.map(({ element }) => element)),
      html("div", { class: "side" }, ...side.map(({ element }) => element))),
    heading: scene.team ? [...new Set(names)].join(" and ") : names.join(" vs "),
    details: [scene.game, scene.scenario, scene.rules, seed ? `seed ${seed}` : ""].filter(Boolean),
    unit: capitalized(scene.turn),
    speeds: [0.5, 1, 2, 4, 10, 30, 100],
    usualSpeed: 2,
    markers: [],
    shortcuts: [],
    draw() {
      if (replay.result) picker.element.hidden = true;
      for (const part of [...seatCards, ...main, ...side]) part.draw();
    },
    ask: picker.ask,
  };
}
