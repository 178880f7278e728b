// What a phone and its screen say to each other, besides the pad itself.
import * as z from "zod/mini";
import { PAD_BUTTONS, PLAYER_COUNT } from "../../devices/input/events.ts";
import { MAX_CODE_LENGTH } from "../codes.ts";

/** A phone sends its pad this often when nothing changes, and the screen answers as often. */
export const PAD_HEARTBEAT_MILLISECONDS = 50;
/** After this much silence a phone's buttons are released. */
export const RELEASE_MILLISECONDS = 400;
/** After this much, either side gives the link up. */
export const AWAY_MILLISECONDS = 4000;

const seat = z.int().check(z.gte(0), z.lt(PLAYER_COUNT));
const secret = z.string().check(z.minLength(1), z.maxLength(MAX_CODE_LENGTH));

/** Every version's greeting has this, whatever else it has. */
export const anyHello = z.object({ protocol: z.number() });

export const padHello = z.object({
  protocol: z.number(),
  /** The same after a reload. It takes its seat back even from a link that still seems alive. */
  tab: secret,
  /** The same in a new tab. It takes its seat back only if that is empty. */
  device: secret,
  /** Where it sat, for a screen that has been reloaded since. */
  seat: z.optional(seat),
});
export type PadHello = z.infer<typeof padHello>;

/** What a phone shows. The screen sends it whenever it changes. */
export const padView = z.object({
  seat,
  game: z.string(),
  /** The buttons to offer, and what each says. */
  buttons: z.partialRecord(z.enum(PAD_BUTTONS), z.string()),
  menu: z.enum(["none", "closed", "open"]),
});
export type PadView = z.infer<typeof padView>;

/** The screen's packets. An empty one only says that it is there. */
export const SIGN_OF_LIFE = new Uint8Array(0);
const RUMBLE_STEP_SECONDS = 0.02;
const BYTE = 255;

export function rumblePacket(strength: number, seconds: number): Uint8Array {
  return Uint8Array.of(Math.ceil(strength * BYTE), Math.min(Math.ceil(seconds / RUMBLE_STEP_SECONDS), BYTE));
}

export function readRumble(packet: Uint8Array): { strength: number; seconds: number } | undefined {
  return packet.length === 2 ? { strength: packet[0] / BYTE, seconds: packet[1] * RUMBLE_STEP_SECONDS } : undefined;
}
