import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { MAX_COLORS } from "../../engine/cartridge/limits.ts";
import { ManifestEditor } from "../authoring/manifest-editor.ts";
import { darkestFirst, paletteChart } from "../authoring/pictures.ts";
import { readUserFile } from "../files/read.ts";
import { writeFileAtomically } from "../files/write.ts";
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
    .argument("[image]", "take the game's colours from this image, darkest first")
    .option("-d, --directory <dir>", "the game's folder", ".")
    .option("--append", "add the image's colours to the game's; sorting renumbers them all")
    .option("--print", "only list the image's colours, in order of appearance")
    .option("--palette", "write palette.png, a chart of the numbered colours")
    .action((image: string | undefined, options: Options) => {
      if (options.print && image !== undefined) showSwatches(colorsOf(image, options.directory, MOST_LISTED));
      else palette(image, options);
    });
}

function palette(image: string | undefined, { directory, append, palette: chart }: Options): void {
  if (append && image === undefined) throw new UserError("--append needs an image to take colours from.");
  const editor = new ManifestEditor(directory);
  if (image !== undefined) {
    const kept = append ? editor.settings.colors.map((color) => color.toUpperCase()) : [];
    const colors = [...kept, ...colorsOf(image, directory, MAX_COLORS).filter((color) => !kept.includes(color))];
    if (colors.length > MAX_COLORS) {
      throw new UserError(`With ${image} the palette would have ${colors.length} colours; the limit is ${MAX_COLORS}.`);
    }
    editor.set(["colors"], darkestFirst(colors));
    editor.save();
  }
  showSwatches(editor.settings.colors);
  if (!chart) return;
  let path = join(directory, "palette.png");
  for (let number = 1; existsSync(path); number++) path = join(directory, `palette${number}.png`);
  writeFileAtomically(path, paletteChart(editor.settings.colors));
  console.log(`Wrote ${path}.`);
}

/** The colours of the pixels that are not fully transparent. The image is only a source, so it may lie anywhere. */
function colorsOf(image: string, directory: string, most: number): string[] {
  const path = existsSync(image) ? image : resolve(directory, image);
  const { rgba } = decodeImage(readUserFile(path, image), image);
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
