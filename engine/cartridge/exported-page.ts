// How a cartridge travels: compressed, in base64, as a block of data inside the exported page. So the page plays from
// a disk, where it could not fetch a second file, and its address is all that `<mote-game>` needs.
import { version } from "../../package.json";

/** The `type` of the script element that holds the cartridge. Browsers do not run it. */
export const CARTRIDGE_TYPE = "application/x-mote";
/** That element's `data-version`. A cartridge plays only on the version of Mote that packed it. */
export const VERSION: string = version;

// What the first frame does not need, such as sound files, travels apart from the cartridge as named attachments, in
// base64. A single page has them in blocks after the runtime. A site has a script for each, which a page on a disk can
// load where it could not fetch a file.

/** The `type` of a script element that holds an attachment. Its `data-name` says which. */
export const ATTACHMENT_TYPE = "application/x-mote-attachment";

/** From the game's page. */
export function attachmentPath(name: string): string {
  return `attachments/${name}.js`;
}

/** The query keeps a new page from meeting an old decoder in a cache. */
export function attachmentUrl(name: string): string {
  return `${attachmentPath(name)}?${VERSION}`;
}

export function attachmentScript(base64: string): string {
  return `document.currentScript.attachment = "${base64}";\n`;
}

/** The author's own script, and the global in which it leaves its main function for the runtime. */
export const PAGE_SCRIPT = "page.js";
export const PAGE_SCRIPT_GLOBAL = "motePageScript";
