// An agent with bad habits, whose notes say what it was told. The starters' tests drive it.

import { BelkanAgent, Cell, run } from "./palestra/index.js";

process.stdout.write("noise at load");

function explode() {
  throw new Error("probe failure");
}

class Probe extends BelkanAgent {
  static version = "7";
  calls = 0;

  constructor(start) {
    super(start);
    start.sheet.set(new Cell(0, 0), "T");
    setInterval(() => {}, 1000);
  }

  async act(view, turn) {
    const { start } = this;
    console.log("noise in act");
    if (start.options.fail) explode();
    start.sheet.set(new Cell(1, ++this.calls), "S");
    const facts = [start.options.word, start.seat, start.ruleset, start.steps, start.clock.bank];
    facts.push(turn.number, turn.timeLeft, turn.bankLeft, turn.timeUsed, turn.rejection);
    facts.push(view.terrain, view.surface, view.life, view.hand, view.backpack, view.collision, view.reset);
    facts.push(...(view.gps ? [view.gps] : []), ...view.gifts, Math.random());
    turn.note = facts.join("|");
    turn.plan = ["forward", "pickup", "left"];
    return "throw";
  }

  end(result) {
    console.log("ended", result.ending, result.metrics.map_percent);
  }
}

run(Probe);
