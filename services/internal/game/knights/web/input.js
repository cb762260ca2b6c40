/** @import { Playback } from "viewer/playback.js" */
/** @import { Replay } from "viewer/replay.js" */
/** @import { Answer } from "viewer/types.d.ts" */
/** @import { Question } from "./types.d.ts" */
import { button, html } from "viewer/dom.js";
import { clamp } from "viewer/format.js";
import { allowDragging } from "./drag.js";

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} player */
const whoseMove = (player) => `Your move, player ${player} (${player === 1 ? "blue" : "yellow"})`;

/**
 * Lets a person move: one click or Enter picks a knight, and another its square. A knight can also be dragged.
 * The legal moves come with the turn.
 * @param {HTMLButtonElement[]} squares
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {() => boolean} isFlipped
 */
export function moveInput(squares, replay, playback, isFlipped) {
  /** @type {{ turn: Question, answer: Answer } | undefined} */
  let asked;
  let picked = -1;
  let cursor = 52;

  /** @param {string} choice */
  const answer = (choice) => {
    asked?.answer(choice);
    asked = undefined;
    picked = -1;
    playback.toEnd();
  };
  const prompt = html("span", { role: "status" });
  const resign = button({ id: "resign" }, () => confirm("Resign this game?") && answer("resign"), "Resign");
  const element = html("div", { id: "prompt", class: "notice prompt", hidden: true }, prompt, resign);
  const moves = () => (asked?.turn.ply === replay.step ? asked.turn.moves : []);

  const draw = () => {
    const legal = moves();
    element.hidden ||= Boolean(replay.result);
    element.dataset.ply = legal.length > 0 ? String(replay.step) : "";
    resign.disabled = !asked;
    const catchingUp = legal.length === 0 && playback.mode === "following";
    if (!asked || catchingUp) prompt.textContent = "Your opponent is thinking…";
    else if (legal.length === 0) prompt.textContent = "Press End or Live to return to your move.";
    else prompt.textContent = `${whoseMove(asked.turn.player)}: ${picked < 0 ? "pick a knight" : "pick its square"}.`;
    squares.forEach((element, square) => {
      element.tabIndex = square === cursor ? 0 : -1;
      element.classList.toggle("movable", legal.some(({ from }) => from === square));
      element.classList.toggle("picked", legal.length > 0 && square === picked);
      element.classList.toggle("target", legal.some(({ from, to }) => from === picked && to === square));
    });
  };

  /** @param {number} square */
  const moveTo = (square) => moves().find(({ from, to }) => from === picked && to === square);

  allowDragging(squares, {
    isFlipped,
    lift(square) {
      picked = square;
      draw();
    },
    drop(square) {
      const move = moveTo(square);
      if (move) answer(move.choice);
    },
  });

  squares.forEach((element, square) => {
    element.addEventListener("click", () => {
      cursor = square;
      const move = moveTo(square);
      if (move) return answer(move.choice);
      picked = square !== picked && moves().some(({ from }) => from === square) ? square : -1;
      draw();
    });
    element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") picked = -1;
      else if (event.key in arrows) {
        const [dx, dy] = arrows[event.key].map((d) => (isFlipped() ? -d : d));
        cursor = clamp((square % 8) + dx, 0, 7) + 8 * clamp((square >> 3) + dy, 0, 7);
        squares[cursor].focus();
      } else return;
      event.preventDefault();
      draw();
    });
  });

  return {
    element,
    draw,
    /**
     * @param {Question} turn
     * @param {Answer} reply
     */
    ask(turn, reply) {
      asked = { turn, answer: reply };
      if (element.hidden) cursor = turn.moves[0].from;
      element.hidden = false;
      for (const square of squares) square.disabled = false;
      draw();
    },
  };
}
