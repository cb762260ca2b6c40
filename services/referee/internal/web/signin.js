// A link only fills in its token. The visitor must still press the button, so that
// no other site can sign them in as someone else unnoticed.
const form = /** @type {HTMLFormElement} */ (document.getElementById("sign-in"));

function readLink() {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  form.token.value = token;
  form.classList.add("linked");
  form.querySelector("button")?.focus();
}

form.token.focus();
readLink();
addEventListener("hashchange", readLink);
// A link to a step of a replay survives signing in.
if (location.hash) form.action += location.hash;
