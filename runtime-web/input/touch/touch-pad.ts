// The on-screen controls: a pad for a phone. It shows only the buttons that the game has asked about, so a game played
// by pointing gets none, and each button has its own place and size, so that none moves when another appears. It knows
// nothing of the console.
import type { PadOffer } from "../../../engine/devices/input/controls.ts";
import { DIRECTIONS, type InputEvent, type PadButton } from "../../../engine/devices/input/events.ts";
import { element } from "../../dom.ts";
import { Cluster, type Finger, placeOn } from "./cluster.ts";
import type { TouchSettings, TouchSettingsStore } from "./settings.ts";
import { directionsAt, stickAt } from "./thumb.ts";
import { FULL_LOCK_DEGREES, Tilt } from "./tilt.ts";

const FACES: PadButton[] = ["south", "east", "west", "north"];
const EXTRAS: PadButton[] = ["l", "start", "r"];
/** A thumb that is this many radii from a button's centre still presses it. */
const BUTTON_REACH = 1.7;
/** How far the knob travels, in hundredths of its own width. */
const KNOB_TRAVEL = 62;
const FROM_TOUCH = { player: 0, source: "touch" } as const;

/** The style sheet shrinks the text to fit, by the length of its longest word. */
function setCaption(part: HTMLElement, caption: string): void {
  if (part.textContent === caption) return;
  part.textContent = caption;
  part.style.setProperty("--letters", String(Math.max(...caption.split(" ").map((word) => word.length))));
}

export class TouchPad {
  readonly element = element("div", { className: "touch", hidden: true, ariaHidden: "true" });
  private readonly buttons = new Map<PadButton, HTMLElement>();
  private readonly knob = element("div", { className: "knob" });
  /** A tap makes no click while another finger is down. */
  private readonly tiltButton = element("div", { className: "level", onpointerup: () => this.startTilt() });
  private readonly tiltNote = element("div", { className: "tilt-note", hidden: true });
  private readonly tilt = new Tilt(
    (x) => this.tilted(x),
    () => this.setTiltMissing(true),
  );
  private readonly observer = new ResizeObserver(() => this.applySettings());
  private readonly steer: Cluster;
  private readonly clusters: Cluster[];
  private tiltX?: number;
  /** Tilt was asked for and there is no sensor, so the stick stands in. */
  private tiltIsMissing = false;
  private pressed = new Set<PadButton>();
  private stick = [0, 0];

  constructor(
    private readonly settings: TouchSettingsStore,
    private readonly send: (event: InputEvent) => void,
    private readonly say: (text: string) => string = (text) => text,
  ) {
    const cluster = (name: string, buttons: readonly PadButton[], ...others: HTMLElement[]): Cluster => {
      const parts = buttons.map((button) => element("div", { className: `key ${button}`, hidden: true }));
      for (const [index, button] of buttons.entries()) this.buttons.set(button, parts[index]);
      return new Cluster(name, [...parts, ...others], settings, () => this.update());
    };
    this.steer = cluster("steer", DIRECTIONS, this.knob, this.tiltButton, this.tiltNote);
    this.clusters = [this.steer, cluster("faces", FACES), cluster("extras", EXTRAS)];
    this.element.append(...this.clusters.map((each) => each.element));
    this.observer.observe(this.element);
    this.tilted(undefined);
  }

  get visible(): boolean {
    return !this.element.hidden;
  }

  /** Shows these buttons. Call it every frame: it touches the page only when something changes. */
  show(offer: PadOffer): void {
    const wanted = (button: PadButton): boolean => offer[button] !== undefined;
    const off = this.settings.current.steering === "off";
    const steers = DIRECTIONS.some(wanted);
    let any = false;
    for (const [button, part] of this.buttons) {
      const shown = !off && (DIRECTIONS.includes(button) ? steers : wanted(button));
      if (part.hidden === shown) part.hidden = !shown;
      if (shown && !DIRECTIONS.includes(button)) setCaption(part, offer[button] ?? "");
      any ||= shown;
    }
    setCaption(this.tiltButton, this.say(this.tiltX === undefined ? "Tap to tilt" : "Centre"));
    if (this.visible === any) return;
    this.element.hidden = !any;
    if (!any) this.letGo();
  }

  /** Tells the console to give the labels of the on-screen buttons, by sending it the stick as it stands. */
  announce(): void {
    this.send({ type: "stick", ...FROM_TOUCH, x: this.stick[0], y: this.stick[1] });
  }

  /** Lets the player drag the controls about, or ends that. */
  arrange(movable: boolean): void {
    this.element.classList.toggle("arranging", movable);
    for (const cluster of this.clusters) cluster.movable = movable;
  }

  applySettings(): void {
    if (this.settings.current.steering !== "tilt") {
      this.tilt.stop();
      this.tiltIsMissing = false;
    }
    this.element.dataset.steering = this.steering;
    this.tiltNote.hidden = !this.tiltIsMissing;
    this.tiltNote.textContent = this.say("No tilt here");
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

  private get steering(): TouchSettings["steering"] {
    return this.tiltIsMissing ? "stick" : this.settings.current.steering;
  }

  private startTilt(): void {
    if (!this.steer.movable) void this.tilt.centre();
  }

  private setTiltMissing(missing: boolean): void {
    if (missing === this.tiltIsMissing) return;
    this.tiltIsMissing = missing;
    this.applySettings();
  }

  private tilted(x: number | undefined): void {
    if (x !== undefined && x === this.tiltX) return;
    this.tiltX = x;
    if (x !== undefined) this.setTiltMissing(false);
    this.tiltButton.style.rotate = `${(x ?? 0) * -FULL_LOCK_DEGREES}deg`;
    this.update();
  }

  private update(): void {
    const { steering } = this;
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
