// The routes that write into the game's folder. A page says what kind of file it has, and never where it goes.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { NEW_FILES } from "../../engine/net/dev-protocol.ts";
import { ManifestEditor } from "../authoring/manifest-editor.ts";
import { writeFileAtomically } from "../files/write.ts";
import { manifestKey } from "../pack/manifest.ts";
import type { Routes } from "../server/http.ts";
import type { LiveGame } from "./live-game.ts";

const NUMBER_DIGITS = 3;

/** Writes `<stem>_000<extension>`, or the first such name that is free, and gives the name. */
function writeNewFile(directory: string, stem: string, extension: string, content: Uint8Array): string {
  const taken = new Set(readdirSync(directory).map((name) => name.toLowerCase()));
  for (let number = 0; ; number++) {
    const name = `${stem}_${String(number).padStart(NUMBER_DIGITS, "0")}${extension}`;
    if (taken.has(name)) continue;
    writeFileAtomically(join(directory, name), content);
    return name;
  }
}

/** A game that names no sound file is given a new one, so that its edits are not lost. */
function writeSoundFile(directory: string, content: Uint8Array): string {
  const manifest = new ManifestEditor(directory);
  const { sound } = manifest.settings;
  if (sound) {
    writeFileAtomically(manifest.files.locate(sound, manifestKey("sound")), content);
    return sound;
  }
  const name = writeNewFile(directory, "sounds", ".sfx", content);
  manifest.set(["sound"], name);
  manifest.save();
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
    routes[`POST /files/${kind}`] = route((content) => writeNewFile(directory, kind, extension, content));
  }
  return routes;
}
