import { existsSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { FontBank } from "../../../engine/cartridge/cartridge.ts";
import { readUserFile } from "../../files/read.ts";
import { samePath } from "../../pack/paths.ts";
import { readImage } from "../../pack/sheets/image.ts";
import { UserError } from "../../user-error.ts";
import type { ManifestEditor } from "../manifest-editor.ts";
import { fitBank, type KnownGrid, splitCharacters } from "./grid.ts";
import { renderFont } from "./render.ts";

export interface FontRequest extends KnownGrid {
  /** By default the file's base name. */
  name?: string;
  chars?: string;
}

const DEFAULT_HEIGHT = 16;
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

/** As `addImageFont`. `file` is only a source, so it may lie anywhere: its image is written into the game's folder. */
export function addOutlineFont(editor: ManifestEditor, file: string, request: FontRequest): string {
  const { directory } = editor.files;
  const name = request.name ?? basename(file, extname(file));
  const spritesheet = `${name}.png`;
  if (/[\\/]/.test(name)) throw new UserError(`The font's name is also its file's, so it cannot be "${name}".`);
  const source = existsSync(resolve(directory, file)) ? resolve(directory, file) : file;
  const bytes = readUserFile(source, file);
  const wanted = splitCharacters(request.chars ?? PRINTABLE_ASCII);
  const { png, bank, spaceWidth, missing } = renderFont(bytes, file, wanted, request.size?.height ?? DEFAULT_HEIGHT);
  editor.addFile(spritesheet, png, "delete it, or choose another name with --font=NAME");
  // Its earlier banks describe an image that is gone.
  const earlier = editor.settings.fonts.findIndex((font) => font.name === name);
  if (earlier >= 0 && samePath(editor.settings.fonts[earlier].spritesheet, spritesheet)) {
    editor.set(["fonts", earlier, "banks"], []);
    editor.set(["fonts", earlier, "spaceWidth"], spaceWidth);
  }
  const added = listBank(editor, { name, spritesheet, spaceWidth }, bank);
  return missing.length === 0 ? added : `${added} ${file} has no glyph for: ${missing.join(" ")}`;
}

function listBank(
  editor: ManifestEditor,
  font: { name: string; spritesheet: string; spaceWidth?: number },
  { width, height, x, y, characters }: FontBank,
): string {
  const bank = { name: "default", width, height, ...(x || y ? { x, y } : {}), characters };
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
