// Elements are made here and nowhere else. Strings become text nodes, so nothing
// that an agent wrote is ever parsed as HTML.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes of which those that are false are removed
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} press
 * @param {(Node | string)[]} children
 */
export function button(attributes, press, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

const icons = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zm8 0h4v16h-4z",
  first: "M5 5h2.5v14H5zm14 0v14L8.5 12z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
  back: "m15 4 2 2-6 6 6 6-2 2-8-8z",
  forward: "M9 4 7 6l6 6-6 6 2 2 8-8z",
  link: "M7 7h4v2H7a3 3 0 0 0 0 6h4v2H7A5 5 0 0 1 7 7zm6 0h4a5 5 0 0 1 0 10h-4v-2h4a3 3 0 0 0 0-6h-4zm-5 4h8v2H8z",
  done: "m9 15.5 10-10 2 2-12 12-6-6 2-2z",
  keys: "M2 5h20v14H2zm2 2v10h16V7zm1.5 1.5h2v2h-2zm3.7 0h2v2h-2zm3.6 0h2v2h-2zm3.7 0h2v2h-2zM7 13h10v2H7z",
  flip: "M8 3l5 6H9v10H7V9H3zm8 18-5-6h4V5h2v10h4z",
  enlarge: "M13 4h7v7h-2V7.4L7.4 18H11v2H4v-7h2v3.6L16.6 6H13z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
};

/** @param {keyof typeof icons} name */
export function icon(name) {
  const path = svg("path", { d: icons[name], "fill-rule": "evenodd" });
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/**
 * @param {keyof typeof icons} name
 * @param {string} label
 * @param {() => void} press
 */
export function iconButton(name, label, press) {
  return button({ class: "icon quiet", title: label, "aria-label": label }, press, icon(name));
}

/**
 * Calls back with how far along an element, from 0 to 1, it is pressed or dragged.
 * @param {Element & GlobalEventHandlers} element
 * @param {(fraction: number) => void} point
 */
export function onDrag(element, point) {
  /** @param {PointerEvent} event */
  const report = (event) => {
    const box = element.getBoundingClientRect();
    if (element.hasPointerCapture(event.pointerId)) point((event.clientX - box.left) / box.width);
  };
  element.onpointermove = report;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    report(event);
  };
}
