import type { Command } from "commander";
import { editManifest, FILE_LISTS, type ManifestEditor } from "../authoring/manifest-editor.ts";
import { samePath } from "../pack/paths.ts";

const SINGLE_FILES = ["bootScript", "sound", "page"] as const;

export default function (command: Command): void {
  command
    .option("-d, --directory <dir>", "the game's folder", ".")
    .option("--delete <name...>", "first take a file or a font out of _tiny.json; the file itself stays")
    .action(async ({ directory, delete: names = [] }: { directory: string; delete?: string[] }) => {
      const lines = await editManifest(directory, (editor) => {
        const done = names.map((name) =>
          forget(editor, name) ? `Removed ${name}.` : `${name} is not listed in _tiny.json.`,
        );
        return [...done, ...listing(editor)];
      });
      console.log(lines.join("\n"));
    });
}

/** Gives whether anything had that name. */
function forget(editor: ManifestEditor, name: string): boolean {
  const before = editor.settings;
  const removeWhere = <T>(key: string, list: T[], matches: (entry: T) => boolean): void => {
    for (let index = list.length - 1; index >= 0; index--) if (matches(list[index])) editor.remove([key, index]);
  };
  for (const key of FILE_LISTS) {
    if (key !== "scripts" || editor.listsScripts()) removeWhere(key, before[key], (path) => samePath(path, name));
  }
  removeWhere("fonts", before.fonts, (font) => font.name === name || samePath(font.spritesheet, name));
  for (const key of SINGLE_FILES) if (before[key] && samePath(before[key], name)) editor.remove([key]);
  return editor.settings !== before;
}

function listing({ settings, files }: ManifestEditor): string[] {
  const shown = (path: string): string => (files.has(path) ? path : `${path} (not found)`);
  const numbered = (entries: string[]): string[] => entries.map((entry, index) => `${index}  ${entry}`);
  const sections: [string, string[]][] = [
    ...FILE_LISTS.map((key): [string, string[]] => [key, numbered(settings[key].map(shown))]),
    ["fonts", numbered(settings.fonts.map((font) => `${font.name}: ${shown(font.spritesheet)}`))],
    ...SINGLE_FILES.map((key): [string, string[]] => [key, settings[key] ? [shown(settings[key])] : []]),
  ];
  return sections.flatMap(([key, lines]) => (lines.length === 0 ? [] : [key, ...lines.map((line) => `  ${line}`)]));
}
