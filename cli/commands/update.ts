import type { Command } from "commander";
import { editManifest, type ManifestEditor } from "../authoring/manifest-editor.ts";
import type { Settings } from "../pack/manifest.ts";
import { samePath } from "../pack/paths.ts";
import { wholeNumber } from "../terminal/options.ts";
import { UserError } from "../user-error.ts";

interface Options {
  directory: string;
  zoom?: number;
  hideCursor?: true;
  showCursor?: true;
  entryPoint?: string;
}

/** As in Tiny. */
const MAX_ZOOM = 8;

export default function (command: Command): void {
  command
    .option("-d, --directory <dir>", "the game's folder", ".")
    .option("--zoom <n>", `the display scale, from 1 to ${MAX_ZOOM}`, wholeNumber(1, MAX_ZOOM))
    .option("--hide-cursor", "hide the system's pointer over the game")
    .option("--show-cursor", "show it")
    .option("--entry-point <script>", "start the game with this listed script")
    .action(async ({ directory, zoom, hideCursor, showCursor, entryPoint }: Options) => {
      const settings = await editManifest(directory, (editor) => {
        if (zoom !== undefined) editor.set(["zoom"], zoom);
        if (hideCursor || showCursor) editor.set(["hideMouseCursor"], hideCursor ?? false);
        if (entryPoint !== undefined) moveToFront(editor, entryPoint);
        return editor.settings;
      });
      console.log(describe(settings));
    });
}

function moveToFront(editor: ManifestEditor, script: string): void {
  const { scripts } = editor.settings;
  const index = scripts.findIndex((path) => samePath(path, script));
  if (index < 0)
    throw new UserError(`${script} is not one of the scripts (${scripts.join(", ")}); "mote add" lists it.`);
  if (index === 0) return;
  for (const [at, path] of [scripts[index], ...scripts.slice(0, index)].entries()) editor.set(["scripts", at], path);
}

function describe({ name, id, resolution, sprites, zoom, colors, scripts, hideMouseCursor }: Settings): string {
  return [
    `name         ${name}`,
    `id           ${id}`,
    `resolution   ${resolution.width}x${resolution.height}`,
    `sprite size  ${sprites.width}x${sprites.height}`,
    `zoom         ${zoom}`,
    `colours      ${colors.length}`,
    `entry point  ${scripts[0] ?? "none"}`,
    `cursor       ${hideMouseCursor ? "hidden" : "shown"}`,
  ].join("\n");
}
