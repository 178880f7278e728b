// The 3D pass. It keeps no list of objects: each draw goes to the screen at once, as in 2D, and the depth buffer
// sorts out what is in front.

import type { IndexImage } from "../../cartridge/image.ts";
import type { Cameras } from "../camera/cameras.ts";
import type { View } from "../camera/view.ts";
import { inkOf } from "../draw/blit.ts";
import type { Graphics } from "../draw/graphics.ts";
import { Lighting } from "./lighting.ts";
import { LAST_LEVEL, Ramps } from "./ramps.ts";
import { Rasteriser } from "./rasteriser.ts";
import { Paint } from "./spans.ts";
import { Transforms } from "./transforms.ts";
import { Waves } from "./waves.ts";

export class Scene {
  lighting = new Lighting();
  waves = new Waves();
  readonly transforms = new Transforms();
  readonly rasteriser: Rasteriser;
  private ramps?: Ramps;
  private picture = -1;

  constructor(
    readonly graphics: Graphics,
    readonly cameras: Cameras,
  ) {
    this.rasteriser = new Rasteriser(graphics, cameras.view);
  }

  /** As a script finds it. */
  reset(): void {
    this.lighting = new Lighting();
    this.waves = new Waves();
    this.cameras.reset();
    this.transforms.reset();
  }

  /** Forgets the depths, and any `push` that an error left without its `pop`. */
  endPicture(): void {
    this.cameras.picture++;
    this.transforms.reset();
  }

  /** Call it once a draw may show. It takes up the draw state, and empties the depth of a new picture. */
  begin(): View {
    const { graphics, cameras, rasteriser, lighting } = this;
    const { spans } = rasteriser;
    const view = cameras.currentView();
    const { pane } = view;
    if (this.picture !== cameras.picture) rasteriser.clearDepth(pane);
    this.picture = cameras.picture;
    rasteriser.confine(pane);
    if (this.ramps?.palette !== graphics.palette) this.ramps = new Ramps(graphics.palette);
    spans.shades = this.ramps.shades;
    spans.shade = 0;
    spans.fogStart = lighting.fogStart;
    if (Number.isFinite(lighting.fogStart)) {
      spans.fog = this.ramps.fog(this.inkOf(lighting.fogColor));
      spans.fogRate = LAST_LEVEL / (lighting.fogEnd - lighting.fogStart);
    }
    return view;
  }

  /** A colour through the remap. One that was chosen before a reload may be beyond the palette. */
  inkOf(color: number): number {
    return inkOf(color, this.graphics.state.remap);
  }

  useTexture(texture: IndexImage, x: number, y: number, width: number, height: number): void {
    const { spans } = this.rasteriser;
    spans.paint = Paint.texture;
    spans.texture = texture;
    spans.region.set(x, y, width, height);
  }

  /** The distance ahead of what the present picture shows at a pixel of the pane, if it shows anything. */
  depthAt(x: number, y: number): number | undefined {
    this.cameras.followTarget();
    const { pane, view, picture } = this.cameras;
    if (this.picture !== picture || x < 0 || y < 0 || x >= pane.width || y >= pane.height) return undefined;
    const nearness = this.rasteriser.spans.depth[(pane.y + y) * this.graphics.target.width + pane.x + x];
    return nearness > 0 ? view.distanceAt(nearness) : undefined;
  }
}
