import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CONFLICT, type OpenedBank } from "../../engine/devices/sound/opened-bank.ts";
import { stockBank } from "../../engine/devices/sound/stock.ts";
import { writeBank } from "../../engine/devices/sound/write-bank.ts";
import { editManifest, ManifestEditor } from "../authoring/manifest-editor.ts";
import { digest } from "../files/digest.ts";
import { readUserFile } from "../files/read.ts";
import { writeFileAtomically } from "../files/write.ts";
import { decodeText, GameFiles } from "../pack/files.ts";
import { MANIFEST_FILE, manifestKey, SIGNS_OF_A_GAME } from "../pack/manifest.ts";
import { parseBank } from "../pack/sound/sfx-file.ts";
import { compileBank } from "../pack/sound/sound.ts";
import type { Reply, Request, Routes } from "../server/http.ts";
import { UserError } from "../user-error.ts";

const DEFAULT_FILE = "default-sound.sfx";

function createIfAbsent(path: string, tell: (sentence: string) => void): void {
  if (existsSync(path)) return;
  writeFileAtomically(path, writeBank(stockBank()));
  tell(`Made ${path} with the stock instruments.`);
}

/** The file to edit: the one named, or else the game's. It is made if need be, and a game that has none is given it. */
export async function chooseBankFile(
  directory: string,
  named: string | undefined,
  tell: (sentence: string) => void,
): Promise<string> {
  const files = new GameFiles(directory);
  const isGame = SIGNS_OF_A_GAME.some((name) => files.kind(name) !== "missing");
  if (named !== undefined || !isGame) {
    const path = resolve(files.directory, named ?? DEFAULT_FILE);
    if (!/\.sfx$/i.test(path)) throw new UserError(`${named} is not a sound file; its name must end in .sfx.`);
    createIfAbsent(path, tell);
    return path;
  }
  const manifest = new ManifestEditor(directory);
  const name = manifest.settings.sound ?? DEFAULT_FILE;
  if (files.kind(name) === "missing") createIfAbsent(join(files.directory, name), tell);
  const path = files.locate(name, manifestKey("sound"));
  if (manifest.settings.sound === undefined) {
    // A file that cannot be read is refused before it is listed.
    openBankFile(path);
    await editManifest(directory, (editor) => editor.set(["sound"], name));
    tell(`Listed ${name} as "sound" in ${MANIFEST_FILE}.`);
  }
  return path;
}

export function openBankFile(path: string): OpenedBank {
  const name = basename(path);
  const content = readUserFile(path);
  return { path, name, revision: digest(content), bank: parseBank(decodeText(content, name), name) };
}

async function save(path: string, { url, body }: Request): Promise<Reply> {
  const name = basename(path);
  const content = await body();
  // A page may outlive its server, and find another on the same port.
  if (url.searchParams.get("path") !== path) throw new UserError(`"mote sfx" is now editing another file, ${path}.`);
  compileBank(parseBank(decodeText(content, name), name), name);
  const onDisk = existsSync(path) && digest(readUserFile(path));
  if (onDisk && onDisk !== url.searchParams.get("revision")) return { status: CONFLICT, body: onDisk };
  writeFileAtomically(path, content);
  return { body: digest(content) };
}

export function bankRoutes(path: string): Routes {
  return {
    "GET /bank": () => ({ type: ".json", body: JSON.stringify(openBankFile(path)) }),
    "PUT /bank": (request) => save(path, request),
  };
}
