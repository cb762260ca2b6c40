/** @import { Replay } from "viewer/replay.js" */
/** @import { Grid, Look, Player, Token } from "./types.d.ts" */
import { html, iconButton } from "viewer/dom.js";
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { gridReader, listIn } from "./grids.js";
import { followPointer } from "./pointer.js";
import { paintSample } from "./shapes.js";

/** A grid with more cells a side than this can be zoomed. */
const zoomableSide = 20;
const zoomStep = 1.7;

/** @param {Look} look */
function legendEntry(look) {
  const size = 54; // three times its size on the page, for sharp screens
  const sample = html("canvas", { width: size, height: size, "aria-hidden": "true" });
  const pen = /** @type {CanvasRenderingContext2D} */ (sample.getContext("2d"));
  pen.setTransform(size, 0, 0, size, size / 2, size / 2);
  paintSample(pen, look, 3 / size);
  return html("li", {}, sample, look.label ?? "");
}

/**
 * The legend of the whole match, so that it does not change from frame to frame.
 * @param {Replay} replay
 */
function legend(replay) {
  const element = html("ul", { class: "legend", "aria-label": "Legend" });
  let read = 0;
  return {
    element,
    draw() {
      for (; read <= replay.last; read++) element.append(...listIn(replay, "legend", read).map(legendEntry));
    },
  };
}

/**
 * The game's own frame: its grids, its text, its caption and its legend.
 * @param {Replay} replay
 * @param {Player} player
 */
export function picture(replay, player) {
  const readGrids = gridReader(replay);
  const camera = new Camera();
  /** @type {Board[]} the first is the large one. */
  const boards = [];
  /** @type {Grid[]} */
  let grids = [];
  let enlarged = 0; // the index of the grid that is on the large board
  let drawn = -1;

  const panels = html("div", { class: "panels" });
  const boardsBox = html("div", { class: "grids" }, panels);
  const text = html("pre", { id: "frame-text", tabindex: 0 });
  const caption = html("b", { id: "frame-caption" });
  const reading = html("span", { id: "pointed", class: "muted" });
  const key = legend(replay);
  const repaint = () => boards.forEach((board) => board.paint());

  /** @param {number} factor */
  const zoom = (factor) => {
    if (!grids[enlarged]) return;
    camera.zoom(factor, grids[enlarged]);
    boardsBox.classList.toggle("zoomed", camera.zoomed);
    repaint();
  };
  const zoomButtons = html("span", { class: "zoom" },
    iconButton("minus", "Zoom out", () => zoom(1 / zoomStep)), iconButton("plus", "Zoom in", () => zoom(zoomStep)));

  /**
   * Returns the grid that a board shows. An enlarged panel has changed places with the main grid.
   * @param {number} board
   */
  const gridOn = (board) => {
    if (board === 0) return enlarged;
    return board === enlarged ? 0 : board;
  };

  /** @param {number} steps */
  const showGrids = (steps) => {
    if (enlarged >= grids.length) enlarged = 0;
    panels.hidden = grids.length < 2;
    boards.forEach((board, i) => board.show(grids[gridOn(i)], steps));
  };

  const addBoard = () => {
    const index = boards.length;
    const board = new Board(camera);
    boards.push(board);
    followPointer(board, { camera, player, reading, repaint });
    if (index === 0) return boardsBox.prepend(board.element);
    const enlarge = iconButton("enlarge", "Show this one large", () => {
      enlarged = gridOn(index);
      showGrids(0);
    });
    board.element.append(enlarge);
    panels.append(board.element);
  };

  /** @type {Token | undefined} the token that a zoomed view follows. */
  let followed;
  const follow = () => {
    const token = grids[enlarged]?.marks.tokens?.[0];
    if (token && String(token.at) !== String(followed?.at)) camera.follow(token.at);
    followed = token;
  };

  return {
    element: html("section", { class: "picture", "aria-label": "The game" }, boardsBox, text,
      html("div", { class: "caption" }, caption, reading, zoomButtons), key.element),
    /** @param {boolean} closer */
    zoom: (closer) => zoom(closer ? zoomStep : 1 / zoomStep),
    draw() {
      key.draw();
      if (drawn === replay.step) return;
      grids = readGrids();
      text.textContent = replay.text("text");
      text.hidden = !text.textContent;
      caption.textContent = replay.text("caption");
      caption.title = replay.text("caption");
      boardsBox.hidden = grids.length === 0;
      zoomButtons.hidden = !grids.some(({ rows, columns }) => Math.max(rows, columns) > zoomableSide);
      while (boards.length < grids.length) addBoard();
      follow();
      showGrids(drawn < 0 ? 0 : replay.step - drawn);
      drawn = replay.step;
    },
  };
}
