// The game's canvas in the page: where it sits, how large it is, and what draws into it.

import type { Scaling } from "../../engine/cartridge/cartridge.ts";
import type { Size } from "../../engine/cartridge/image.ts";
import { clamp } from "../../engine/math/clamp.ts";
import { element } from "../dom.ts";
import { CanvasPresenter } from "./canvas-presenter.ts";
import { GlPresenter } from "./gl-presenter.ts";
import { placePicture } from "./layout.ts";
import type { Picture, Presenter } from "./presenter.ts";
import { createRenderer } from "./renderer.ts";
import { throughGlass } from "./shaders.ts";

export interface Framing {
  scaling: Scaling;
  /** Leaves the lower part of an upright phone to the thumbs. */
  raised: boolean;
}

/** A pixel of the game. `inside` is false for a point beside the picture, which gives the nearest pixel. */
export interface ScreenPoint {
  x: number;
  y: number;
  inside: boolean;
}

/** How far towards the top a raised picture goes, from 0 to 1. */
const RAISED = 0.7;
/** In pixels. It keeps a point on a pixel's very edge from being rounded into the one before. */
const EDGE_MARGIN = 1e-6;

export class Screen {
  /** The room that the picture may take. */
  readonly room = element("div", { className: "room" });
  private readonly observer = new ResizeObserver(() => this.invalidate());
  private shown: Size = { width: 1, height: 1 };
  /** All that the canvas's place was last worked out from, apart from the room. */
  private placedFor = "";
  private picture?: Picture;
  private framing?: Framing;

  static async create(resolution: Size): Promise<Screen> {
    const canvas = element("canvas", { className: "screen", ...resolution });
    const renderer = await createRenderer(canvas);
    return new Screen(canvas, renderer ? new GlPresenter(renderer, resolution) : new CanvasPresenter(canvas));
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly presenter: Presenter,
  ) {
    this.room.append(canvas);
    this.observer.observe(this.room);
    // pixi's own listener came first, so it is ready again by now.
    for (const restored of ["webglcontextrestored", "contextrestored"]) {
      canvas.addEventListener(restored, () => this.invalidate());
    }
  }

  get hasEffects(): boolean {
    return this.presenter.hasEffects;
  }

  show(picture: Picture, framing: Framing): void {
    this.picture = picture;
    this.framing = framing;
    const { screen, effects } = picture;
    const shaded = this.hasEffects && effects.crt + effects.bloom > 0;
    const wanted = `${screen.width} ${screen.height} ${framing.scaling} ${framing.raised} ${shaded} ${devicePixelRatio}`;
    if (wanted !== this.placedFor) this.place(screen, framing, shaded);
    this.placedFor = wanted;
    this.presenter.present(picture, this.shown);
  }

  /** What the player sees under a point of the window. */
  pointAt(clientX: number, clientY: number): ScreenPoint {
    if (!this.picture) return { x: 0, y: 0, inside: false };
    const { screen, effects } = this.picture;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const crt = this.hasEffects ? effects.crt : 0;
    const [across, down] = throughGlass((clientX - left) / width, (clientY - top) / height, crt);
    const [x, y] = [pixelAt(across, screen.width), pixelAt(down, screen.height)];
    const [nearX, nearY] = [clamp(x, 0, screen.width - 1), clamp(y, 0, screen.height - 1)];
    return { x: nearX, y: nearY, inside: x === nearX && y === nearY };
  }

  destroy(): void {
    this.observer.disconnect();
    this.picture = undefined;
    this.presenter.destroy();
  }

  /** Shows the last picture again at once, since a paused game brings no new one. */
  private invalidate(): void {
    this.placedFor = "";
    if (this.picture && this.framing) this.show(this.picture, this.framing);
  }

  private place(resolution: Size, { scaling, raised }: Framing, shaded: boolean): void {
    const ratio = devicePixelRatio;
    // The computed size has fractions, and unlike the bounding box it ignores a host page's transforms.
    const computed = getComputedStyle(this.room);
    const [width, height] = [computed.width, computed.height].map((side) => (Number.parseFloat(side) || 0) * ratio);
    const box = placePicture({ width, height }, resolution, scaling, raised && height > width ? RAISED : 0);
    this.shown = box;
    Object.assign(this.canvas.style, {
      left: `${box.x / ratio}px`,
      top: `${box.y / ratio}px`,
      width: `${box.width / ratio}px`,
      height: `${box.height / ratio}px`,
      imageRendering: !shaded && box.width >= resolution.width ? "pixelated" : "auto",
    });
  }
}

function pixelAt(share: number, pixels: number): number {
  return Math.floor(share * pixels + EDGE_MARGIN);
}
