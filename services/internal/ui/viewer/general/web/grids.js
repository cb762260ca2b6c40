/** @import { Replay } from "viewer/replay.js" */
/** @import { Grid, Marks, WholeGrid } from "./types.d.ts" */

/**
 * Returns a text of a frame that holds a JSON list, or an empty list if the frame lacks it.
 * @param {Replay} replay
 * @param {string} kind
 * @param {number} step
 */
export const listIn = (replay, kind, step) => JSON.parse(replay.text(kind, step) || "[]");

/**
 * Returns a function that gives the grids of the replay's present frame. It starts from the last keyframe, unless
 * it can go on from the frame that it gave last. cells.go has the format.
 * @param {Replay} replay
 */
export function gridReader(replay) {
  /** @type {Grid[]} */
  let grids = [];
  let loaded = -1;

  return () => {
    if (loaded === replay.step) return grids;
    const keyframe = replay.number("keyframe");
    if (loaded < keyframe || loaded > replay.step) {
      /** @type {WholeGrid[]} */
      const whole = listIn(replay, "grids", keyframe);
      grids = whole.map((grid) => ({ ...grid, version: 0, marks: {} }));
      loaded = keyframe;
    }
    while (loaded < replay.step) {
      loaded++;
      /** @type {number[]} */
      const changes = listIn(replay, "changes", loaded);
      for (let i = 0; i < changes.length; i += 4) {
        const grid = grids[changes[i]];
        const cell = changes[i + 1];
        grid.characters[cell] = changes[i + 2];
        grid.heights[cell] = changes[i + 3];
        grid.version++;
      }
    }
    /** @type {Marks[]} */
    const marks = listIn(replay, "marks", loaded);
    grids.forEach((grid, i) => (grid.marks = marks[i]));
    return grids;
  };
}
