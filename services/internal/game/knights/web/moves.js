/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
import { html } from "viewer/dom.js";
import { duration } from "viewer/format.js";
import { owner, place } from "./piece.js";

/**
 * The list of moves, and the shown one in full.
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {number} opening
 */
export function moveList(replay, playback, opening) {
  const summary = html("p", { id: "move" });
  const note = html("p", { id: "note", class: "note" });
  const rows = html("tbody");
  const head = html("tr", {}, ...["Ply", "Knight", "Move", "Took", "Time", "Note"].map((name) => html("th", {}, name)));
  const list = html("div", { id: "moves", class: "scroll moves", tabindex: 0, role: "region", "aria-label": "Moves" },
    html("table", {}, html("thead", {}, head), rows));

  /** @param {number} ply */
  const describe = (ply) => ({
    knight: replay.number("knight", ply),
    jump: `${place(replay.number("from", ply))} → ${place(replay.number("to", ply))}`,
    captured: replay.number("captured", ply),
    time: ply > opening ? duration(replay.number("microseconds", ply) / 1e6) : "",
    remark: ply > opening ? replay.text("note", ply) : "opening",
  });

  /** @param {number} ply */
  const addRow = (ply) => {
    const { knight, jump, captured, time, remark } = describe(ply);
    const row = html("tr", {},
      html("td", { class: "muted" }, String(ply)),
      html("td", {}, html("span", { class: `tag player-${owner(knight)}` }, String(knight))),
      html("td", {}, jump),
      html("td", {}, captured ? `× ${captured}` : ""),
      html("td", { class: "muted" }, time),
      html("td", { class: "muted", title: remark }, remark));
    row.addEventListener("click", () => playback.seek(ply));
    rows.append(row);
  };

  const drawLastMove = () => {
    if (replay.step === 0) {
      summary.replaceChildren("The start. Player 2 moves first.");
      note.textContent = "";
      return;
    }
    const { knight, jump, captured, time, remark } = describe(replay.step);
    summary.replaceChildren(
      html("span", { class: `tag player-${owner(knight)}` }, String(knight)),
      html("b", {}, ` ${jump}${captured ? ` takes ${captured}` : ""} `),
      html("span", { class: "muted" }, `movement ${replay.number("movement")}${time && `, in ${time}`}`));
    note.textContent = remark;
  };

  let marked = -1;
  const markRow = () => {
    rows.rows[marked - 1]?.removeAttribute("aria-current");
    marked = replay.step;
    const row = rows.rows[marked - 1];
    row?.setAttribute("aria-current", "step");
    list.scrollTop = (row?.offsetTop ?? 0) - list.clientHeight / 2;
  };

  return {
    current: html("section", { class: "card last-move" }, html("h2", {}, "Last move"), summary, note),
    list,
    draw() {
      while (rows.rows.length < replay.last) addRow(rows.rows.length + 1);
      drawLastMove();
      if (marked !== replay.step) markRow();
    },
  };
}
