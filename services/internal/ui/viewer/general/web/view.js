/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { View } from "viewer/types.d.ts" */
/** @import { Scene } from "./types.d.ts" */
import { html } from "viewer/dom.js";
import { duration, number } from "viewer/format.js";
import { graph } from "viewer/graph.js";
import { turnList } from "./list.js";
import { movePicker } from "./picker.js";
import { picture } from "./picture.js";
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
 * The view of any game. The main column has the game's picture, or the shown turn if there is no picture.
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
  const frame = picture(replay, {
    allows: (move) => replay.step === replay.last && !replay.result && picker.allows(move),
    play: picker.play,
  });
  const turn = turnCard(replay, scene.turn);
  const graphs = metricGraphs(replay, playback, scene);
  const list = turnList(replay, playback, scene.turn);
  const main = html("div", { class: "main" },
    html("ul", { class: "seats", "aria-label": "Players" }, ...seatCards.map(({ element }) => element)), turn.element);
  const aside = html("div", { class: "aside" },
    picker.element, html("div", { class: "graphs" }, ...graphs.map(({ element }) => element)), list.element);
  const element = html("div", { class: "scene" }, main, aside);

  const showPicture = () => {
    element.classList.add("pictured");
    main.append(frame.element);
    picker.element.after(turn.element);
  };

  return {
    element,
    aside,
    heading: scene.team ? [...new Set(names)].join(" and ") : names.join(" vs "),
    details: [scene.game, scene.scenario, scene.rules, seed ? `seed ${seed}` : ""].filter(Boolean),
    unit: capitalized(scene.turn),
    speeds: [0.5, 1, 2, 4, 10, 30, 100, 300],
    usualSpeed: replay.match.max_steps > 300 ? 10 : 2,
    markers: [],
    shortcuts: [{ keys: ["-", "+", "="], help: "Zoom out or in", run: (i) => frame.zoom(i > 0) }],
    draw() {
      if (replay.result) picker.element.hidden = true;
      if (!frame.element.isConnected && replay.number("pictured", replay.last)) showPicture();
      for (const part of [...seatCards, frame, turn, ...graphs, list]) part.draw();
    },
    ask: picker.ask,
  };
}
