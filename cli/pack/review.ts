// The checks that a game can start without, but an export cannot. `mote run` makes them too, so that an export holds
// no surprise.
import { UserError } from "../user-error.ts";
import type { RgbaImage } from "./image/png.ts";
import { type LuaReview, reviewLua } from "./lua/review.ts";
import { Surveyor } from "./lua/survey.ts";
import { manifestKey } from "./manifest.ts";
import type { Packed } from "./packer.ts";
import { readImage } from "./sheets/image.ts";
import type { TrackedFiles } from "./tracked-files.ts";

export interface Review extends LuaReview {
  icon?: RgbaImage;
}

export class Reviewer {
  private readonly surveyor = new Surveyor();

  constructor(private readonly files: TrackedFiles) {}

  review({ cartridge, settings }: Pick<Packed, "cartridge" | "settings">): Review {
    const review = reviewLua(cartridge, this.surveyor);
    try {
      return {
        ...review,
        icon: settings.icon === undefined ? undefined : readImage(this.files, settings.icon, manifestKey("icon")),
      };
    } catch (thrown) {
      if (!(thrown instanceof UserError)) throw thrown;
      return { ...review, errors: [...review.errors, { message: thrown.message, traceback: [] }] };
    }
  }
}
