/** Follows a pressed pointer until it is let go. */
export function drag(target: Element, press: PointerEvent, move: (event: PointerEvent) => void, end: () => void): void {
  const dragging = new AbortController();
  const { signal } = dragging;
  target.setPointerCapture(press.pointerId);
  target.addEventListener("pointermove", (event) => move(event as PointerEvent), { signal });
  const finish = (): void => {
    dragging.abort();
    end();
  };
  target.addEventListener("lostpointercapture", finish, { signal });
}

/** Columns to the right and rows up. */
export const ARROWS: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
