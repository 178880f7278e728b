// All that a host tells the console about its players. Events are plain JSON, so a recording is a list of them.

import * as z from "zod/mini";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_NAME, MAX_SEAT_DATA_BYTES } from "../../cartridge/limits.ts";

export const PLAYER_COUNT = 8;
/** Left, right and middle, or the first three fingers. */
export const POINTER_BUTTON_COUNT = 3;
/** In UTF-16 units, for one player and one tick. Only a paste comes near it. */
export const MAX_TYPED_LENGTH = 1000;

/** A virtual pad's buttons. The four face buttons are named by position, since their letters differ between makers. */
export const PAD_BUTTONS = [
  "up",
  "down",
  "left",
  "right",
  "south",
  "east",
  "west",
  "north",
  "l",
  "r",
  "start",
] as const;
export type PadButton = (typeof PAD_BUTTONS)[number];
export const DIRECTIONS: readonly PadButton[] = ["up", "down", "left", "right"];

/**
 * "touch" is this screen's on-screen controls, and "phone" a controller that has joined over the network. The keyboard
 * feeds pads too, but the console works that out from key events.
 */
export const PAD_SOURCES = ["gamepad", "touch", "phone"] as const;
export type PadSource = (typeof PAD_SOURCES)[number];

/**
 * The one declaration of the events, which also checks those that come from a file. It is built on request, so that a
 * page that reads none does not carry zod. Players count from 0 here, and from 1 in Lua.
 */
export function inputEventSchema() {
  const count = z.int().check(z.gte(0));
  const player = count.check(z.lt(PLAYER_COUNT));
  /** Whose screen the event comes from. A seat after the first that is named so has a keyboard and pointer of its own. */
  const screen = { player: z.optional(player) };
  const button = z.enum(PAD_BUTTONS);
  const source = z.enum(PAD_SOURCES);
  const position = { x: z.number(), y: z.number() };
  const down = z.boolean();
  const textByButton = z.partialRecord(button, z.string());
  const mapping = z.object({
    /** For each player at the keyboard, the physical key of a `Job`. JSON writes a player with no choices as null. */
    keyboard: z.array(
      z.pipe(
        z.nullable(z.record(z.string(), z.string())),
        z.transform((choices) => choices ?? {}),
      ),
    ),
    /** For an action named with `ctrl.bind`: a physical key in place of its keys, a button in place of its buttons. */
    actions: z.record(z.string(), z.object({ code: z.optional(z.string()), button: z.optional(button) })),
  });
  return z.discriminatedUnion(
    "type",
    [
      // `code` is the physical key (`KeyboardEvent.code`); `key` is its number in `keys` under the layout, or 0 for none.
      z.object({ type: z.literal("key"), ...screen, code: z.string(), key: count, down }),
      // In the game's pixels.
      z.object({ type: z.literal("pointer"), ...screen, ...position }),
      // Also moves the pointer.
      z.object({
        type: z.literal("button"),
        ...screen,
        button: count.check(z.lt(POINTER_BUTTON_COUNT)),
        down,
        ...position,
      }),
      // `held` marks a button that was down before the pad was seen: it is pressing, but was never pressed.
      z.object({ type: z.literal("pad"), player, source, button, down, held: z.optional(z.boolean()) }),
      // From -1 to 1 with Y up. The console applies the dead zone to a gamepad; touch and tilt come ready to use.
      z.object({ type: z.literal("stick"), player, source, ...position }),
      // A gamepad, unless `source` says otherwise, took or left a seat. Leaving releases all that it held. `labels` is what its buttons say.
      z.object({
        type: z.literal("seat"),
        player,
        source: z.optional(source),
        connected: z.boolean(),
        labels: z.optional(textByButton),
      }),
      // A player with a screen of their own took or left a seat. Leaving releases their keys and pointer.
      z.object({ type: z.literal("keyboard"), player, attached: z.boolean() }),
      // The game has gone online, or with no code, offline. In a room, no seat has a share of another's keyboard.
      z.object({ type: z.literal("room"), code: z.optional(z.string()) }),
      // What physical keys say under the player's layout, by code. It adds to what is known.
      z.object({ type: z.literal("labels"), ...screen, labels: z.record(z.string(), z.string()) }),
      z.object({ type: z.literal("mapping"), ...screen, mapping }),
      // What was typed, with "\b" for Backspace and "\n" for Enter. A page sends it only while the game reads text.
      z.object({ type: z.literal("text"), ...screen, text: z.string().check(z.maxLength(MAX_TYPED_LENGTH)) }),
      // One of the game's own items was chosen in the pause menu.
      z.object({ type: z.literal("menu"), ...screen, item: z.string() }),
      // The player's settings, as far as a game can read them. The volume is 0 while the sound is off.
      z.object({
        type: z.literal("settings"),
        ...screen,
        volume: z.number().check(z.gte(0), z.lte(1)),
        fullScreen: z.boolean(),
      }),
      // Opens a recording of version 1: see `Seats.oldRules`.
      z.object({ type: z.literal("oldRules") }),
      // From a page, for `page.receive`.
      z.object({
        type: z.literal("message"),
        ...screen,
        name: z.string().check(z.maxLength(MAX_MESSAGE_NAME)),
        json: z.string().check(z.maxLength(MAX_MESSAGE_BYTES)),
      }),
      // What a seat's page brought, for `page.seat`. With no `json`, it is gone.
      z.object({
        type: z.literal("seatData"),
        player,
        json: z.optional(z.string().check(z.maxLength(MAX_SEAT_DATA_BYTES))),
      }),
      // Lets go of all that a player holds. With no player, of all that is held at this screen, but not on phones.
      z.object({ type: z.literal("release"), player: z.optional(player), exceptPhone: z.optional(z.boolean()) }),
    ],
    "a kind of event that Mote records",
  );
}

export type InputEvent = z.infer<ReturnType<typeof inputEventSchema>>;

/** The choices that a player has made in the pause menu. What is left out keeps its default. */
export type Mapping = Extract<InputEvent, { type: "mapping" }>["mapping"];

/** A request for a gamepad's motors or the phone's, whichever the player last used. */
export interface Rumble {
  player: number;
  /** From 0 to 1. */
  strength: number;
  seconds: number;
}

/** A game's request to change the settings at a player's screen. */
export interface Adjustment {
  player: number;
  volume?: number;
  fullScreen?: boolean;
}

/** Where a game's requests to its players' devices go. */
export interface InputOutputs {
  rumble?(request: Rumble): void;
  adjust?(request: Adjustment): void;
}

/** What a game has set with `ctrl.options`. */
export interface ControlOptions {
  touchPad: boolean;
  pauseMenu: boolean;
}
