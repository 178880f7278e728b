/** Calls `act` at a click or a tap. A browser makes no click for a tap while another finger is down, as on the stick. */
export function onTap(target: HTMLElement, act: () => void): void {
  target.addEventListener("click", act);
  target.addEventListener("pointerup", ({ pointerType, isPrimary, clientX, clientY }) => {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const stillOn = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    if (pointerType !== "touch" || isPrimary || !stillOn) return;
    // In case a browser does make one.
    target.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), { once: true });
    act();
  });
}
