// The on-screen controls: player 1's pad for a phone. It shows only the buttons that the game has asked about, so a
// game played by pointing gets none, and one with a single button gets one.
import { DIRECTIONS, type InputEvent, type PadButton } from "../../../engine/devices/input/events.ts";
import { PAD_LABELS } from "../../../engine/devices/input/layouts.ts";
import { element } from "../../dom.ts";
import type { SettingsStore } from "../../settings/settings.ts";
import { Cluster, type Finger, placeOn } from "./cluster.ts";
import { directionsAt, stickAt } from "./thumb.ts";
import { FULL_LOCK_DEGREES, Tilt } from "./tilt.ts";

const FACES: PadButton[] = ["south", "east", "west", "north"];
const EXTRAS: PadButton[] = ["l", "start", "r"];
/** A thumb that is this many radii from a button's centre still presses it. */
const BUTTON_REACH = 1.35;
/** How far the knob travels, in hundredths of its own width. */
const KNOB_TRAVEL = 62;
const FROM_TOUCH = { player: 0, source: "touch" } as const;

export class TouchPad {
  readonly element = element("div", { className: "touch", hidden: true, ariaHidden: "true" });
  private readonly buttons = new Map<PadButton, HTMLElement>();
  private readonly knob = element("div", { className: "knob" });
  /** A tap makes no click while another finger is down. */
  private readonly tiltButton = element("div", { className: "level", onpointerup: () => this.startTilt() });
  private readonly tilt = new Tilt((x) => this.tilted(x));
  private readonly observer = new ResizeObserver(() => this.applySettings());
  private readonly steer: Cluster;
  private readonly clusters: Cluster[];
  private tiltX?: number;
  private pressed = new Set<PadButton>();
  private stick = [0, 0];

  constructor(
    private readonly settings: SettingsStore,
    private readonly send: (event: InputEvent) => void,
  ) {
    const cluster = (name: string, buttons: readonly PadButton[], ...others: HTMLElement[]): Cluster => {
      const parts = buttons.map((button) =>
        element("div", { className: `key ${button}` }, DIRECTIONS.includes(button) ? "" : PAD_LABELS[button]),
      );
      for (const [index, button] of buttons.entries()) this.buttons.set(button, parts[index]);
      return new Cluster(name, [...parts, ...others], settings, () => this.update());
    };
    this.steer = cluster("steer", DIRECTIONS, this.knob, this.tiltButton);
    this.clusters = [this.steer, cluster("faces", FACES), cluster("extras", EXTRAS)];
    this.element.append(...this.clusters.map((each) => each.element));
    this.observer.observe(this.element);
    this.tilted(undefined);
  }

  get visible(): boolean {
    return !this.element.hidden;
  }

  /** Shows the buttons that `wanted` accepts. Call it every frame: it touches the page only when something changes. */
  show(wanted: (button: PadButton) => boolean): void {
    const off = this.settings.current.steering === "off";
    const steers = DIRECTIONS.some(wanted);
    let any = false;
    for (const [button, part] of this.buttons) {
      const shown = !off && (DIRECTIONS.includes(button) ? steers : wanted(button));
      if (part.hidden === shown) part.hidden = !shown;
      any ||= shown;
    }
    if (this.visible === any) return;
    this.element.hidden = !any;
    // A stick at rest tells the console whose labels to give.
    if (any) this.send({ type: "stick", ...FROM_TOUCH, x: 0, y: 0 });
    else this.letGo();
  }

  /** Lets the player drag the controls about, or ends that. */
  arrange(movable: boolean): void {
    this.element.classList.toggle("arranging", movable);
    for (const cluster of this.clusters) cluster.movable = movable;
  }

  applySettings(): void {
    const { steering } = this.settings.current;
    this.element.dataset.steering = steering;
    if (steering !== "tilt") this.tilt.stop();
    for (const cluster of this.clusters) cluster.restorePlace();
  }

  /** The console has let go of everything. */
  forget(): void {
    for (const cluster of this.clusters) cluster.forget();
    this.pressed.clear();
    this.stick = [0, 0];
    this.paint();
  }

  destroy(): void {
    this.observer.disconnect();
    this.tilt.stop();
  }

  private letGo(): void {
    for (const cluster of this.clusters) cluster.forget();
    this.tilt.stop();
    this.update();
  }

  private async startTilt(): Promise<void> {
    if (!this.steer.movable && !(await this.tilt.centre())) this.tiltButton.textContent = "No tilt here";
  }

  private tilted(x: number | undefined): void {
    if (x !== undefined && x === this.tiltX) return;
    this.tiltX = x;
    this.tiltButton.textContent = x === undefined ? "Tap to tilt" : "Centre";
    this.tiltButton.style.rotate = `${(x ?? 0) * -FULL_LOCK_DEGREES}deg`;
    this.update();
  }

  private update(): void {
    const { steering } = this.settings.current;
    const thumb = this.steer.fingers.at(0);
    const place: [number, number] = thumb ? placeOn(this.steer.element, thumb) : [0, 0];
    const pressed = this.clusters.flatMap((cluster) => {
      if (cluster === this.steer && steering !== "tilt") return steering === "buttons" ? directionsAt(...place) : [];
      return cluster.fingers.flatMap((finger) => this.buttonUnder(cluster, finger));
    });
    this.report(new Set(pressed), steering === "stick" ? stickAt(...place) : [this.tiltX ?? 0, 0]);
    this.paint();
  }

  private buttonUnder(cluster: Cluster, finger: Finger): PadButton[] {
    let nearest: PadButton[] = [];
    let least = BUTTON_REACH;
    for (const [button, part] of this.buttons) {
      if (part.offsetParent !== cluster.element) continue;
      const distance = Math.hypot(...placeOn(part, finger));
      if (distance < least) [nearest, least] = [[button], distance];
    }
    return nearest;
  }

  private report(pressed: Set<PadButton>, [x, y]: number[]): void {
    for (const button of this.buttons.keys()) {
      const down = pressed.has(button);
      if (down !== this.pressed.has(button)) this.send({ type: "pad", ...FROM_TOUCH, button, down });
    }
    if (x !== this.stick[0] || y !== this.stick[1]) this.send({ type: "stick", ...FROM_TOUCH, x, y });
    this.pressed = pressed;
    this.stick = [x, y];
  }

  private paint(): void {
    for (const [button, part] of this.buttons) part.classList.toggle("held", this.pressed.has(button));
    this.knob.style.translate = `${this.stick[0] * KNOB_TRAVEL}% ${-this.stick[1] * KNOB_TRAVEL}%`;
  }
}
