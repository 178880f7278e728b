// The reliable messages of a match. Each is a run of JSON, and then any bytes that belong to it.
import * as z from "zod/mini";
import { MAX_SEAT_DATA_BYTES } from "../../../cartridge/limits.ts";
import { PLAYER_COUNT } from "../../../devices/input/events.ts";
import { MAX_CODE_LENGTH } from "../../codes.ts";
import { decodeMessage, encodeMessage } from "../../messages.ts";
import { ByteReader, ByteWriter, joinBytes, NO_BYTES } from "./bytes.ts";

const count = z.int().check(z.gte(0));
const seat = count.check(z.lt(PLAYER_COUNT));
/** A screen numbers its own seats from 0: its keyboard's, and one for each further gamepad or phone. */
const ownSeats = z.array(seat).check(z.maxLength(PLAYER_COUNT));
/** For each of a screen's own seats, which player it is in the game. */
export const placesSchema = z.array(z.nullable(seat)).check(z.length(PLAYER_COUNT));
/** What a screen's page brings for its first seat, as JSON. */
const data = z.optional(z.string().check(z.maxLength(MAX_SEAT_DATA_BYTES)));
/** The bytes are a packet that was too long. */
const packet = z.object({ type: z.literal("packet") });

export const fromClient = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    protocol: z.number(),
    cartridge: z.string(),
    /** A secret that the screen is known by when it comes back. */
    name: z.string().check(z.minLength(1), z.maxLength(MAX_CODE_LENGTH)),
    wanted: ownSeats,
    /** Where it sat, for an authority that has taken over since. */
    places: placesSchema,
    canHost: z.boolean(),
    data,
  }),
  z.object({ type: z.literal("data"), data }),
  z.object({ type: z.literal("want"), wanted: ownSeats }),
  z.object({ type: z.literal("repair") }),
  /** For good: its seats need not be kept. */
  z.object({ type: z.literal("leave") }),
  packet,
]);
export type ClientMessage = z.infer<typeof fromClient>;
export type Hello = Extract<ClientMessage, { type: "hello" }>;

export const fromAuthority = z.discriminatedUnion("type", [
  /** The bytes are the console's state after `tick`. */
  z.object({
    type: z.literal("state"),
    tick: count,
    seed: z.int(),
    startDate: z.object({ seconds: z.int(), zoneMinutes: z.int() }),
  }),
  z.object({
    type: z.literal("roster"),
    places: placesSchema,
    taken: z.array(z.boolean()).check(z.length(PLAYER_COUNT)),
    spectators: count,
    /** Its place in the line to take over from a page that hosts: 0 is next. */
    heir: z.optional(count),
  }),
  packet,
]);
export type AuthorityMessage = z.infer<typeof fromAuthority>;
export type Roster = Omit<Extract<AuthorityMessage, { type: "roster" }>, "type">;

/** All that a console needs in order to go on from a moment of a match. */
export type Moment = Omit<Extract<AuthorityMessage, { type: "state" }>, "type"> & { state: Uint8Array };

/** Without `state`, it is the game's very start. `saves` are by key, and are added to any that the state has. */
export type MatchStart = Omit<Moment, "state"> & { state?: Uint8Array; saves?: ReadonlyMap<string, string> };

export function writeMessage(message: ClientMessage | AuthorityMessage, bytes = NO_BYTES): Uint8Array {
  const text = encodeMessage(message);
  return joinBytes([new ByteWriter().number(text.length).finish(), text, bytes]);
}

/** It throws a `RangeError` if the message does not fit the schema. */
export function readMessage<T>(schema: z.ZodMiniType<T>, whole: Uint8Array): { message: T; bytes: Uint8Array } {
  const reader = new ByteReader(whole);
  const message = decodeMessage(schema, reader.run());
  if (message === undefined) throw new RangeError("That is no message of a match.");
  return { message, bytes: reader.rest() };
}

/** Every version's greeting has this, whatever else it has. */
export const anyGreeting = z.object({ protocol: z.number() });
