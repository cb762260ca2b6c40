/** @import { Playback } from "../playback.js" */
/** @import { Tape } from "../tape.js" */
/** @import { BelkanScene, View } from "../types.d.ts" */
import { html } from "../dom.js";
import { count, number } from "../format.js";
import { graph } from "../graph.js";
import { legend } from "./legend.js";
import { maps } from "./maps.js";
import { panel } from "./panel.js";

/**
 * @param {Tape} tape
 * @param {Playback} playback
 * @returns {View}
 */
export function belkanView(tape, playback) {
  const { seats, seed } = tape.title;
  const scene = /** @type {BelkanScene} */ (tape.title.scene);
  const hasMissions = scene.ruleset === "missions";
  const land = maps(tape, scene);
  const side = panel(tape, scene);

  /**
   * @param {string} title
   * @param {string} id is the field's name
   * @param {number} top
   */
  const plot = (title, id, top, format = number, scale = number) =>
    graph({ title, top, lines: [{ id, tone: `tone-${id}`, value: (step) => tape.number(id, step), format, scale }] }, tape, playback);
  const graphs = [
    plot("Life", "life", scene.full_life),
    plot("Map score", "score", 10000, (score) => `${(score / 100).toFixed(2)}%`, (score) => `${score / 100}%`),
    ...(hasMissions ? [plot("Missions", "missions", 1)] : []),
  ];
  /** @param {string} name */
  const rises = (name) => (/** @type {number} */ step) => tape.number(name, step) > tape.number(name, step - 1);

  return {
    element: html("div", { class: "scene" }, ...land.elements, side.element,
      html("div", { class: "graphs" }, ...graphs.map(({ element }) => element)), legend(true)),
    heading: `${seats[0].name} on ${scene.map_name || "a map"}`,
    details: ["Belkan", scene.ruleset, `${scene.rows.length} × ${scene.rows[0].length}`, ...(seed ? [`seed ${seed}`] : [])],
    unit: "Step",
    speeds: [1, 3, 10, 30, 100, 300, 1000],
    usualSpeed: 10,
    marks: [
      { name: "Death", key: "d", at: rises("deaths"), before: true },
      { name: "GPS fix", key: "g", at: (step) => tape.number("gps", step) > 0 },
      ...(hasMissions ? [{ name: "Mission", key: "m", at: rises("missions") }] : []),
    ],
    shortcuts: [{ keys: ["-", "+", "="], help: "Zoom out or in", run: (i) => land.zoom(i > 0) }],
    verdict: ({ seats: [{ metrics }] }) =>
      [`${metrics.map_percent.toFixed(2)}% of the map`, ...(hasMissions ? [count(metrics.missions, "mission")] : []), count(metrics.deaths, "death")].join(", "),
    draw() {
      for (const part of [land, side, ...graphs]) part.draw();
    },
  };
}
