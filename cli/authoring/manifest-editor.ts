import { join } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { writeFileAtomically } from "../files/write.ts";
import { GameFiles } from "../pack/files.ts";
import { parseJson } from "../pack/json.ts";
import { MANIFEST_FILE, readManifestText, readSettings, type Settings } from "../pack/manifest.ts";
import { appendValue, removeValue, setValue } from "./json-edit.ts";

const BYTE_ORDER_MARK = "\uFEFF";

/** The keys that list files. */
export const FILE_LISTS = ["scripts", "spritesheets", "levels", "music", "models"] as const;
export type FileList = (typeof FILE_LISTS)[number];

/** Changes a game's `_tiny.json`. Each change is checked at once, and nothing is written before `save`. */
export class ManifestEditor {
  readonly files: GameFiles;
  /** As they are after the changes so far. */
  settings: Settings;
  private readonly original: string;
  private text: string;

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

  save(): void {
    if (this.text === this.original) return;
    const exists = this.files.kind(MANIFEST_FILE) === "file";
    const hadMark = exists && Buffer.from(this.files.read(MANIFEST_FILE)).toString().startsWith(BYTE_ORDER_MARK);
    writeFileAtomically(join(this.files.directory, MANIFEST_FILE), (hadMark ? BYTE_ORDER_MARK : "") + this.text);
  }

  private accept(text: string): void {
    this.settings = readSettings(this.files, text);
    this.text = text;
  }
}
