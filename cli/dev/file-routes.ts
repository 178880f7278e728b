// The routes that write into the game's folder. A page says what kind of file it has, and never where it goes.
import * as z from "zod/mini";
import { writeBank } from "../../engine/devices/sound/write-bank.ts";
import { NEW_FILES, type SoundUpload } from "../../engine/net/dev-protocol.ts";
import { editManifest, ManifestEditor } from "../authoring/manifest-editor.ts";
import { writeFileAtomically, writeNewFile } from "../files/write.ts";
import { decodeText, type GameFiles } from "../pack/files.ts";
import { checkJson, parseJson } from "../pack/json.ts";
import { parseBank } from "../pack/sound/sfx-file.ts";
import type { Routes } from "../server/http.ts";
import { UserError } from "../user-error.ts";
import type { LiveGame } from "./live-game.ts";

const NUMBER_DIGITS = 3;
const UPLOAD = "The upload";
const soundUpload: z.ZodMiniType<SoundUpload> = z.object({ text: z.string(), base: z.optional(z.string()) });

/** Writes `<stem>_000<extension>`, or the first such name that is free, and gives the name. */
function writeNumbered(directory: string, stem: string, extension: string, content: Uint8Array | string): string {
  return writeNewFile(
    directory,
    (number) => `${stem}_${String(number).padStart(NUMBER_DIGITS, "0")}${extension}`,
    content,
  );
}

/** Whether the file still holds the bank that the game read, however it is laid out. */
function holds(files: GameFiles, sound: string, base: string | undefined): boolean {
  try {
    const text = files.text(sound);
    return text === base || writeBank(parseBank(text, sound)) === base;
  } catch (thrown) {
    if (thrown instanceof UserError) return false;
    throw thrown;
  }
}

/** The game's edits are never lost, and nor are those made by hand: a game that names no sound file is given one. */
async function writeSoundFile(directory: string, content: Uint8Array): Promise<string> {
  const { text, base } = checkJson(parseJson(decodeText(content, UPLOAD), UPLOAD), soundUpload, UPLOAD);
  const { files, settings } = new ManifestEditor(directory);
  const { sound } = settings;
  if (sound && holds(files, sound, base)) {
    writeFileAtomically(files.locate(sound), text);
    return sound;
  }
  const name = writeNumbered(directory, "sounds", ".sfx", text);
  if (sound) throw new UserError(`${sound} has changed since the game read it, so sfx.save() wrote ${name} instead.`);
  await editManifest(directory, (editor) => editor.set(["sound"], name));
  return name;
}

export function fileRoutes(game: LiveGame, saved: (name: string) => void): Routes {
  const { directory } = game.packer.files;
  const route =
    (write: (content: Uint8Array) => string | Promise<string>): Routes[string] =>
    async (request) => {
      const name = await write(await request.body());
      saved(name);
      return { body: name };
    };
  const routes: Routes = {
    "POST /files/sound": route((content) => game.changeQuietly(() => writeSoundFile(directory, content))),
  };
  for (const [kind, extension] of Object.entries(NEW_FILES)) {
    routes[`POST /files/${kind}`] = route((content) => writeNumbered(directory, kind, extension, content));
  }
  return routes;
}
