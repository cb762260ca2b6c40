/** @import { Replay } from "viewer/replay.js" */
import { html, set, svg } from "viewer/dom.js";
import { owner, piece, place } from "./piece.js";

/**
 * The board. A knight is one element for the whole game, so CSS can move it.
 * @param {Replay} replay
 */
export function board(replay) {
  const squares = Array.from({ length: 64 }, (_, square) => {
    const shade = (square + (square >> 3)) % 2 ? "dark" : "light";
    return html("button", { type: "button", class: `square ${shade}`, "data-square": square, disabled: true });
  });
  /** @type {Map<number, HTMLElement>} */
  const knights = new Map();
  const arrow = svg("path", { class: "arrow" });
  /** @param {string} name */
  const axis = (name) => html("div", { class: `axis ${name}`, "aria-hidden": "true" },
    ...[..."01234567"].map((n) => html("span", {}, n)));
  const field = html("div", { class: "field", role: "group", "aria-label": "Board" },
    ...squares, svg("svg", { viewBox: "-.5 -.5 8 8", "aria-hidden": "true" }, arrow));

  /**
   * @param {number} id
   * @param {number} square
   */
  const putKnight = (id, square) => {
    const knight = knights.get(id) ??
      field.appendChild(html("div", { class: "knight", "data-id": id }, piece(owner(id), String(id))));
    knights.set(id, knight);
    knight.style.translate = `${100 * (square % 8)}% ${100 * (square >> 3)}%`;
    knight.dataset.square = String(square);
  };

  /**
   * Traces a jump along its long side first, and stops at the edge of its square.
   * @param {number} from
   * @param {number} to
   */
  const jump = (from, to) => {
    const [dx, dy] = [(to % 8) - (from % 8), (to >> 3) - (from >> 3)];
    return `M${from % 8} ${from >> 3}${Math.abs(dx) === 2 ? `h${dx}v${dy * 0.55}` : `v${dy}h${dx * 0.55}`}`;
  };

  return {
    element: html("div", { class: "board" }, axis("y"), field, axis("x")),
    squares,
    draw() {
      const ids = replay.row("board");
      const [from, to] = replay.step > 0 ? [replay.number("from"), replay.number("to")] : [-1, -1];
      ids.forEach((id, square) => {
        if (id) putKnight(id, square);
        set(squares[square], { "aria-label": `${place(square)}${id ? `, knight ${id}` : ""}` });
        squares[square].classList.toggle("last", square === from || square === to);
        squares[square].classList.toggle("capture", square === to && replay.number("captured") > 0);
      });
      for (const [id, knight] of knights) {
        knight.classList.toggle("gone", !ids.includes(id));
        knight.classList.toggle("moved", id === replay.number("knight"));
      }
      set(arrow, { d: replay.step > 0 ? jump(from, to) : "" });
    },
  };
}
