/** @import { Picture } from "./art.js" */
import { html } from "viewer/dom.js";
import { sprite, terrains, things, wrongCell } from "./art.js";

/** @param {Picture} picture */
export function emblem(picture) {
  const { name } = picture;
  const canvas = html("canvas", { class: "emblem", width: 48, height: 48, role: "img", title: name });
  canvas.ariaLabel = name;
  canvas.getContext("2d")?.drawImage(sprite(picture, 48), 0, 0);
  return canvas;
}

/** @param {boolean} forReplay is whether to list what only a replay shows */
export function legend(forReplay) {
  /** @param {Record<string, Picture>} pictures */
  const lettered = (pictures) => Object.entries(pictures).map(([letter, picture]) =>
    html("li", {}, emblem(picture), picture.name, html("code", {}, letter)));
  /** @param {string} name */
  const swatch = (name) => html("li", {}, html("i", { class: name.toLowerCase() }), name);
  const mistakes = forReplay ? [html("li", {}, emblem(wrongCell), wrongCell.name)] : [];
  const routes = forReplay ? ["Trail", "Plan"].map(swatch) : [];
  const terrainEntries = [...lettered(terrains), swatch("Blank"), ...mistakes];
  const thingEntries = [...lettered(things), swatch("Cone"), ...routes];
  return html("section", { class: "key", "aria-label": "Legend" },
    html("ul", { class: "legend" }, ...terrainEntries),
    html("ul", { class: "legend" }, ...thingEntries));
}
