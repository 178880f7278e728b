// The routes that write into the game's folder. A page says what kind of file it has, and never where it goes.
import { NEW_FILES } from "../../engine/net/dev-protocol.ts";
import { editManifest, ManifestEditor } from "../authoring/manifest-editor.ts";
import { writeFileAtomically, writeNewFile } from "../files/write.ts";
import { manifestKey } from "../pack/manifest.ts";
import type { Routes } from "../server/http.ts";
import type { LiveGame } from "./live-game.ts";

const NUMBER_DIGITS = 3;

/** Writes `<stem>_000<extension>`, or the first such name that is free, and gives the name. */
function writeNumbered(directory: string, stem: string, extension: string, content: Uint8Array): string {
  return writeNewFile(
    directory,
    (number) => `${stem}_${String(number).padStart(NUMBER_DIGITS, "0")}${extension}`,
    content,
  );
}

/** A game that names no sound file is given a new one, so that its edits are not lost. */
async function writeSoundFile(directory: string, content: Uint8Array): Promise<string> {
  const manifest = new ManifestEditor(directory);
  const { sound } = manifest.settings;
  if (sound) {
    writeFileAtomically(manifest.files.locate(sound, manifestKey("sound")), content);
    return sound;
  }
  const name = writeNumbered(directory, "sounds", ".sfx", content);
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
