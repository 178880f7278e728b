import { join } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { isInTheWay, writeFileAtomically } from "../files/write.ts";
import { GameFiles } from "../pack/files.ts";
import { parseJson } from "../pack/json.ts";
import { MANIFEST_FILE, readManifestText, readSettings, type Settings } from "../pack/manifest.ts";
import { UserError } from "../user-error.ts";
import { appendValue, removeValue, setValue } from "./json-edit.ts";

const BYTE_ORDER_MARK = "\uFEFF";

/** The keys that list files. */
export const FILE_LISTS = ["scripts", "spritesheets", "levels", "music", "audio", "models", "data"] as const;
export type FileList = (typeof FILE_LISTS)[number];

/** Changes a game's `_tiny.json`. Each change is checked at once, and only `editManifest` writes them. */
export class ManifestEditor {
  readonly files: GameFiles;
  /** As they are after the changes so far. */
  settings: Settings;
  private readonly original: string;
  private text: string;
  private readonly newFiles = new Map<string, Uint8Array | string>();

  constructor(directory: string) {
    this.files = new GameFiles(directory);
    this.original = readManifestText(this.files);
    this.text = this.original;
    this.settings = readSettings(this.files, this.text);
  }

  set(path: JSONPath, value: unknown): void {
    this.accept(setValue(this.text, path, value));
  }

  append(path: JSONPath, value: unknown): void {
    // The entry script of a game that lists none has to stay first.
    if (path[0] === "scripts" && !this.listsScripts()) this.set(path, [...this.settings.scripts, value]);
    else this.accept(appendValue(this.text, path, value));
  }

  remove(path: JSONPath): void {
    this.accept(removeValue(this.text, path));
  }

  /** False where `settings.scripts` is only the default. */
  listsScripts(): boolean {
    return Boolean((parseJson(this.text, MANIFEST_FILE) as { scripts?: string[] }).scripts?.length);
  }

  /** False where `settings.id` is only the default. */
  statesId(): boolean {
    return Boolean((parseJson(this.text, MANIFEST_FILE) as { id?: string }).id);
  }

  /** Has a new file written into the game's folder along with the changes. It never replaces another. */
  addFile(path: string, content: Uint8Array | string, advice: string): void {
    if (isInTheWay(join(this.files.directory, path), content))
      throw new UserError(`${path} exists already; ${advice}.`);
    this.newFiles.set(path, content);
  }

  get hasChanges(): boolean {
    return this.text !== this.original || this.newFiles.size > 0;
  }

  /** Whether the file is no longer as it was read. */
  get isStale(): boolean {
    return readManifestText(this.files) !== this.original;
  }

  /** The manifest goes last, so that it never names a file that is yet to be written. */
  write(): void {
    const { files } = this;
    for (const [path, content] of this.newFiles) writeFileAtomically(join(files.directory, path), content);
    const exists = files.kind(MANIFEST_FILE) === "file";
    const hadMark = exists && Buffer.from(files.read(MANIFEST_FILE)).toString().startsWith(BYTE_ORDER_MARK);
    writeFileAtomically(join(files.directory, MANIFEST_FILE), (hadMark ? BYTE_ORDER_MARK : "") + this.text);
  }

  private accept(text: string): void {
    this.settings = readSettings(this.files, text);
    this.text = text;
  }
}

/**
 * Makes all of a change or none of it. If another command or an editor changes the file meanwhile, `change` runs again
 * on what they wrote, so it must touch nothing but its editor.
 */
export async function editManifest<T>(
  directory: string,
  change: (editor: ManifestEditor) => T | Promise<T>,
): Promise<T> {
  let editor = new ManifestEditor(directory);
  let result = await change(editor);
  if (!editor.hasChanges) return result;
  const { whileLocked } = await import("../files/lock.ts");
  return whileLocked(join(editor.files.directory, MANIFEST_FILE), async () => {
    while (editor.isStale) {
      editor = new ManifestEditor(directory);
      result = await change(editor);
    }
    if (editor.hasChanges) editor.write();
    return result;
  });
}
