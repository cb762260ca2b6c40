/** @import { Answer, PlayPage } from "viewer/types.d.ts" */
/** @import { Question } from "./types.d.ts" */
import { button, html } from "viewer/dom.js";
import { seatTag, shortText, valueBlock } from "./text.js";

/**
 * Reads a move that was typed. Text that is not JSON is a string, so that a word needs no quotes.
 * @param {string} text
 */
function typedMove(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Lets a person move. It shows the seat's view, and a button for each legal move, or a box to type in if the game
 * lists none.
 * @param {() => void} onAnswer
 */
export function movePicker(onAnswer = () => {}) {
  const status = html("h2", { role: "status" });
  const refusal = html("p", { id: "refusal", class: "notice bad", role: "alert" });
  const view = html("div", { id: "asked-view", class: "value", tabindex: 0 });
  const choices = html("div", { id: "choices", role: "group", "aria-label": "Legal moves" });
  const typed = html("input", { "aria-label": "Your move", placeholder: "Your move, as JSON or a word", required: true });
  const form = html("form", { id: "typed" }, typed, html("button", { class: "primary" }, "Play"));
  const resign = button({ id: "resign" }, () => confirm("Resign this match?") && choose("resign"), "Resign");
  const controls = html("fieldset", {}, html("div", { class: "caption" }, status, resign), refusal, choices, form);
  const element = html("section", { id: "prompt", class: "card", hidden: true }, controls, view);

  /** @type {{ moves: string[], answer: Answer } | undefined} the turn that waits, with its moves as JSON. */
  let asked;
  let hadFocus = false;

  /** @param {string} choice */
  const choose = (choice) => {
    asked?.answer(choice);
    asked = undefined;
    hadFocus = controls.contains(document.activeElement);
    status.replaceChildren("Waiting for your next turn…");
    controls.disabled = true;
    onAnswer();
  };

  /** @param {unknown} move */
  const play = (move) => {
    const json = JSON.stringify(move);
    choose(asked?.moves.length ? String(asked.moves.indexOf(json)) : json);
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play(typedMove(typed.value));
  });

  return {
    element,
    play,
    /** @param {unknown} move */
    allows: (move) => asked !== undefined && (asked.moves.length === 0 || asked.moves.includes(JSON.stringify(move))),
    /**
     * @param {Question} question
     * @param {Answer} answer
     */
    ask(question, answer) {
      asked = { moves: question.moves.map((move) => JSON.stringify(move)), answer };
      status.replaceChildren(seatTag(question.seat), ` Your move, player ${question.seat}`);
      refusal.textContent = question.refusal;
      refusal.hidden = !question.refusal;
      view.replaceChildren(valueBlock(question.view));
      choices.replaceChildren();
      question.moves.forEach((move, i) => choices.append(button({}, () => choose(String(i)), shortText(move))));
      choices.hidden = question.moves.length === 0;
      form.hidden = !choices.hidden;
      controls.disabled = false;
      element.hidden = false;
      if (!question.refusal) typed.value = "";
      if (hadFocus) (choices.querySelector("button") ?? typed).focus();
    },
  };
}

/**
 * The page on which a person plays a game with hidden state, knowing only what an agent would.
 * @returns {PlayPage}
 */
export function playPage() {
  const heading = html("h1");
  const picker = movePicker();
  const hint = html("p", { class: "muted" }, "You see what an agent would. The replay opens when the match is over.");
  return {
    element: html("div", { class: "match-page general playing" }, html("header", {}, heading, hint), picker.element),
    /** @param {Question} question */
    ask(question, answer) {
      heading.textContent = `You play ${question.game}`;
      picker.ask(question, answer);
    },
  };
}
