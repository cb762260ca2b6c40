/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
import { button, html } from "viewer/dom.js";
import { number } from "viewer/format.js";

/**
 * The deaths of the whole match, by cause. A click on a cause goes to its next death, at the fatal action.
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function deathTally(replay, playback) {
  const causes = html("div", { id: "deaths" });
  const element = html("section", { hidden: true }, html("div", { class: "caption" }, html("h2", {}, "Deaths")), causes);
  /** @type {Map<string, number[]>} the step before each death, by its cause. */
  const steps = new Map();
  let searched = 0;

  /** @param {[string, number[]]} entry */
  const causeButton = ([cause, fatal]) => {
    const next = () => playback.seek(fatal.find((step) => step > replay.step) ?? fatal[0]);
    return button({ class: "quiet", title: "Go to the next one" }, next, html("b", {}, number(fatal.length)), ` ${cause}`);
  };

  return {
    element,
    draw() {
      let found = false;
      for (; searched <= replay.last; searched++) {
        const cause = replay.text("death", searched);
        if (!cause) continue;
        if (!steps.has(cause)) steps.set(cause, []);
        steps.get(cause)?.push(searched - 1);
        found = true;
      }
      if (!found) return;
      element.hidden = false;
      causes.replaceChildren(...[...steps].sort(([, a], [, b]) => b.length - a.length).map(causeButton));
    },
  };
}
