/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { View } from "viewer/types.d.ts" */
/** @import { Scene } from "./types.d.ts" */
import { html } from "viewer/dom.js";
import { number } from "viewer/format.js";
import { graph } from "viewer/graph.js";
import { legend } from "./legend.js";
import { maps } from "./maps.js";
import { panel } from "./panel.js";

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @returns {View}
 */
export function belkanView(replay, playback) {
  const { seats, seed } = replay.match;
  const scene = /** @type {Scene} */ (replay.match.scene);
  const hasMissions = scene.ruleset === "missions";
  const size = `${scene.rows.length} × ${scene.rows[0].length}`;
  const land = maps(replay, scene);
  const side = panel(replay, playback, scene);
  const aside = html("div", { class: "aside" }, side.element);

  /**
   * @param {string} title
   * @param {string} id is the field's name
   * @param {number} top
   */
  const plot = (title, id, top, format = number, scale = number) => {
    const value = (/** @type {number} */ step) => replay.number(id, step);
    return graph({ title, top, lines: [{ id, tone: `tone-${id}`, value, format, scale }] }, replay, playback);
  };
  const graphs = [
    plot("Life", "life", scene.full_life),
    plot("Map score", "score", 10000, (score) => `${(score / 100).toFixed(2)}%`, (score) => `${score / 100}%`),
    ...(hasMissions ? [plot("Missions", "missions", 1)] : []),
  ];
  /** @param {string} name */
  const rises = (name) => (/** @type {number} */ step) => replay.number(name, step) > replay.number(name, step - 1);

  return {
    element: html("div", { class: "scene" }, ...land.elements, aside,
      html("div", { class: "graphs" }, ...graphs.map(({ element }) => element)), legend(true)),
    aside,
    heading: `${seats[0].name} on ${scene.map_name || "a map"}`,
    details: ["Belkan", scene.ruleset, size, ...(seed ? [`seed ${seed}`] : [])],
    unit: "Step",
    speeds: [1, 3, 10, 30, 100, 300, 1000],
    usualSpeed: 10,
    markers: [
      { name: "Death", key: "d", at: rises("deaths"), before: true },
      { name: "GPS fix", key: "g", at: (step) => replay.number("gps", step) > 0 },
      ...(hasMissions ? [{ name: "Mission", key: "m", at: rises("missions") }] : []),
    ],
    shortcuts: [{ keys: ["-", "+", "="], help: "Zoom out or in", run: (i) => land.zoom(i > 0) }],
    draw() {
      for (const part of [land, side, ...graphs]) part.draw();
    },
  };
}
