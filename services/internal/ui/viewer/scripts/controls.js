/** @import { Playback } from "./playback.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Shortcut, View } from "./types.d.ts" */
import { button, html, icon, iconButton, set } from "./dom.js";
import { clamp, number } from "./format.js";
import { helpDialog } from "./keyboard.js";
import { timeline } from "./timeline.js";

/**
 * Returns -1 for the first key of a pair, and 1 for the second.
 * @param {number} index
 */
const direction = (index) => (index === 0 ? -1 : 1);

/**
 * @param {View} view
 * @param {Playback} playback
 */
function speedMenu(view, playback) {
  const options = view.speeds.map((speed) =>
    html("option", { value: speed, selected: speed === view.usualSpeed }, `${number(speed)} / s`));
  const element = html("select", { "aria-label": "Speed", title: "Speed" }, ...options);
  const change = (by = 0) => {
    element.selectedIndex = clamp(element.selectedIndex + by, 0, options.length - 1);
    playback.speed = Number(element.value);
  };
  element.addEventListener("change", () => change());
  change();
  return { element, change };
}

/** @param {Replay} replay */
function linkButton(replay) {
  const element = iconButton("link", "Copy a link to this step", async () => {
    history.replaceState(null, "", `#step=${replay.step}`);
    try {
      await navigator.clipboard.writeText(location.href);
      element.replaceChildren(icon("done"));
      setTimeout(() => element.replaceChildren(icon("link")), 1500);
    } catch {
      prompt("A link to this step:", location.href); // plain HTTP has no clipboard
    }
  });
  return element;
}

/**
 * The bar that moves through a match, and every key of the page.
 * @param {View} view
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function controls(view, replay, playback) {
  const line = timeline(view.markers, replay, playback);
  const speed = speedMenu(view, playback);
  const link = linkButton(replay);
  const play = button({ id: "play", class: "icon primary" }, () => playback.toggle());
  const counter = html("input", { id: "step", type: "number", min: 0 });
  counter.addEventListener("focus", () => playback.move(0));
  counter.addEventListener("change", () => playback.seek(counter.valueAsNumber || 0));
  // Enter hands the keys back to the page.
  counter.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && counter.blur());
  const total = html("span", { id: "steps" });

  const stride = replay.match.max_steps > 1000 ? 100 : 10;
  /** @type {Shortcut[]} */
  const shortcuts = [
    { keys: [" "], help: "Play or pause", run: () => playback.toggle() },
    { keys: ["ArrowLeft", "ArrowRight"], help: "One step", run: (i) => playback.move(direction(i)) },
    {
      keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
      help: `${stride} steps`,
      run: (i) => playback.move(stride * direction(i)),
    },
    { keys: ["Home", "End"], help: "The start or the end", run: (i) => (i ? playback.toEnd() : playback.seek(0)) },
    { keys: [",", "."], help: "Slower or faster", run: (i) => speed.change(direction(i)) },
    ...line.shortcuts,
    ...view.shortcuts,
    { keys: ["l"], help: "Copy a link to this step", run: () => link.click() },
    { keys: ["?"], help: "This list", run: () => help.showModal() },
  ];
  const help = helpDialog(shortcuts);

  const buttons = html("div", { class: "buttons" },
    iconButton("first", "To the start", () => playback.seek(0)),
    iconButton("back", "One step back", () => playback.move(-1)),
    play,
    iconButton("forward", "One step on", () => playback.move(1)),
    iconButton("last", "To the end", () => playback.toEnd()));
  const place = html("label", { class: "counter" },
    html("span", { class: "wide-only" }, view.unit),
    set(counter, { "aria-label": view.unit }), total);
  const helpButton = set(iconButton("keys", "Keys", () => help.showModal()), { id: "keys" });
  const extras = html("div", { class: "extras" }, speed.element, link, helpButton);

  return {
    element: html("section", { class: "playback", "aria-label": "Playback" },
      line.element, html("div", { class: "controls" }, buttons, place, line.chips, extras), help),
    shortcuts,
    draw() {
      const paused = playback.mode === "paused";
      const label = paused ? "Play" : "Pause";
      if (play.title !== label) {
        set(play, { title: label, "aria-label": label });
        play.replaceChildren(icon(paused ? "play" : "pause"));
      }
      // A live match redraws while someone types here.
      if (counter.defaultValue !== String(replay.step)) {
        counter.defaultValue = String(replay.step);
        counter.value = counter.defaultValue;
      }
      total.textContent = `/ ${number(replay.last)}`;
      line.draw();
    },
  };
}
