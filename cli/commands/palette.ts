import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { MAX_COLORS } from "../../engine/cartridge/limits.ts";
import { editManifest, type ManifestEditor } from "../authoring/manifest-editor.ts";
import { PALETTE_FILE, readPaletteFile } from "../authoring/palette-file.ts";
import { darkestFirst, paletteChart } from "../authoring/pictures.ts";
import { readUserFile } from "../files/read.ts";
import { writeNewFile } from "../files/write.ts";
import { hexColor } from "../pack/image/palettes.ts";
import { decodeImage } from "../pack/sheets/image.ts";
import { UserError } from "../user-error.ts";

interface Options {
  directory: string;
  append?: boolean;
  print?: boolean;
  palette?: boolean;
}

/** `--print` lists no more than this; a photograph has millions. */
const MOST_LISTED = 65_536;

export default function (command: Command): void {
  command
    .argument("[file]", "take the game's colours from an image, darkest first, or from a .hex, .gpl or .pal file")
    .option("-d, --directory <dir>", "the game's folder", ".")
    .option("--append", "add the file's colours after the game's, which keep their numbers")
    .option("--print", "only list the file's colours, in order of appearance")
    .option("--palette", "write palette.png, a chart of the numbered colours")
    .action(async (file: string | undefined, options: Options) => {
      if (options.print && file !== undefined) showSwatches(colorsOf(file, options.directory, MOST_LISTED));
      else await palette(file, options);
    });
}

async function palette(file: string | undefined, { directory, append, palette: chart }: Options): Promise<void> {
  if (append && file === undefined) throw new UserError("--append needs a file to take colours from.");
  const [before, after] = await editManifest(directory, (editor) => {
    const old = editor.settings.colors;
    if (file !== undefined) takeColors(editor, file, colorsOf(file, directory, MAX_COLORS), append);
    return [old, editor.settings.colors];
  });
  showSwatches(after);
  showRenumbering(before, after);
  if (!chart) return;
  const nameOf = (number: number): string => `palette${number || ""}.png`;
  console.log(`Wrote ${join(directory, writeNewFile(directory, nameOf, paletteChart(after)))}.`);
}

function takeColors(editor: ManifestEditor, file: string, found: string[], append = false): void {
  // A palette file's order is its artist's. An image's is an accident.
  const ordered = PALETTE_FILE.test(file) ? found : darkestFirst(found);
  const kept = append ? editor.settings.colors : [];
  const colors = [...kept, ...ordered.filter((color) => numberIn(kept, color) === 0)];
  if (colors.length > MAX_COLORS) {
    throw new UserError(`With ${file} the palette would have ${colors.length} colours; the limit is ${MAX_COLORS}.`);
  }
  editor.set(["colors"], colors);
}

/** As Lua numbers it, or 0 for a colour that is not there. */
function numberIn(colors: readonly string[], color: string): number {
  return colors.findIndex((other) => other.toUpperCase() === color.toUpperCase()) + 1;
}

function nearestNumber(colors: readonly string[], color: string): number {
  const [wanted, ...others] = [color, ...colors].map((hex) => Buffer.from(hex.slice(1), "hex"));
  const distances = others.map((other) => Math.hypot(...[...other].map((value, at) => value - wanted[at])));
  return distances.indexOf(Math.min(...distances)) + 1;
}

function showRenumbering(before: readonly string[], after: readonly string[]): void {
  const lines = before.flatMap((color, at) => {
    if (after[at]?.toUpperCase() === color.toUpperCase()) return [];
    const number = nearestNumber(after, color);
    const note = numberIn(after, color) === 0 ? ` is gone; the nearest is ${after[number - 1]}` : "";
    return [`${String(at + 1).padStart(3)} -> ${String(number).padEnd(3)}  ${color}${note}`];
  });
  if (lines.length > 0) console.log(["", "Change these colour numbers in your Lua (old -> new):", ...lines].join("\n"));
}

/** The file is only a source, so it may lie anywhere. */
function colorsOf(file: string, directory: string, most: number): string[] {
  const bytes = readUserFile(existsSync(file) ? file : resolve(directory, file), file);
  return PALETTE_FILE.test(file) ? readPaletteFile(bytes, file) : colorsInImage(bytes, file, most);
}

/** The colours of the pixels that are not fully transparent. */
function colorsInImage(bytes: Uint8Array, image: string, most: number): string[] {
  const { rgba } = decodeImage(bytes, image);
  const colors = new Set<number>();
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] !== 0) colors.add((rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2]);
    if (colors.size > most) throw new UserError(`${image} has more colours than the limit of ${most}.`);
  }
  if (colors.size === 0) throw new UserError(`${image} has no colours: it is wholly transparent.`);
  return [...colors].map(hexColor);
}

function showSwatches(colors: readonly string[]): void {
  const inColor = process.stdout.isTTY && process.stdout.hasColors();
  const swatch = (color: string): string => `\x1b[48;2;${Buffer.from(color.slice(1), "hex").join(";")}m    \x1b[0m  `;
  const lines = colors.map((color, at) => `${String(at + 1).padStart(3)}  ${inColor ? swatch(color) : ""}${color}`);
  console.log(lines.join("\n"));
}
