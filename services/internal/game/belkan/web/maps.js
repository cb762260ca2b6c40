/** @import { Replay } from "viewer/replay.js" */
/** @import { Scene } from "./types.d.ts" */
/** @import { Land } from "./paint.js" */
import { html, iconButton } from "viewer/dom.js";
import { clamp, count } from "viewer/format.js";
import { terrains, things } from "./art.js";
import { keepSharp, Painter } from "./paint.js";

const trailSteps = 80;
const closestZoom = 12;
/** A map with more cells a side than this opens zoomed in. */
const widestStart = 120;

/**
 * Returns the cells that the player has come through, back to its last death.
 * @param {Replay} replay
 */
function trail(replay) {
  const cells = [];
  const from = Math.max(0, replay.step - trailSteps);
  const deaths = replay.number("deaths");
  for (let step = replay.step; step >= from && replay.number("deaths", step) === deaths; step--) {
    cells.push(replay.number("pose", step) >> 2);
  }
  return cells;
}

/**
 * Returns the cells that the rest of the plan leads through, up to the map's edge.
 * @param {Replay} replay
 * @param {number} rows
 * @param {number} columns
 */
function plan(replay, rows, columns) {
  const letters = replay.text("plan", replay.number("planFrame"));
  const cells = [replay.number("pose") >> 2];
  let row = Math.floor(cells[0] / columns);
  let column = cells[0] % columns;
  let heading = replay.number("pose") & 3;
  for (const letter of letters.slice(letters.length - replay.number("planLeft"))) {
    if (letter !== "f") {
      heading = (heading + (letter === "r" ? 1 : 3)) & 3;
      continue;
    }
    row += [-1, 0, 1, 0][heading];
    column += [0, 1, 0, -1][heading];
    if (row < 0 || row >= rows || column < 0 || column >= columns) break;
    cells.push(row * columns + column);
  }
  return cells;
}

/**
 * The true world beside the agent's sheet. They zoom and pan together, and keep the
 * player in view.
 * @param {Replay} replay
 * @param {Scene} scene
 */
export function maps(replay, scene) {
  const [rows, columns] = [scene.rows.length, scene.rows[0].length];
  const side = Math.max(rows, columns);
  const truth = new TextEncoder().encode(scene.rows.join(""));
  const view = { top: 0, left: 0, across: side > widestStart ? widestStart / 2 : side };
  const world = html("canvas", { id: "world", role: "img", "aria-label": "The true world" });
  const sheet = html("canvas", { id: "sheet", role: "img", "aria-label": "The agent's sheet" });
  const pointed = html("span", { id: "pointed", class: "muted" });
  const wrong = html("span", { id: "wrong", class: "badge" });

  const present = () => [...replay.row("entities")].flatMap((entity, i) =>
    (entity ? [{ kind: scene.kinds[i], cell: (entity - 1) >> 2 }] : []));

  const paint = () => {
    if (replay.step < 0) return;
    /** @type {(start: number, length: number) => number} */
    const within = (start, length) => {
      if (view.across >= length) return (length - view.across) / 2;
      return clamp(start, 0, length - view.across);
    };
    view.top = within(view.top, rows);
    view.left = within(view.left, columns);
    /** @type {Land} */
    const land = {
      rows,
      columns,
      cells: truth,
      things: present(),
      pose: replay.number("pose"),
      trail: trail(replay),
      plan: plan(replay, rows, columns),
    };
    for (const canvas of [world, sheet]) canvas.classList.toggle("zoomed", view.across < side);
    new Painter(world, land, view).paint();
    new Painter(sheet, { ...land, cells: replay.row("sheet"), truth, things: [], trail: [] }, view).paint();
  };

  /** @param {number} margin is the share of the view to keep between the player and its edge */
  const follow = (margin) => {
    const cell = replay.number("pose") >> 2;
    /** @type {(start: number, at: number) => number} */
    const near = (start, at) => clamp(start, at + 0.5 - view.across * (1 - margin), at + 0.5 - view.across * margin);
    view.top = near(view.top, Math.floor(cell / columns));
    view.left = near(view.left, cell % columns);
  };

  /** @param {number} factor */
  const zoom = (factor) => {
    view.across = clamp(Math.round(view.across / factor), Math.min(closestZoom, side), side);
    follow(0.5);
    paint();
  };

  /** @type {(row: number, column: number) => string} */
  const describe = (row, column) => {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return "";
    const cell = row * columns + column;
    const here = present().filter((thing) => thing.cell === cell).map(({ kind }) => things[kind].name);
    const drawn = String.fromCharCode(replay.row("sheet")[cell]);
    const actual = scene.rows[row][column];
    const mistake = drawn !== "\0" && drawn !== actual ? [`drawn as ${terrains[drawn]?.name ?? "no terrain"}`] : [];
    return `(${row}, ${column}) ${[terrains[actual].name, ...here, ...mistake].join(", ").toLowerCase()}`;
  };

  for (const canvas of [world, sheet]) {
    keepSharp(canvas, paint);
    /** @param {PointerEvent} event */
    const point = ({ offsetX, offsetY, movementX, movementY, buttons }) => {
      const size = canvas.clientWidth / view.across;
      if (buttons && view.across < side) {
        view.left -= movementX / size;
        view.top -= movementY / size;
        paint();
      }
      pointed.textContent = describe(Math.floor(view.top + offsetY / size), Math.floor(view.left + offsetX / size));
    };
    canvas.onpointermove = point;
    canvas.onpointerdown = point;
    canvas.onmouseleave = () => (pointed.textContent = "");
  }

  let drawn = -1;
  return {
    elements: [
      html("figure", { class: "card map" }, html("figcaption", {}, html("h2", {}, "The world"), pointed,
        iconButton("minus", "Zoom out", () => zoom(1 / 1.6)), iconButton("plus", "Zoom in", () => zoom(1.6))), world),
      html("figure", { class: "card map" }, html("figcaption", {}, html("h2", {}, "The agent's sheet"), wrong), sheet),
    ],
    /** @param {boolean} closer */
    zoom: (closer) => zoom(closer ? 1.6 : 1 / 1.6),
    draw() {
      if (drawn !== replay.step) follow(Math.abs(drawn - replay.step) > trailSteps ? 0.5 : 0.3);
      drawn = replay.step;
      wrong.textContent = count(replay.number("wrongCells"), "wrong cell");
      wrong.classList.toggle("bad", replay.number("wrongCells") > 0);
      paint();
    },
  };
}
