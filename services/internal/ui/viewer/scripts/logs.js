/** @import { Playback } from "./playback.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Result } from "./types.d.ts" */
import { button, html } from "./dom.js";
import { number } from "./format.js";

/** @type {Record<string, string>} */
const failures = {
  timeout: "ran out of time",
  crashed: "stopped",
  illegal: "sent too many bad messages",
  no_start: "did not start",
  build_failed: "did not build",
  limit: "passed a limit",
};

/** @param {Result["seats"][number]} seat */
export const hasFailed = (seat) => seat.status !== "ok";

/** @param {string} text */
const log = (text) => html("pre", { class: "log", tabindex: 0 }, text);

/**
 * Shows why an agent failed, and what each agent printed. A failure
 * ends a match, so its log opens at the last step.
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function agentLogs(replay, playback) {
  const above = html("div", { id: "failures" });
  const below = html("div", { id: "logs" });
  let filled = false;

  /**
   * @param {Result["seats"][number]} seat
   * @param {number} index
   */
  const add = (seat, index) => {
    if (seat.status === "resigned") {
      above.append(html("p", { class: "notice failure" }, `${seat.agent} (player ${index + 1}) resigned.`));
    } else if (hasFailed(seat)) {
      const headline = html("b", {}, `${seat.agent} ${failures[seat.status] ?? "failed"}`);
      above.append(html("div", { class: "notice bad failure" },
        html("p", {}, headline, ` (${seat.status})${seat.cause && `: ${seat.cause}`}`),
        button({}, () => playback.toEnd(), `Go to step ${number(replay.last)}`),
        seat.log ? log(seat.log) : ""));
    } else if (seat.log) {
      below.append(html("details", { class: "card" },
        html("summary", {}, `What ${seat.agent} printed`), log(seat.log)));
    }
  };

  return {
    above,
    below,
    draw() {
      if (!replay.result) return;
      if (!filled) replay.result.seats.forEach(add);
      filled = true;
      const there = replay.step === replay.last;
      if (above.classList.contains("there") === there) return;
      above.classList.toggle("there", there);
      for (const text of above.querySelectorAll("pre")) text.scrollTop = text.scrollHeight;
    },
  };
}
