/** @import { Board } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Grid, Player, Point } from "./types.d.ts" */
import { lookOf } from "./cells.js";

/**
 * Says what is in a cell, as in "(3, 4) forest, height 2, engineer".
 * @param {Grid} grid
 * @param {Point} place
 */
function describe(grid, [row, column]) {
  if (row < 0 || row >= grid.rows || column < 0 || column >= grid.columns) return "";
  const cell = row * grid.columns + column;
  const height = grid.heights[cell];
  const tokens = (grid.marks.tokens ?? []).filter(({ at }) => Math.round(at[0]) === row && Math.round(at[1]) === column);
  const parts = [
    lookOf(grid, cell).label ?? String.fromCodePoint(grid.characters[cell]),
    height >= 0 && `height ${height}`,
    ...tokens.map(({ label, id }) => label ?? id),
  ];
  return `(${row}, ${column}) ${parts.filter(Boolean).join(", ")}`;
}

/**
 * Makes a board answer the pointer: it names the cell under it, plays a cell's move on a click, and pans on a drag.
 * @param {Board} board
 * @param {{ camera: Camera, player: Player, reading: HTMLElement, repaint: () => void }} picture
 */
export function followPointer(board, { camera, player, reading, repaint }) {
  const { canvas } = board;
  let dragged = 0; // how far, in pixels, since the pointer was pressed

  /** @param {MouseEvent} event */
  const clickAt = (event) => {
    const [row, column] = board.cellAt(event);
    return board.grid?.marks.clicks?.find((click) =>
      (click.row ?? row) === row && (click.column ?? column) === column && player.allows(click.move));
  };

  /** @param {Board["hovered"]} click */
  const hover = (click) => {
    canvas.classList.toggle("playable", Boolean(click));
    if (board.hovered === click) return;
    board.hovered = click;
    board.paint();
  };

  /** @param {PointerEvent} event */
  const point = (event) => {
    if (!board.grid) return;
    if (event.buttons && camera.zoomed) {
      dragged += Math.hypot(event.movementX, event.movementY);
      camera.pan(-event.movementY / board.cellPixels, -event.movementX / board.cellPixels, board.grid);
      repaint();
    }
    reading.textContent = describe(board.grid, board.cellAt(event));
    hover(clickAt(event));
  };

  canvas.addEventListener("pointermove", point);
  canvas.addEventListener("pointerdown", (event) => {
    dragged = 0;
    point(event);
  });
  canvas.addEventListener("mouseleave", () => {
    reading.textContent = "";
    hover(undefined);
  });
  canvas.addEventListener("click", (event) => {
    const click = clickAt(event);
    hover(undefined);
    if (click && dragged < 5) player.play(click.move);
  });
}
