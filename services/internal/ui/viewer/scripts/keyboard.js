/** @import { Shortcut } from "./types.d.ts" */
import { button, html } from "./dom.js";

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {string} key */
export function keyCap(key) {
  const name = key.replace(/^[A-Z]$/, "Shift+$&").replace(/ |Arrow\w+/, (named) => keyNames[named]);
  return html("kbd", {}, name.length === 1 ? name.toUpperCase() : name);
}

/**
 * Reports whether the focused control has a use of its own for a key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select")) return /^(ArrowUp|ArrowDown|Enter)$/.test(key);
  if (target.matches("input[type=number]")) return !/^[ a-zA-Z?]$/.test(key);
  if (target.closest("input:not([type=range]), dialog")) return true;
  return (key === " " || key === "Enter") && target.closest("button:focus-visible, summary, a") !== null;
}

/**
 * Makes the shortcuts work for as long as an element is on the page.
 * @param {Element} owner
 * @param {Shortcut[]} shortcuts
 */
export function listen(owner, shortcuts) {
  addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!owner.isConnected || event.defaultPrevented || modified || isTaken(event)) return;
    const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key));
  });
  // A button that was clicked must not take the space bar from then on.
  owner.addEventListener("click", (event) => {
    const byPointer = event instanceof MouseEvent && event.detail > 0;
    if (byPointer && event.target instanceof Element) event.target.closest("button")?.blur();
  });
}

/** @param {Shortcut[]} shortcuts */
export function helpDialog(shortcuts) {
  const rows = shortcuts.flatMap(({ keys, help }) => [html("dt", {}, ...keys.map(keyCap)), html("dd", {}, help)]);
  const dialog = html("dialog", { class: "card keys", "aria-label": "Keys" },
    html("h2", {}, "Keys"), html("dl", {}, ...rows));
  dialog.append(button({}, () => dialog.close(), "Close"));
  return dialog;
}
