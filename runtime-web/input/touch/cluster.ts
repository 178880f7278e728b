// A group of on-screen controls that follows any number of fingers, and that the player can drag elsewhere.
import { element } from "../../dom.ts";
import type { TouchSettingsStore } from "./settings.ts";

export interface Finger {
  clientX: number;
  clientY: number;
}

/** Where a finger is on an element: from -1 to 1 between its edges, with Y up. */
export function placeOn(target: Element, { clientX, clientY }: Finger): [number, number] {
  const { left, top, width, height } = target.getBoundingClientRect();
  return [((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2];
}

export class Cluster {
  readonly element: HTMLElement;
  /** While this is set, a finger moves the cluster and plays nothing. */
  movable = false;
  private readonly down = new Map<number, Finger>();

  constructor(
    private readonly name: string,
    children: HTMLElement[],
    private readonly settings: TouchSettingsStore,
    private readonly changed: () => void,
  ) {
    this.element = element("div", { className: `cluster ${name}` }, ...children);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      this.element.addEventListener(type, (event) => this.handle(event));
    }
  }

  /** The fingers that are playing, oldest first. */
  get fingers(): Finger[] {
    return this.movable ? [] : [...this.down.values()];
  }

  forget(): void {
    this.down.clear();
  }

  /** Goes where the player left it with the screen this way up, or else where the style sheet puts it. */
  restorePlace(): void {
    this.moveTo(this.settings.current.places[this.placeName]);
  }

  private get area(): DOMRect {
    return (this.element.parentElement as HTMLElement).getBoundingClientRect();
  }

  private get placeName(): string {
    return `${this.name} ${this.area.height > this.area.width ? "upright" : "sideways"}`;
  }

  private handle(event: PointerEvent): void {
    const { type, pointerId } = event;
    const before = this.down.get(pointerId);
    if (type === "pointerdown") (event.target as Element).setPointerCapture(pointerId);
    else if (!before) return;
    const lifted = type === "pointerup" || type === "pointercancel";
    if (lifted) this.down.delete(pointerId);
    else this.down.set(pointerId, event);
    if (!this.movable) this.changed();
    else if (before && type !== "pointercancel")
      this.drag(event.clientX - before.clientX, event.clientY - before.clientY, lifted);
  }

  private drag(right: number, down: number, done: boolean): void {
    const { area } = this;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const share = (start: number, size: number, room: number): number =>
      Math.min((Math.max(0, Math.min(start, room - size)) + size / 2) / room, 1);
    const place: [number, number] = [
      share(left + right - area.left, width, area.width),
      share(top + down - area.top, height, area.height),
    ];
    this.moveTo(place);
    if (done) this.settings.change({ places: { ...this.settings.current.places, [this.placeName]: place } });
  }

  private moveTo(place: [number, number] | undefined): void {
    const { style } = this.element;
    [style.left, style.top] = place ? place.map((share) => `${share * 100}%`) : ["", ""];
  }
}
