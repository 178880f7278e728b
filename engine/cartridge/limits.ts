// Every stated limit. Input past one is refused at once, by name.
const MEGABYTE = 1024 * 1024;

/** Pixels a side: every WebGL 2 device can hold a texture of this size. */
export const MAX_SCREEN_SIDE = 2048;
/** A pixel is one byte, and index 0 is "transparent". */
export const MAX_COLORS = 255;
/** Pixels a side: 64 MB of indexes. */
export const MAX_IMAGE_SIDE = 8192;
/** The largest file that itch.io serves. */
export const MAX_CARTRIDGE_BYTES = 200 * MEGABYTE;
/** One data file. As tables it takes several times as much, and loads in about a second. */
export const MAX_DATA_BYTES = 16 * MEGABYTE;
/** Lists and objects inside one another in a data file. */
export const MAX_DATA_DEPTH = 100;
/** Half of the longest string that V8 can make. */
export const MAX_STRING_BYTES = 256 * MEGABYTE;
/** What a saved state may take in memory once it is loaded, by estimate. It comes from strangers in online play. */
export const MAX_STATE_BYTES = 256 * MEGABYTE;
/** All that a game holds in Lua, by estimate: room for the longest string, yet safe in a heap of 1 GB. */
export const MAX_MEMORY_BYTES = 512 * MEGABYTE;
/** The share of JavaScript's own heap at which a game is stopped, whatever that estimate says. */
export const FULL_HEAP_SHARE = 0.8;
/** A name, a pattern, code for `load` or text to draw. The engine can work through this much in about a second. */
export const MAX_TEXT_BYTES = 4 * MEGABYTE;
/** Browsers give an origin about 5 MB of local storage. */
export const MAX_SAVE_BYTES = 4 * MEGABYTE;
/** A message to or from the page: a cloud save of a few thousand entries, yet small enough to send to a whole match. */
export const MAX_MESSAGE_BYTES = 60_000;
/** The name of such a message. */
export const MAX_MESSAGE_NAME = 64;
/** What a page brings for its seat: a name and a signed token. */
export const MAX_SEAT_DATA_BYTES = 2000;
/** Entries in the list part or the other part of one table: the most that a Map holds in V8. */
export const MAX_TABLE_ENTRIES = 2 ** 24;
/** Values passed to or returned by one call. Each takes a word of JavaScript's stack. */
export const MAX_CALL_VALUES = 20_000;
/** Tables inside one another that `new` copies. JavaScript's stack always holds this many, so every run fails alike. */
export const MAX_COPY_DEPTH = 1000;
/** World units. Whatever is placed beyond this is not drawn, since a pixel would be lost in the rounding. */
export const MAX_COORDINATE = 1e9;
/** How long one call into Lua may take on a fast computer, unless `--timeout` says otherwise. */
export const PAGE_TIMEOUT_SECONDS = 3;
export const HEADLESS_TIMEOUT_SECONDS = 10;
/** What the slowest device, or the interpreter, is given instead. */
export const MAX_TIMEOUT_SECONDS = 180;

/** A limit in bytes, as a refusal states it. */
export function inMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}
