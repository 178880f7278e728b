import type { Settings } from "./manifest.ts";
import type { TrackedFiles } from "./tracked-files.ts";

/** What each step of the packer works from. A step throws a `UserError` for a file that it cannot use. */
export interface PackContext {
  files: TrackedFiles;
  settings: Settings;
}
