/** @import { Cell, Senses } from "./types.d.ts" */
import { html } from "viewer/dom.js";
import { sprite, terrains, things } from "./art.js";
import { keepSharp } from "./paint.js";

/** @param {Cell} cell */
export const place = ({ row, column }) => `(${row}, ${column})`;

/** @param {string} letter */
const item = (letter) => (things[letter] ? `${things[letter].name.toLowerCase()} (${letter})` : "nothing");

/**
 * Paints the cone as the agent has it: facing up the page, with its cells numbered.
 * @param {HTMLCanvasElement} canvas
 * @param {Senses} senses
 */
function paintCone(canvas, { terrain, surface }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const size = Math.max(4, Math.floor(canvas.width / 7));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.font = `600 ${9 * devicePixelRatio}px sans-serif`;
  pen.textBaseline = "top";
  pen.lineWidth = 2.5 * devicePixelRatio;
  pen.lineJoin = "round";
  pen.fillStyle = "#fff";
  pen.strokeStyle = "#1c1a22c0";
  for (let i = 0; i < terrain.length; i++) {
    const depth = Math.floor(Math.sqrt(i));
    const [x, y] = [(3 + i - depth * depth - depth) * size, (3 - depth) * size];
    pen.drawImage(sprite(terrains[terrain[i]], size - 1), x, y);
    const inset = Math.round(size / 8);
    if (things[surface[i]]) pen.drawImage(sprite(things[surface[i]], size - 2 * inset), x + inset, y + inset);
    pen.strokeText(String(i), x + 2, y + 2);
    pen.fillText(String(i), x + 2, y + 2);
  }
}

/** An observation, as a picture and as the values that were sent. */
export function sensesPanel() {
  const cone = html("canvas", { class: "cone", role: "img", "aria-label": "The cone" });
  const names = ["terrain", "surface", "life", "hand", "backpack", "signals", "gifts"];
  const values = Object.fromEntries(names.map((name) => [name, html("dd", { id: `seen-${name}` })]));
  /** @type {Senses | undefined} */
  let shown;
  keepSharp(cone, () => shown && paintCone(cone, shown));

  return {
    cone,
    values: html("dl", { class: "readings" }, ...names.flatMap((name) => [html("dt", {}, name), values[name]])),
    /** @param {Senses} senses */
    draw(senses) {
      shown = senses;
      paintCone(cone, senses);
      values.terrain.textContent = senses.terrain;
      values.surface.textContent = senses.surface;
      values.life.textContent = String(senses.life);
      values.hand.textContent = item(senses.hand);
      values.backpack.textContent = item(senses.backpack);
      const gifts = senses.gifts.flatMap((gift) => [html("span", {}, place(gift)), " "]);
      values.gifts.replaceChildren(...(gifts.length > 0 ? gifts : ["none"]));
      const gps = senses.gps && `gps ${place(senses.gps)}`;
      const signals = [senses.collision && "collision", senses.reset && "reset", gps];
      const badges = signals.flatMap((signal) => (signal ? [html("span", { class: "badge warn" }, signal)] : []));
      values.signals.replaceChildren(...(badges.length > 0 ? badges : ["none"]));
    },
  };
}
