import { fileURLToPath } from "node:url";

/** The path of one of Mote's own files, such as `dist/web/mote.js`. Both cli/ and dist/ lie just below the root. */
export function installedPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
