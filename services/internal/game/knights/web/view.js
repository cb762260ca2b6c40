/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { Result, View } from "viewer/types.d.ts" */
/** @import { Question, Scene } from "./types.d.ts" */
import { html, iconButton } from "viewer/dom.js";
import { count } from "viewer/format.js";
import { graph } from "viewer/graph.js";
import { board } from "./board.js";
import { moveInput } from "./input.js";
import { moveList } from "./moves.js";
import { owner } from "./piece.js";
import { playerBar } from "./player.js";

/** @type {Record<string, string>} */
const endings = { wipeout: "by a wipeout", ply_limit: "on captures", forfeit: "by forfeit" };

/** @param {Result} result */
function verdict({ winner, ending, seats }) {
  const captures = seats.map(({ metrics }) => metrics.captures);
  if (!winner) return ending === "forfeit" ? "Both lose by forfeit" : `A draw, ${captures.join("–")}`;
  const score = ending === "forfeit" ? "" : `, ${captures[winner - 1]}–${captures[2 - winner]}`;
  return `${seats[winner - 1].agent} (player ${winner}) wins ${endings[ending]}${score}`;
}

function legend() {
  const entries = [["player-1", "Player 1"], ["player-2", "Player 2"], ["last", "Last move"], ["capture", "Capture"]];
  return html("ul", { class: "legend", "aria-label": "Legend" },
    ...entries.map(([look, name]) => html("li", {}, html("i", { class: look }), name)),
    html("li", {}, "Squares are (x, y)"));
}

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @returns {View}
 */
export function knightsView(replay, playback) {
  const { seats, seed, scene } = replay.match;
  const { opening } = /** @type {Scene} */ (scene);
  const players = [1, 2].map((player) => playerBar(replay, player, opening));
  const squares = board(replay);
  const table = html("div", { class: "table" }, players[0].element, squares.element, players[1].element);
  const flip = () => table.classList.toggle("flipped");
  const person = moveInput(squares.squares, replay, playback, () => table.classList.contains("flipped"));
  const moves = moveList(replay, playback, opening);
  const material = graph({
    title: "Material",
    top: 16,
    lines: [1, 2].map((player) => ({
      id: `material-${player}`,
      tone: `tone-${player}`,
      value: (step) => 16 - replay.number(`captures${3 - player}`, step),
      format: (n) => count(n, "knight"),
      scale: String,
    })),
  }, replay, playback);

  const aside = html("div", { class: "aside" }, person.element, moves.current, material.element, moves.list,
    html("div", { class: "foot" }, legend(), iconButton("flip", "Flip the board", flip)));

  return {
    element: html("div", { class: "scene" }, table, aside),
    aside,
    heading: seats.map(({ name }) => name).join(" vs "),
    details: ["Knights", ...(seed ? [`seed ${seed}`] : [])],
    unit: "Ply",
    speeds: [0.5, 1, 2, 4, 10, 30],
    usualSpeed: 2,
    markers: [1, 2].map((player) => ({
      name: `Capture by ${player}`,
      key: "cv"[player - 1],
      at: (step) => owner(replay.number("captured", step)) === 3 - player,
    })),
    shortcuts: [{ keys: ["f"], help: "Flip the board", run: flip }],
    verdict,
    draw() {
      for (const part of [squares, ...players, person, material, moves]) part.draw();
    },
    /** @param {Question} question */
    ask(question, answer) {
      if (person.element.hidden && question.player === 1) table.classList.add("flipped");
      person.ask(question, answer);
    },
  };
}
