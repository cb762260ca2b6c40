// What every page does: it keeps the visitor's choice of light or dark, and keeps
// its live parts fresh. This runs before the body is drawn, so no theme flashes.
{
  const refreshMilliseconds = 2000;
  const root = document.documentElement;

  /** @param {(storage: Storage) => void} use is skipped where storage is forbidden. */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // The choice then lasts as long as the page.
    }
  };

  const switchTheme = () => {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
    const theme = dark ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem("palestra-theme", theme));
  };

  /**
   * Replaces a part's content, and leaves the keyboard and the scroll where they were.
   * @param {Element} part
   * @param {Element} fresh
   */
  const replace = (part, fresh) => {
    /** @param {Element | null} control */
    const nameOf = (control) => control?.getAttribute("href") ?? control?.ariaLabel;
    const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
    const scrolls = [...part.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
    part.replaceWith(fresh);
    fresh.querySelectorAll(".scroll").forEach((box, i) => box.scrollTo(scrolls[i] ?? 0, 0));
    const controls = [...fresh.querySelectorAll("a, [tabindex]")];
    const successor = controls.find((control) => focused && nameOf(control) === focused);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  };

  // A part with an id and data-live is fetched again and again, until it comes without data-live.
  const refresh = async (pause = refreshMilliseconds) => {
    const parts = document.querySelectorAll("[id][data-live]");
    if (parts.length === 0 || location.protocol === "file:") return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    const began = performance.now();
    if (!document.hidden) {
      const answer = await fetch(location.href).catch(() => undefined);
      // The server sends a visitor whose token no longer works to the page for signing in.
      if (answer?.redirected) return location.assign(answer.url);
      const text = answer?.ok ? await answer.text().catch(() => "") : "";
      const latest = new DOMParser().parseFromString(text, "text/html");
      for (const part of parts) {
        const fresh = latest.getElementById(part.id);
        part.classList.toggle("stale", !fresh);
        if (fresh && !fresh.isEqualNode(part)) replace(part, fresh);
      }
    }
    // A server that is slow to answer is asked less often.
    void refresh(Math.max(refreshMilliseconds, 5 * (performance.now() - began)));
  };

  withStorage((storage) => {
    const theme = storage.getItem("palestra-theme");
    if (theme) root.dataset.theme = theme;
  });
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", switchTheme);
    void refresh();
  });
}
