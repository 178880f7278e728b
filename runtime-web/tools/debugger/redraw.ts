/** Replaces an element's children, and keeps the focus and the scrolling where they were among them. */
export function redraw(parent: HTMLElement, ...children: (Node | string)[]): void {
  const controls = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>("button, input, summary")];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  const { scrollTop } = parent;
  parent.replaceChildren(...children);
  parent.scrollTop = scrollTop;
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? parent).focus({ preventScroll: true });
}
