import { existsSync, realpathSync } from "node:fs";
import { basename, extname, isAbsolute, relative, resolve } from "node:path";
import type { FontBank } from "../../../engine/cartridge/cartridge.ts";
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { readUserFile } from "../../files/read.ts";
import { inRows, readFontFile, renderBank } from "../../pack/font/render.ts";
import { encodeRgbaPng } from "../../pack/image/png.ts";
import { normalPath, samePath } from "../../pack/paths.ts";
import { readImage } from "../../pack/sheets/image.ts";
import { UserError } from "../../user-error.ts";
import type { ManifestEditor } from "../manifest-editor.ts";
import { fitBank, type KnownGrid, splitCharacters } from "./grid.ts";

export interface FontRequest extends KnownGrid {
  /** By default the file's base name. */
  name?: string;
  chars?: string;
}

/** "!" to "~". */
const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 94 }, (_, at) => 33 + at));

/** Gives a sentence about what was added. */
export function addImageFont(editor: ManifestEditor, path: string, request: FontRequest): string {
  const name = request.name ?? basename(path, extname(path));
  const characters = splitCharacters(request.chars ?? "");
  if (characters.length === 0) throw new UserError(`Give the characters of ${path} in reading order with --chars.`);
  const bank = fitBank(readImage(editor.files, path), characters, request);
  if (!bank) {
    const problem = request.size ? "at that --size" : "in any grid that its gaps suggest; give --size and --offset";
    throw new UserError(`${path} does not hold ${characters.length} characters ${problem}.`);
  }
  return listBank(editor, { name, spritesheet: path }, bank);
}

/**
 * As `addImageFont`. `file` may lie anywhere, and its image is written into the game's folder. Unless the characters are
 * given, the game keeps the file too, so that the packer can draw whatever else its text comes to use.
 */
export function addFontFile(editor: ManifestEditor, file: string, request: FontRequest): string {
  const { directory } = editor.files;
  const name = request.name ?? basename(file, extname(file));
  const spritesheet = `${name}.png`;
  if (/[\\/]/.test(name)) throw new UserError(`The font's name is also its file's, so it cannot be "${name}".`);
  const path = existsSync(resolve(directory, file)) ? resolve(directory, file) : resolve(file);
  const bytes = readUserFile(path, file);
  const font = readFontFile(bytes, file, request.size?.height);
  const wanted = (request.chars ?? PRINTABLE_ASCII).normalize().match(/[^\s\p{Variation_Selector}]/gu) ?? [];
  const bank = renderBank(font, wanted, file);
  if (!bank) throw new UserError(`${file} has none of the characters asked for.`);
  editor.addFile(spritesheet, pngOf(bank.image), "delete it, or choose another name with --font=NAME");
  const spaceWidth = font.draw(" ")?.advance ?? Math.ceil(font.size / 4);
  const source = request.chars === undefined ? keepInGame(editor, path, bytes) : undefined;
  const settings = { spaceWidth, source, size: source === undefined ? undefined : font.size };
  // Its earlier banks describe an image that is gone.
  const earlier = editor.settings.fonts.findIndex((listed) => listed.name === name);
  if (earlier >= 0 && samePath(editor.settings.fonts[earlier].spritesheet, spritesheet)) {
    for (const [key, value] of Object.entries({ ...settings, banks: [] })) editor.set(["fonts", earlier, key], value);
  }
  const added = listBank(editor, { name, spritesheet, ...settings }, bank);
  const drawn = new Set(bank.characters.join(""));
  const missing = wanted.filter((character) => !drawn.has(character));
  return missing.length === 0 ? added : `${added} ${file} has no glyph for: ${missing.join(" ")}`;
}

/** White on transparent. */
function pngOf({ width, height, pixels }: IndexImage): Uint8Array {
  return encodeRgbaPng({ width, height, rgba: new Uint8Array(Int32Array.from(pixels, (ink) => -ink).buffer) });
}

/** Gives the file's path in the game's folder, after copying it there if it lies elsewhere. */
function keepInGame(editor: ManifestEditor, path: string, bytes: Uint8Array): string {
  const inside = relative(editor.files.directory, realpathSync(path));
  if (!inside.startsWith("..") && !isAbsolute(inside)) return normalPath(inside);
  editor.addFile(basename(path), bytes, "rename one of them");
  return basename(path);
}

function listBank(
  editor: ManifestEditor,
  font: { name: string; spritesheet: string; spaceWidth?: number; source?: string; size?: number },
  { width, height, x, y, characters, advances, left, baseline }: FontBank,
): string {
  const advanceRows = advances && inRows(advances, [...characters[0]].length).map((row) => row.join(" "));
  const metrics = advanceRows && { advances: advanceRows, left, baseline };
  const bank = { name: "default", width, height, ...(x || y ? { x, y } : {}), characters, ...metrics };
  const index = editor.settings.fonts.findIndex(({ name }) => name === font.name);
  const known = editor.settings.fonts[index];
  if (known && !samePath(known.spritesheet, font.spritesheet)) {
    throw new UserError(
      `The font "${font.name}" is drawn from ${known.spritesheet}; use another name with --font=NAME.`,
    );
  }
  if (known) editor.append(["fonts", index, "banks"], bank);
  else editor.append(["fonts"], { ...font, banks: [bank] });
  return `Added the font "${font.name}": ${font.spritesheet}, in cells of ${width}x${height} from ${x},${y}.`;
}
