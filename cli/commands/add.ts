import { existsSync, realpathSync } from "node:fs";
import { extname, isAbsolute, relative } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { MAX_IMAGE_SIDE } from "../../engine/cartridge/limits.ts";
import type { FontRequest } from "../authoring/font/add.ts";
import { editManifest, type FileList, type ManifestEditor } from "../authoring/manifest-editor.ts";
import { DATA_FILE } from "../pack/data/data.ts";
import type { GameFiles } from "../pack/files.ts";
import { MANIFEST_FILE } from "../pack/manifest.ts";
import { normalPath, samePath, withoutLastSlash } from "../pack/paths.ts";
import { size } from "../terminal/options.ts";
import { UserError } from "../user-error.ts";

interface Options extends Omit<FontRequest, "name"> {
  directory: string;
  boot?: boolean;
  font?: string | true;
}

const KEY_BY_EXTENSION: Record<string, FileList | "sound" | "page"> = {
  ".lua": "scripts",
  ".png": "spritesheets",
  ".ase": "spritesheets",
  ".aseprite": "spritesheets",
  ".ldtk": "levels",
  ".tmx": "levels",
  ".tmj": "levels",
  ".sfx": "sound",
  ".js": "page",
  ".ts": "page",
  ".mid": "music",
  ".midi": "music",
  ".rmi": "music",
  ".kar": "music",
  ".wav": "audio",
  ".ogg": "audio",
  ".opus": "audio",
  ".mp3": "audio",
  ".flac": "audio",
  ".glb": "models",
  ".gltf": "models",
  ".obj": "models",
  ".json": "data",
  ".csv": "data",
  ".tsv": "data",
  ".txt": "data",
};
const EXTENSIONS = Object.keys(KEY_BY_EXTENSION).join(" ");
const FONT_FILE = /\.(ttf|otf|bdf)$/i;
const IMAGE = /\.(png|ase|aseprite)$/i;

export default function (command: Command): void {
  command
    .argument("[files...]", `files in the game's folder (${EXTENSIONS}), or a folder of frames or of data`)
    .option("-d, --directory <dir>", "the game's folder", ".")
    .option("--boot", "make the one Lua file the boot script")
    .option("--font [name]", "add a .png, .ttf, .otf or .bdf as a font, named as its file unless you say --font=NAME")
    .option("--chars <text>", "the font's characters in reading order (for a font file: those that the game uses)")
    .option(
      "--size <WxH>",
      "a .png's cell (guessed), or a font file's size in pixels (16, or a .bdf's own)",
      size(MAX_IMAGE_SIDE),
    )
    .option("--offset <X,Y>", "where the font's grid starts in a .png (guessed)", point)
    .action(add);
}

function point(text: string): { x: number; y: number } {
  const [, x, y] = /^(\d+)\s*,\s*(\d+)$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError("It must be two whole numbers, such as 0,16.");
  return { x: +x, y: +y };
}

async function add(given: string[], options: Options): Promise<void> {
  // In `--font title.png`, the word after the flag is a file and not a name.
  const fontIsFile = typeof options.font === "string" && (FONT_FILE.test(options.font) || IMAGE.test(options.font));
  const files = fontIsFile ? [options.font as string, ...given] : given;
  if (files.length === 0) throw new UserError('Name the files to add, as in "mote add hero.png".');
  if (options.boot && (files.length > 1 || options.font || extname(files[0]) !== ".lua")) {
    throw new UserError("--boot takes exactly one .lua file.");
  }
  if (!options.font && (options.chars || options.size || options.offset)) {
    console.error("--chars, --size and --offset are ignored without --font.");
  }
  const name = typeof options.font === "string" && !fontIsFile ? options.font : undefined;
  const report = await editManifest(options.directory, async (editor) => {
    const done: string[] = [];
    for (const file of files) {
      done.push(options.font ? await addFont(editor, file, { ...options, name }) : addFile(editor, file, options));
    }
    if (!editor.hasChanges) throw new UserError([...done, "Nothing was added."].join("\n"));
    return done.join("\n");
  });
  console.log(report);
}

/** A path is taken from the game's folder, or else from where the command was typed, as a shell completes it. */
function gamePath(files: GameFiles, typed: string): string {
  const fromShell = (isAbsolute(typed) || !files.has(typed)) && existsSync(typed);
  const path = normalPath(fromShell ? relative(files.directory, realpathSync(typed)) : typed);
  // This throws, with the reason.
  if (files.kind(path) === "misnamed") files.locate(path);
  return withoutLastSlash(path);
}

function keyOfFolder(paths: string[]): FileList {
  return paths.some((path) => DATA_FILE.test(path)) && !paths.some((path) => IMAGE.test(path))
    ? "data"
    : "spritesheets";
}

function addFile(editor: ManifestEditor, file: string, { boot }: Options): string {
  if (FONT_FILE.test(file)) throw new UserError(`${file} is a font: add it with --font.`);
  const path = gamePath(editor.files, file);
  const kind = editor.files.kind(path);
  const usualKey =
    kind === "folder" ? keyOfFolder(editor.files.list(path)) : KEY_BY_EXTENSION[extname(path).toLowerCase()];
  const key = boot ? "bootScript" : usualKey;
  if (path === MANIFEST_FILE) return `Skipped ${path}, which is the list itself.`;
  if (!key) return `Skipped ${path}: a game lists only ${EXTENSIONS} files and folders of frames.`;
  const listed = [editor.settings[key] ?? []].flat();
  if (listed.some((other) => samePath(other, path))) return `${path} is in "${key}" already.`;
  const isSingle = key === "sound" || key === "bootScript" || key === "page";
  if (isSingle) editor.set([key], path);
  else editor.append([key], path);
  const replaced = isSingle && listed.length > 0 ? `, in place of ${listed[0]}` : "";
  const note = kind === "missing" ? " It does not exist yet, and the game needs it to start." : "";
  return `Added ${path} to "${key}"${replaced}.${note}`;
}

async function addFont(editor: ManifestEditor, file: string, request: FontRequest): Promise<string> {
  const { addImageFont, addFontFile } = await import("../authoring/font/add.ts");
  if (FONT_FILE.test(file)) return addFontFile(editor, file, request);
  if (IMAGE.test(file)) return addImageFont(editor, gamePath(editor.files, file), request);
  throw new UserError(`${file} cannot be a font: it must be an image, a .ttf, an .otf or a .bdf.`);
}
