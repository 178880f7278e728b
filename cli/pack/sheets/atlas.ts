// The entries of "spritesheets". A PNG is a plain sheet. An Aseprite file also has named frames and animations.
// A folder is an atlas: every image in it is trimmed and packed into one sheet, and named by its path.
import { posix } from "node:path";
import potpack from "potpack";
import type { PackedSheet } from "../../../engine/cartridge/cartridge.ts";
import type { PackedAnimation, PackedFrame } from "../../../engine/cartridge/frame-set.ts";
import type { IndexImage, Size } from "../../../engine/cartridge/image.ts";
import { MAX_CARTRIDGE_BYTES } from "../../../engine/cartridge/limits.ts";
import { groupBy } from "../../group-by.ts";
import { UserError } from "../../user-error.ts";
import { isAsepritePath } from "../aseprite/aseprite.ts";
import type { PackContext } from "../context.ts";
import { tooLarge } from "../files.ts";
import { checkImageSize, pngSize } from "../image/png.ts";
import { manifestKey } from "../manifest.ts";
import { Omissions } from "../omissions.ts";
import { portablePath, withoutLastSlash } from "../paths.ts";
import { type FramedImage, packFramedImage } from "./frames.ts";
import { isImagePath, packImage } from "./image.ts";
import { type Claim, shadowWarnings, shadowWarningsAcross } from "./shadowed.ts";

/** What Aseprite gives a new frame. */
const NUMBERED_FRAME_MILLISECONDS = 100;
/** `walk_1`, `walk-02`, `walk3`, `walk/4` and `walk (5)` are all frames of `walk`. */
const NUMBERED_NAME = /^(.*?)[ _./(-]*(\d+)\)?$/;
const UNREAD_IMAGE = /\.(jpe?g|gif|webp|bmp|tga)$/i;

export function packSheets(context: PackContext): PackedSheet[] {
  const { files, settings } = context;
  const isFolder = (path: string): boolean => files.kind(path) === "folder";
  const framed = settings.spritesheets.filter((path) => isAsepritePath(path) || isFolder(path));
  const shortName = (path: string): string => withoutExtension(posix.basename(portablePath(path)));
  let bytes = 0;
  const count = ({ width, height }: Size, name: string): void => {
    bytes += width * height;
    if (bytes > MAX_CARTRIDGE_BYTES) throw tooLarge(`With ${name}, at a byte a pixel, the packed game`);
  };
  // Before any is decoded, which takes seconds for the largest.
  for (const [index, name] of settings.spritesheets.entries()) {
    if (!framed.includes(name)) count(pngSize(files.read(name, manifestKey("spritesheets", index)), name), name);
  }
  const sheets = settings.spritesheets.map((name, index): PackedSheet => {
    const origin = manifestKey("spritesheets", index);
    if (!framed.includes(name)) return { name, image: packImage(context, name, origin) };
    const packFrames = isFolder(name) ? packAtlas : packFramedImage;
    const { image, frames, animations } = packFrames(context, name, origin);
    count(image, name);
    const clashes = framed.some((other) => other !== name && shortName(other) === shortName(name));
    const prefix = clashes ? withoutLastSlash(portablePath(name)) : shortName(name);
    return { name, image, frames: { prefix, frames, animations } };
  });
  files.warn(...shadowWarningsAcross(sheets));
  return sheets;
}

function withoutExtension(path: string): string {
  return path.replace(/\.(png|aseprite|ase)$/i, "");
}

/** Each image's name. Where several files would share one, an Aseprite file has it, and the rest keep their extension. */
function imageNames({ files }: PackContext, folder: string, origin: string): Map<string, string> {
  const listed = files.list(folder, origin);
  const unread = new Omissions();
  for (const path of listed) if (UNREAD_IMAGE.test(path)) unread.add("images that are not PNG or Aseprite files", path);
  files.warn(...unread.warnings(`The folder ${folder}`));
  const within = (path: string): string => posix.relative(portablePath(folder), path);
  const names = new Map<string, string>();
  const images = listed.filter(isImagePath);
  for (const [name, rivals] of groupBy(images, (path) => withoutExtension(within(path)))) {
    const winner = rivals.find(isAsepritePath) ?? rivals[0];
    for (const path of rivals) {
      names.set(path, path === winner ? name : within(path));
      if (path !== winner) files.warn(`The name "${name}" draws ${winner}; for ${path}, write "${within(path)}".`);
    }
  }
  return names;
}

function packAtlas(context: PackContext, folder: string, origin: string): FramedImage {
  const names = imageNames(context, folder, origin);
  if (names.size === 0) throw new UserError(`The folder ${folder}, named by ${origin}, has no PNG or Aseprite file.`);
  const frames: PackedFrame[] = [];
  const sources: IndexImage[] = [];
  const paths: string[] = [];
  const animations: PackedAnimation[] = [];
  for (const [path, stem] of names) {
    const file = packFramedImage(context, path, origin);
    const named = (name: string): string => (name === "" ? stem : `${stem}/${name}`);
    for (const animation of file.animations) animations.push(moved(animation, named(animation.name), frames.length));
    for (const frame of file.frames) {
      frames.push({ ...frame, name: named(frame.name) });
      sources.push(file.image);
      paths.push(path);
    }
  }
  const runs = numberedRuns(frames);
  // `tree.png` beside `tree2.png` is two trees, and no animation that anybody would miss.
  const played = [...runs.filter(({ steps }) => steps.length > 1), ...animations];
  const claims: Claim[] = [
    ...played.map(({ name, steps }) => ({ name, owner: `the animation from ${paths[steps[0].frame]}` })),
    ...frames.map(({ name }, frame) => ({ name, owner: `the still picture ${paths[frame]}` })),
  ];
  context.files.warn(...shadowWarnings(claims));
  return { image: arrange(frames, sources, folder), frames, animations: [...runs, ...animations] };
}

function moved({ steps, ending }: PackedAnimation, name: string, by: number): PackedAnimation {
  const shifted = { name, steps: steps.map((step) => ({ ...step, frame: step.frame + by })) };
  return ending ? { ...shifted, ending: { ...ending, lastFrame: ending.lastFrame + by } } : shifted;
}

/** An animation for each run of PNG files whose names differ only in a number at the end. */
function numberedRuns(frames: PackedFrame[]): PackedAnimation[] {
  const numbered = frames.flatMap(({ name }, frame) => {
    const [, stem, digits] = NUMBERED_NAME.exec(name) ?? [];
    const isOfAseprite = stem?.endsWith("/#");
    return digits === undefined || isOfAseprite ? [] : [{ stem, frame, number: Number(digits) }];
  });
  return [...groupBy(numbered, ({ stem }) => stem)].map(([name, run]) => ({
    name,
    steps: run
      .sort((a, b) => a.number - b.number)
      .map(({ frame }) => ({ frame, milliseconds: NUMBERED_FRAME_MILLISECONDS })),
  }));
}

/** Copies each frame from its source into one image, and moves its rectangle there. */
function arrange(frames: PackedFrame[], sources: IndexImage[], folder: string): IndexImage {
  const boxes = frames.map(({ width, height }) => ({ w: width, h: height, x: 0, y: 0 }));
  const { w, h } = potpack(boxes.filter((box) => box.w > 0));
  const [width, height] = [Math.max(w, 1), Math.max(h, 1)];
  checkImageSize({ width, height }, `The atlas made from ${folder}`);
  const pixels = new Uint8Array(width * height);
  frames.forEach((frame, i) => {
    const { x, y } = boxes[i];
    for (let row = 0; row < frame.height; row++) {
      const start = (frame.y + row) * sources[i].width + frame.x;
      pixels.set(sources[i].pixels.subarray(start, start + frame.width), (y + row) * width + x);
    }
    Object.assign(frame, { x, y });
  });
  return { width, height, pixels };
}
