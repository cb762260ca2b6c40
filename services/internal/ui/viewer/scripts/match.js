/** @import { Answer, Reel, Title, Turn, View } from "./types.d.ts" */
import { belkanView } from "./belkan/view.js";
import { button, html } from "./dom.js";
import { listen } from "./keyboard.js";
import { knightsView } from "./knights/view.js";
import { Playback } from "./playback.js";
import { hasFailed, reports } from "./reports.js";
import { Tape } from "./tape.js";
import { transport } from "./transport.js";

/** @type {Record<string, (tape: Tape, playback: Playback) => View>} */
const games = { knights: knightsView, belkan: belkanView };

function linkedStep() {
  const match = /^#step=(\d+)$/.exec(location.hash);
  return match ? Number(match[1]) : undefined;
}

/**
 * The whole viewer for one match.
 * @param {Title} title
 * @param {boolean} autoplay is whether to play from the start, unless a link names a step
 */
export function stage(title, autoplay) {
  const tape = new Tape(title);
  const playback = new Playback(tape);
  const view = games[title.game](tape, playback);
  const bar = transport(view, tape, playback);
  const said = reports(tape, playback);
  const verdict = html("span", { id: "verdict", role: "status" });
  const live = button({ id: "live", title: "Follow the match" }, () => playback.toEnd(), "Live");
  const links = document.getElementById("links"); // a server may have put some on the page

  const element = html("div", { class: `stage ${title.game}` },
    html("header", {}, html("h1", {}, view.heading), html("p", { class: "muted" }, view.details.join(" · ")), links ?? "", live, verdict),
    said.above, view.element, said.below, bar.element);
  listen(element, bar.shortcuts);

  let linking = 0;
  let linked = 0;
  /** Keeps the address on the paused step. Browsers refuse to change it too often. */
  const link = () => {
    clearTimeout(linking);
    const step = playback.mode === "paused" ? tape.step : 0;
    if (step === linked) return;
    linking = setTimeout(() => {
      linked = step;
      history.replaceState(null, "", step ? `#step=${step}` : location.pathname + location.search);
    }, 300);
  };
  playback.onChange = () => {
    for (const part of [view, bar, said]) part.draw();
    live.hidden = Boolean(tape.result);
    live.ariaPressed = String(playback.mode === "following");
    link();
  };

  const begin = () => {
    const step = linkedStep();
    if (step !== undefined) playback.seek((linked = step));
    else if (autoplay) playback.toggle();
    else if (!tape.result || tape.result.seats.some(hasFailed)) playback.toEnd();
    else playback.seek(0);
  };
  addEventListener("hashchange", () => linkedStep() !== undefined && begin());

  return {
    element,
    match: title.match,
    /** @param {Reel} reel */
    load(reel) {
      const first = tape.last < 0;
      tape.load(reel);
      if (tape.result) verdict.textContent = view.verdict(tape.result);
      if (first) begin();
      playback.onChange();
      playback.resume();
    },
    /**
     * @param {Turn} turn
     * @param {Answer} answer
     */
    ask: (turn, answer) => view.ask?.(turn, answer),
  };
}
