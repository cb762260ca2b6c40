// A Belkan agent that wanders, and draws what it sees once it knows where it is.

import { AHEAD, BelkanAgent, Heading, Terrain, Thing, run } from "./palestra/index.js";

/** @import { Action, Cell, View } from "./palestra/index.js" */

/** @type {string[]} */
const SAFE = [Terrain.EARTH, Terrain.STONE, Terrain.GPS, Terrain.DOORWAY];

/** Keeps track of its place by counting its steps from the last GPS point. */
class MyAgent extends BelkanAgent {
  /** @type {Cell | null} */
  cell = null;
  heading = Heading.NORTH;
  /** @type {Action} */
  lastAction = "idle";

  /**
   * Takes one step.
   * @param {View} view
   */
  act(view) {
    this.locate(view);
    if (this.cell) this.start.sheet.drawCone(this.cell, this.heading, view.terrain);
    this.lastAction = this.choose(view);
    return this.lastAction;
  }

  /**
   * Works out where the last action has left the player.
   * @param {View} view
   */
  locate(view) {
    if (view.reset) {
      this.cell = null;
      this.heading = Heading.NORTH;
    } else if (this.lastAction === "left") {
      this.heading = this.heading.left();
    } else if (this.lastAction === "right") {
      this.heading = this.heading.right();
    } else if (this.lastAction === "forward" && this.cell && !view.collision) {
      this.cell = this.cell.toward(this.heading);
    }
    if (view.gps) this.cell = view.gps;
  }

  /**
   * Walks on while the way is clear, and turns now and then.
   * @param {View} view
   * @returns {Action}
   */
  choose(view) {
    const clear = SAFE.includes(view.terrain[AHEAD]) && view.surface[AHEAD] === Thing.NOTHING;
    if (clear && Math.random() < 0.9) return "forward";
    return Math.random() < 0.5 ? "left" : "right";
  }
}

run(MyAgent);
