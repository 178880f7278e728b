import { fileURLToPath } from "node:url";

/** The path of one of Mote's own files, such as `carts/starter`. Both cli/ and dist/ lie just below the root. */
export function installedPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

/** The path of something that was built for pages, such as `mote.js`. */
export function webFilePath(name: string): string {
  return installedPath(`dist/web/${name}`);
}
