// The routes that write into the game's folder. A page says what kind of file it has, and never where it goes.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { NEW_FILES } from "../../engine/dev-protocol.ts";
import { MANIFEST_FILE, manifestKey } from "../pack/manifest.ts";
import type { Routes } from "../server/http.ts";
import { UserError } from "../user-error.ts";
import { writeFileAtomically } from "../write-file.ts";
import type { LiveGame } from "./live-game.ts";

const NUMBER_DIGITS = 3;

function firstFreeName(directory: string, stem: string, extension: string): string {
  const taken = new Set(readdirSync(directory).map((name) => name.toLowerCase()));
  for (let number = 0; ; number++) {
    const name = `${stem}_${String(number).padStart(NUMBER_DIGITS, "0")}${extension}`;
    if (!taken.has(name)) return name;
  }
}

async function replaceSoundFile(game: LiveGame, content: Uint8Array): Promise<string> {
  const sound = game.packed?.settings.sound;
  if (!sound) throw new UserError(`The sounds were not saved: ${MANIFEST_FILE} names no "sound" file.`);
  const path = game.packer.files.locate(sound, manifestKey("sound"));
  await game.changeQuietly(() => writeFileAtomically(path, content));
  return sound;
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
  const routes: Routes = { "POST /files/sound": route((content) => replaceSoundFile(game, content)) };
  for (const [kind, extension] of Object.entries(NEW_FILES)) {
    routes[`POST /files/${kind}`] = route((content) => {
      const name = firstFreeName(directory, kind, extension);
      writeFileAtomically(join(directory, name), content);
      return name;
    });
  }
  return routes;
}
