// `_tiny.json`: its keys, their limits and their defaults.
import { basename } from "node:path";
import * as z from "zod/mini";
import { SCALINGS } from "../../engine/cartridge/cartridge.ts";
import { MAX_COLORS, MAX_IMAGE_SIDE, MAX_SCREEN_SIDE } from "../../engine/cartridge/limits.ts";
import { UserError } from "../user-error.ts";
import type { GameFiles } from "./files.ts";
import { DEFAULT_PALETTE, namedPalette } from "./image/palettes.ts";
import { checkJson, orElse, parseJson, whole } from "./json.ts";
import { onlineSchema } from "./online.ts";
import { portablePath } from "./paths.ts";

export const MANIFEST_FILE = "_tiny.json";
export const DEFAULT_ICON = "icon.png";
/** Where a game starts when it lists no scripts. */
export const ENTRY_SCRIPTS = ["game.lua", "main.lua"];
/** A folder with any of these holds a game. */
export const SIGNS_OF_A_GAME = [MANIFEST_FILE, ...ENTRY_SCRIPTS];
export const DEFAULTS = { resolution: { width: 256, height: 256 }, sprites: { width: 16, height: 16 }, zoom: 2 };
/** As in Tiny. */
const MAX_SHEETS = 256;

const path = z.pipe(z.string("a file's path").check(z.minLength(1, "a file's path")), z.transform(portablePath));
const side = whole(1, MAX_IMAGE_SIDE);
const offset = orElse(whole(-MAX_IMAGE_SIDE, MAX_IMAGE_SIDE), 0);
const screenSide = whole(1, MAX_SCREEN_SIDE);
const COLOR = 'a colour such as "#ff8800"';

const STRENGTH = "true, false or a number from 0 to 1";
const strength = z.pipe(
  z.union([z.boolean(), z.number().check(z.gte(0, STRENGTH), z.lte(1, STRENGTH))], STRENGTH),
  z.transform(Number),
);

const font = z.object({
  name: z.string(),
  spritesheet: path,
  source: orElse(path, undefined),
  size: orElse(side, undefined),
  spaceWidth: orElse(whole(0, MAX_IMAGE_SIDE), undefined),
  banks: orElse(
    z.array(
      z.object({
        width: side,
        height: side,
        x: offset,
        y: offset,
        characters: z.array(z.string()),
        advances: orElse(z.array(z.string()), undefined),
        left: orElse(whole(0, MAX_IMAGE_SIDE), undefined),
        baseline: orElse(whole(0, MAX_IMAGE_SIDE), undefined),
      }),
    ),
    [],
  ),
});

const schema = z.object({
  version: z.nullish(z.literal("V1")),
  name: z.nullish(z.string()),
  id: z.nullish(z.string()),
  formerId: orElse(z.string(), undefined),
  resolution: orElse(z.object({ width: screenSide, height: screenSide }), DEFAULTS.resolution),
  sprites: orElse(z.object({ width: side, height: side }), DEFAULTS.sprites),
  zoom: orElse(z.int().check(z.gte(1)), DEFAULTS.zoom),
  colors: orElse(
    z.array(z.string(COLOR).check(z.regex(/^#[\da-f]{6}$/i, COLOR))).check(z.minLength(1), z.maxLength(MAX_COLORS)),
    namedPalette(DEFAULT_PALETTE),
  ),
  scripts: orElse(z.array(path), []),
  bootScript: orElse(path, undefined),
  spritesheets: orElse(z.array(path).check(z.maxLength(MAX_SHEETS)), []),
  levels: orElse(z.array(path), []),
  sound: orElse(path, undefined),
  music: orElse(z.array(path), []),
  audio: orElse(z.array(path), []),
  models: orElse(z.array(path), []),
  data: orElse(z.array(path), []),
  fonts: orElse(z.array(font), []),
  icon: orElse(path, undefined),
  page: orElse(path, undefined),
  online: orElse(onlineSchema, undefined),
  hideMouseCursor: orElse(z.boolean(), false),
  scaling: orElse(z.enum(SCALINGS), undefined),
  effects: orElse(z.object({ crt: orElse(strength, 0), bloom: orElse(strength, 0) }), undefined),
});

/** The manifest with every default filled in, and its paths with forward slashes. */
export type Settings = Omit<z.infer<typeof schema>, "version" | "name" | "id"> & { name: string; id: string };

/** How errors refer to a key of the manifest: the `origin` of the file that it names. */
export function manifestKey(key: string, index?: number): string {
  return `"${key}${index === undefined ? "" : `[${index}]`}" in ${MANIFEST_FILE}`;
}

/** The manifest's text. A folder with only an entry script has an empty one. */
export function readManifestText(files: GameFiles): string {
  if (files.kind(MANIFEST_FILE) !== "missing") return files.text(MANIFEST_FILE);
  if (findEntryScript(files)) return "{}\n";
  const wanted = SIGNS_OF_A_GAME.join(", ");
  throw new UserError(`There is no game in ${files.directory} (none of ${wanted}); "mote create" makes one.`);
}

export function readSettings(files: GameFiles, text = readManifestText(files)): Settings {
  const { version: _, ...given } = checkJson(parseJson(text, MANIFEST_FILE), schema, MANIFEST_FILE);
  const name = given.name ?? basename(files.directory).normalize("NFC");
  const entry = given.scripts.length === 0 && findEntryScript(files);
  return {
    ...given,
    name,
    id: given.id ?? name,
    scripts: entry ? [entry] : given.scripts,
    icon: given.icon ?? (files.kind(DEFAULT_ICON) === "file" ? DEFAULT_ICON : undefined),
  };
}

function findEntryScript(files: GameFiles): string | undefined {
  return ENTRY_SCRIPTS.find((script) => files.kind(script) !== "missing");
}
