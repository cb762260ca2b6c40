/** @import { Answer, Batch, Game, Match } from "./types.d.ts" */
import { controls } from "./controls.js";
import { button, html } from "./dom.js";
import { listen } from "./keyboard.js";
import { agentLogs, hasFailed } from "./logs.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";

function linkedStep() {
  const found = /^#step=(\d+)$/.exec(location.hash);
  return found ? Number(found[1]) : undefined;
}

/**
 * The whole viewer for one match.
 * @param {Game} game
 * @param {Match} match
 * @param {boolean} autoplay is whether to play from the start, unless a link names a step
 */
export function matchPage(game, match, autoplay) {
  const replay = new Replay(match);
  const playback = new Playback(replay);
  const view = game.view(replay, playback);
  const bar = controls(view, replay, playback);
  const logs = agentLogs(replay, playback);
  const verdict = html("span", { id: "verdict", role: "status" });
  const live = button({ id: "live", title: "Follow the match" }, () => playback.toEnd(), "Live");
  const links = document.getElementById("links"); // a server may have put some on the page

  const element = html("div", { class: `match-page ${game.className}` },
    html("header", {}, html("h1", {}, view.heading),
      html("p", { class: "muted" }, view.details.join(" · ")), links ?? "", live, verdict),
    html("div", { class: "stage" }, view.element), bar.element);
  view.aside.prepend(logs.above);
  view.aside.append(logs.below);
  listen(element, bar.shortcuts);

  let linking = 0;
  let linked = 0;
  /** Keeps the address on the paused step. Browsers refuse to change it too often. */
  const link = () => {
    clearTimeout(linking);
    const step = playback.mode === "paused" ? replay.step : 0;
    if (step === linked) return;
    linking = setTimeout(() => {
      linked = step;
      history.replaceState(null, "", step ? `#step=${step}` : location.pathname + location.search);
    }, 300);
  };
  playback.onChange = () => {
    for (const part of [view, bar, logs]) part.draw();
    live.hidden = Boolean(replay.result);
    live.ariaPressed = String(playback.mode === "following");
    link();
  };

  const begin = () => {
    const step = linkedStep();
    linked = step ?? linked;
    if (step !== undefined) playback.seek(step);
    else if (autoplay) playback.toggle();
    else if (!replay.result || replay.result.seats.some(hasFailed)) playback.toEnd();
    else playback.seek(0);
  };
  addEventListener("hashchange", () => linkedStep() !== undefined && begin());

  return {
    element,
    id: match.id,
    /** @param {Batch} batch */
    load(batch) {
      const first = replay.last < 0;
      replay.load(batch);
      if (replay.result) verdict.textContent = view.verdict?.(replay.result) ?? batch.verdict ?? "";
      if (first) begin();
      playback.onChange();
      playback.resume();
    },
    /**
     * @param {unknown} question
     * @param {Answer} answer
     */
    ask: (question, answer) => view.ask?.(question, answer),
  };
}
