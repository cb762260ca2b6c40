/** @import { Picture } from "./art.js" */
import { html } from "../dom.js";
import { sprite, terrains, things, wrongCell } from "./art.js";

/** @param {Picture} picture */
export function emblem(picture) {
  const canvas = html("canvas", { class: "emblem", width: 48, height: 48, role: "img", title: picture.name, "aria-label": picture.name });
  canvas.getContext("2d")?.drawImage(sprite(picture, 48), 0, 0);
  return canvas;
}

/** @param {boolean} replay is whether to list what only a replay shows */
export function legend(replay) {
  /** @param {Record<string, Picture>} pictures */
  const lettered = (pictures) => Object.entries(pictures).map(([letter, picture]) => html("li", {}, emblem(picture), picture.name, html("code", {}, letter)));
  const marks = ["Blank", "Cone", ...(replay ? ["Trail", "Plan"] : [])].map((name) => html("li", {}, html("i", { class: name.toLowerCase() }), name));
  if (replay) marks.push(html("li", {}, emblem(wrongCell), wrongCell.name));
  return html("section", { class: "card key", "aria-label": "Legend" },
    ...[lettered(terrains), lettered(things), marks].map((entries) => html("ul", { class: "legend" }, ...entries)));
}
