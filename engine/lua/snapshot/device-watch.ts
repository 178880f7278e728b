// Devices have no write barrier. Instead, each of their objects has a shadow: an image of it as it last was. Comparing
// is far cheaper than copying, and few objects change in a tick, so a snapshot holds only the shadows that were stale.
import { isView, type Schema, type State, type View } from "../schema.ts";
import type { Image } from "./image.ts";
import { type DeviceImage, deviceImage, eachObject, eachPart, StateImage } from "./state-images.ts";

export interface Shadow {
  image: DeviceImage;
  schema: Schema;
  /** The `view` that it was found under. */
  view: View | undefined;
  /** The epoch in which it was found. */
  since: number;
}

/** Shadows of objects that the devices have dropped may gather up to this many. */
const MOST_DROPPED = 64;

export class DeviceWatch {
  /** How often `update` has been called. */
  updates = 0;
  private byObject = new Map<object, Shadow>();
  private shadows: Shadow[] = [];
  private countAfterPruning = 0;

  constructor(
    private readonly roots: State,
    private readonly clock: { readonly epoch: number },
  ) {}

  has(object: object): boolean {
    return this.byObject.has(object);
  }

  shadowOf(object: object): Shadow | undefined {
    return this.byObject.get(object);
  }

  /** Brings the shadows up to date, and hands over each old one that is given up. */
  update(keep: (image: Image) => void): void {
    this.updates++;
    if (this.shadows.length === 0) this.prune(keep);
    const { shadows } = this;
    for (let at = shadows.length - 1; at >= 0; at--) {
      const shadow = shadows[at];
      const { image, schema, view } = shadow;
      if (image.isCurrent()) continue;
      keep(image);
      shadow.image = deviceImage(image.target, schema);
      eachPart(image.target, schema, view, this.add);
    }
    if (shadows.length > this.countAfterPruning + MOST_DROPPED) this.prune(keep);
  }

  /** Hands over the stale shadows, and leaves them so. */
  eachStale(keep: (image: Image) => void): void {
    for (const { image } of this.shadows) if (!image.isCurrent()) keep(image);
  }

  /** Takes back all but the view's changes since the last `update`. */
  undo(): void {
    for (const { image, view } of this.shadows) {
      if ((view && isView(view)) || image.isCurrent()) continue;
      if (image instanceof StateImage) image.restoreAllButView();
      else image.restore();
    }
  }

  /** As of the last `update`. */
  imagesOfView(): Image[] {
    return this.shadows.filter(({ view }) => view && isView(view)).map(({ image }) => image);
  }

  /** Has the devices bring their caches up to date. */
  finish(): void {
    for (const { image } of this.shadows) if (image instanceof StateImage) image.finish();
  }

  private readonly add = (object: object, schema: Schema, view: View | undefined): void => {
    if (!this.byObject.has(object)) this.follow(this.newShadow(object, schema, view), this.add);
  };

  private newShadow(object: object, schema: Schema, view: View | undefined): Shadow {
    return { image: deviceImage(object, schema), schema, view, since: this.clock.epoch };
  }

  private follow(shadow: Shadow, visit: DeviceWatch["add"]): void {
    this.byObject.set(shadow.image.target, shadow);
    this.shadows.push(shadow);
    eachPart(shadow.image.target, shadow.schema, shadow.view, visit);
  }

  /** What was dropped may be taken up again and changed unseen, so its last shadow is kept. */
  private prune(keep: (image: Image) => void): void {
    const known = this.byObject;
    this.byObject = new Map();
    this.shadows = [];
    const visit: DeviceWatch["add"] = (object, schema, view) => {
      if (this.byObject.has(object)) return;
      this.follow(known.get(object) ?? this.newShadow(object, schema, view), visit);
    };
    for (const [object, schema] of Object.values(this.roots)) eachObject(object, schema, undefined, visit);
    for (const [object, { image }] of known) if (!this.byObject.has(object)) keep(image);
    this.countAfterPruning = this.shadows.length;
  }
}
