import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Picture, RGBA, toRgba } from "../../engine/capture/picture.ts";
import { encodePng } from "../../engine/capture/png.ts";
import { writeFileAtomically } from "../files/write.ts";
import { decodePng } from "../pack/image/png.ts";
import { explaining } from "../user-error.ts";

/** A name is part of a path, on every system. */
const SCREEN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u;
const SHADES = 64;
/** A picture of a difference shows what agrees in dark greys, and what does not in the colour after them. */
const DIFFERENCE_COLORS = Uint8Array.from([
  ...Array.from({ length: SHADES }, (_, grey) => [grey, grey, grey, 255]).flat(),
  255,
  0,
  128,
  255,
]);

function differenceOf(picture: Picture, stored: Uint8Array): Picture {
  const now = toRgba(picture);
  const pixels = picture.pixels.map((_, i) => {
    const at = i * RGBA;
    const agrees = now[at] === stored[at] && now[at + 1] === stored[at + 1] && now[at + 2] === stored[at + 2];
    return agrees ? ((now[at] + now[at + 1] + now[at + 2]) * SHADES) / (3 * 256) : SHADES;
  });
  return { ...picture, pixels, colors: DIFFERENCE_COLORS };
}

/** The stored pictures of one test file: those of `game_test.lua` are in `screens/game_test/` beside it. */
export class Screens {
  /** The pictures that were stored or replaced. */
  readonly written: string[] = [];
  private readonly checked = new Set<string>();
  private readonly folder: string;

  constructor(
    testFile: string,
    private readonly update: boolean,
  ) {
    this.folder = join(dirname(testFile), "screens", basename(testFile, ".lua"));
  }

  /** Gives what is wrong, if anything is. */
  check(name: string, picture: Picture): string | undefined {
    if (!SCREEN_NAME.test(name)) return `the screen's name "${name}" may only have letters, digits, spaces, _ and -`;
    const [stored, actual, diff] = [".png", ".actual.png", ".diff.png"].map((ending) =>
      join(this.folder, name + ending),
    );
    for (const leftover of [actual, diff])
      explaining(`Cannot remove ${leftover}`, () => rmSync(leftover, { force: true }));
    // A name's second use is compared even when updating, or it would silently replace the first.
    const updates = this.update && !this.checked.has(name);
    this.checked.add(name);
    const problem = this.compare(picture, stored, updates ? undefined : diff);
    if (problem === undefined) return undefined;
    writeFileAtomically(updates ? stored : actual, encodePng(picture));
    if (!updates) return `${problem}; if ${actual} is right, run mote test --update`;
    this.written.push(stored);
    return undefined;
  }

  private compare(picture: Picture, path: string, diffPath: string | undefined): string | undefined {
    if (!existsSync(path)) return `there is no stored picture ${path}`;
    let stored: ReturnType<typeof decodePng>;
    try {
      stored = decodePng(readFileSync(path), path);
    } catch {
      return `${path} cannot be read as a PNG`;
    }
    if (stored.width !== picture.width || stored.height !== picture.height) {
      return `the screen is ${picture.width} x ${picture.height}, but ${path} is ${stored.width} x ${stored.height}`;
    }
    const difference = differenceOf(picture, stored.rgba);
    const count = difference.pixels.filter((index) => index === SHADES).length;
    if (count === 0) return undefined;
    if (diffPath !== undefined) writeFileAtomically(diffPath, encodePng(difference));
    return `${count === 1 ? "1 pixel differs" : `${count} pixels differ`} from ${path}, as ${diffPath} shows`;
  }
}
