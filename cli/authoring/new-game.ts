// A new game is a copy of one of the examples in carts/, with its own name, id and settings.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join, win32 } from "node:path";
import type { Size } from "../../engine/cartridge/image.ts";
import { isInTheWay, writeFileAtomically } from "../files/write.ts";
import { installedPath } from "../installation.ts";
import { GameFiles } from "../pack/files.ts";
import { namedPalette } from "../pack/image/palettes.ts";
import { DEFAULT_ICON, MANIFEST_FILE, readManifestText, readSettings, SIGNS_OF_A_GAME } from "../pack/manifest.ts";
import { normalPath } from "../pack/paths.ts";
import { UserError } from "../user-error.ts";
import { appendValue, setValue } from "./json-edit.ts";
import { gameIcon, Picture, paletteChart } from "./pictures.ts";

/** What is left out stays as the template has it. */
export interface GameChoices {
  template: string;
  gameName: string;
  gameResolution?: Size;
  gameScript?: string;
  spriteSize?: Size;
  zoom?: number;
  hideMouseCursor?: boolean;
  bootScript?: string;
  spritesheets?: string[];
  palette?: string;
}

type Contents = Map<string, Uint8Array | string>;

export const STARTER = "starter";
const STUB_FILE = "_tiny.stub.lua";
/** Sprites a side of a new, empty sheet. */
const SHEET_CELLS = 8;
const BOOT_SCRIPT = `-- This runs first. Once the game's files are ready, it hands over to the first script.
local ready = false

function _resources()
  ready = true
end

function _update()
  if ready then tiny.exit(0) end
end
`;
/** For the Lua language server. Mote has Lua 5.3's operators, and the stubs describe its own libraries. */
const EDITOR_SETTINGS = {
  "runtime.version": "Lua 5.3",
  "runtime.builtin": { io: "disable", os: "disable", debug: "disable" },
  "diagnostics.disable": ["lowercase-global"],
};

export function templateNames(): string[] {
  const names = readdirSync(installedPath("carts"));
  return names.filter((name) => existsSync(installedPath(`carts/${name}/${MANIFEST_FILE}`))).sort();
}

function inTheWay(directory: string, path: string): UserError {
  return new UserError(`${join(directory, path)} exists already, and "mote create" overwrites nothing.`);
}

/** Refuses a folder that has a manifest, before any question is asked. */
export function checkVacant(directory: string): void {
  if (existsSync(join(directory, MANIFEST_FILE))) throw inTheWay(directory, MANIFEST_FILE);
}

export function createGame(directory: string, choices: GameChoices, stubs: string): void {
  const template = new GameFiles(installedPath(`carts/${choices.template}`));
  const manifest = customise(template, choices);
  const { scripts, colors, name, sprites } = readSettings(template, manifest);
  const entry = readSettings(template).scripts[0];
  const game: Contents = new Map();
  const add = (path: string, content: Uint8Array | string): void => {
    if (game.has(path)) throw new UserError(`The new game would have two files named ${path}.`);
    game.set(path, content);
  };
  for (const path of template.list()) {
    if (path !== MANIFEST_FILE) add(path === entry ? scripts[0] : path, template.read(path));
  }
  if (choices.bootScript) add(insideFolder(choices.bootScript), BOOT_SCRIPT);
  // Last, so that a folder with a manifest has a whole game.
  add(MANIFEST_FILE, manifest);
  const taken =
    SIGNS_OF_A_GAME.find((path) => !game.has(path) && existsSync(join(directory, path))) ??
    [...game].find(([path, content]) => isInTheWay(join(directory, path), content))?.[0];
  if (taken) throw inTheWay(directory, taken);

  const blankSheet = (): Uint8Array =>
    new Picture({ width: sprites.width * SHEET_CELLS, height: sprites.height * SHEET_CELLS }).toPng();
  const extras: Contents = new Map<string, Uint8Array | string>([
    [STUB_FILE, stubs],
    [".luarc.json", `${JSON.stringify(EDITOR_SETTINGS, null, 2)}\n`],
    [DEFAULT_ICON, gameIcon(name, colors)],
    ["palette.png", paletteChart(colors)],
    ...(choices.spritesheets ?? []).map((path) => [insideFolder(path), blankSheet()] as const),
  ]);
  const wanted = [...extras].filter(([path]) => !game.has(path) && !existsSync(join(directory, path)));
  for (const [path, content] of [...wanted, ...game]) writeFileAtomically(join(directory, path), content);
}

function customise(template: GameFiles, choices: GameChoices): string {
  const values = {
    name: choices.gameName,
    id: randomUUID(),
    resolution: choices.gameResolution,
    sprites: choices.spriteSize,
    zoom: choices.zoom,
    hideMouseCursor: choices.hideMouseCursor,
    bootScript: choices.bootScript && insideFolder(choices.bootScript),
    colors: choices.palette && namedPalette(choices.palette),
    scripts: choices.gameScript && readSettings(template).scripts.with(0, insideFolder(choices.gameScript)),
  };
  let text = readManifestText(template);
  for (const [key, value] of Object.entries(values)) if (value !== undefined) text = setValue(text, [key], value);
  for (const path of choices.spritesheets ?? []) text = appendValue(text, ["spritesheets"], insideFolder(path));
  return text;
}

function insideFolder(typed: string): string {
  const path = normalPath(typed);
  if (win32.isAbsolute(typed) || path.startsWith("../")) throw new UserError(`${typed} is outside the game's folder.`);
  return path;
}
