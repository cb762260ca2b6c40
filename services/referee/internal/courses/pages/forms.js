// Conveniences for forms. Every form also works without them.
{
  // A longer wait would overflow a timer, which then fires at once.
  const longestTimerSeconds = 2_000_000;

  for (const form of document.forms) {
    form.addEventListener("submit", (event) => {
      if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
    });
  }

  for (const notice of document.querySelectorAll("[data-show-after]")) {
    const seconds = Number(notice.getAttribute("data-show-after"));
    if (seconds < longestTimerSeconds) setTimeout(() => notice.removeAttribute("hidden"), seconds * 1000);
  }

  for (const button of document.querySelectorAll("[data-copy]")) {
    // A page that is not served securely has no clipboard.
    button.toggleAttribute("hidden", !isSecureContext);
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
      button.textContent = "Copied";
    });
  }

  const zone = document.querySelector("input[list=zones]");
  if (zone instanceof HTMLInputElement) {
    zone.list?.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
    zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
