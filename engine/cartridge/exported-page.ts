// How a cartridge travels: compressed, in base64, as a block of data inside the exported page. So the page plays from
// a disk, where it could not fetch a second file, and its address is all that `<mote-game>` needs.
import { version } from "../../package.json";

/** The `type` of the script element that holds the cartridge. Browsers do not run it. */
export const CARTRIDGE_TYPE = "application/x-mote";
/** That element's `data-version`. A cartridge plays only on the version of Mote that packed it. */
export const VERSION: string = version;
