/** How far the pointer must go, in pixels, before a press is a drag and not a click. */
const dragDistance = 6;

/**
 * Lets a person drag a knight to a square.
 * @param {HTMLButtonElement[]} squares of which those with the class "movable" have a knight that can be dragged
 * @param {{ isFlipped: () => boolean, lift: (square: number) => void, drop: (square: number) => void }} input
 */
export function allowDragging(squares, { isFlipped, lift, drop }) {
  squares.forEach((element, square) => {
    element.addEventListener("pointerdown", (press) => {
      const knight = document.querySelector(`.knight[data-square="${square}"]:not(.gone)`);
      if (press.button !== 0 || !element.classList.contains("movable") || !(knight instanceof HTMLElement)) return;
      const listening = new AbortController();
      const { signal } = listening;
      let lifted = false;

      addEventListener("pointermove", ({ clientX, clientY }) => {
        const dx = clientX - press.clientX;
        const dy = clientY - press.clientY;
        if (!lifted && Math.hypot(dx, dy) < dragDistance) return;
        if (!lifted) lift(square);
        lifted = true;
        const sign = isFlipped() ? -1 : 1;
        knight.classList.add("dragged");
        knight.style.transform = `translate(${sign * dx}px, ${sign * dy}px)`;
      }, { signal });

      const release = () => {
        listening.abort();
        knight.classList.remove("dragged");
        knight.style.transform = "";
      };
      addEventListener("pointercancel", release, { signal });
      addEventListener("pointerup", ({ clientX, clientY }) => {
        release();
        const under = document.elementFromPoint(clientX, clientY);
        if (lifted) drop(squares.findIndex((other) => other === under));
      }, { signal });
    });
  });
}
