/** @import { Answer, PlayPage } from "viewer/types.d.ts" */
/** @import { Question } from "./types.d.ts" */
import { button, html } from "viewer/dom.js";
import { seatTag, shortText, valueBlock } from "./text.js";

/**
 * Lets a person move: it shows the seat's view, and a button for each legal move.
 * @param {() => void} onAnswer
 */
export function movePicker(onAnswer = () => {}) {
  const status = html("h2", { role: "status" });
  const view = html("div", { id: "asked-view", class: "value" });
  const choices = html("div", { id: "choices", role: "group", "aria-label": "Legal moves" });
  const resign = button({ id: "resign" }, () => confirm("Resign this match?") && choose("resign"), "Resign");
  const element = html("section", { id: "prompt", class: "card", hidden: true },
    html("div", { class: "caption" }, status, resign), view, choices);

  /** @type {Answer | undefined} */
  let answer;
  let hadFocus = false;

  /** @param {string} choice */
  const choose = (choice) => {
    answer?.(choice);
    answer = undefined;
    hadFocus = choices.contains(document.activeElement);
    status.replaceChildren("Waiting for your next turn…");
    for (const control of element.querySelectorAll("button")) control.disabled = true;
    onAnswer();
  };

  return {
    element,
    /**
     * @param {Question} question
     * @param {Answer} reply
     */
    ask(question, reply) {
      answer = reply;
      status.replaceChildren(seatTag(question.seat), " Your move");
      view.replaceChildren(valueBlock(question.view));
      choices.replaceChildren();
      question.moves.forEach((move, i) => choices.append(button({}, () => choose(String(i)), shortText(move))));
      resign.disabled = false;
      element.hidden = false;
      if (hadFocus) choices.querySelector("button")?.focus();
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
