// `mote-engine`: the package's API for Node. Its types stand alone, since none of the engine's are published.

import { takePicture, toRgba } from "../engine/capture/picture.ts";
import { encodePng } from "../engine/capture/png.ts";
import type { States } from "../engine/console/states.ts";
import type { InputEvent } from "../engine/devices/input/events.ts";
import { KEYS, keyEvent } from "../engine/devices/input/keys.ts";
import { messageOf, readMessage } from "../engine/devices/page/values.ts";
import { errorText } from "../engine/lua/error-text.ts";
import { headlessHost } from "./headless/host.ts";
import { openSession } from "./headless/session.ts";
import { statesOf } from "./headless/states.ts";

export interface HeadlessOptions {
  /** The seed of the game's random numbers: the recording's, or else 0. */
  seed?: number;
  /** How Lua runs: as in the recording, or else compiled. */
  vm?: "compiled" | "fengari";
  /** Plays all of a recording with the game as it is now, as for `--new-code`. */
  newCode?: boolean;
  /** The path of a recording, or of a list of input events, as for `--input`. */
  input?: string;
  /** How many seconds one call into Lua may take. */
  timeout?: number;
}

export interface Screen {
  width: number;
  height: number;
  /** One palette index a pixel, row by row. */
  pixels: Uint8Array;
  /** Four bytes a pixel, in the colours that a player would see. */
  rgba: Uint8Array;
}

export interface HeadlessGame {
  /** Every line of `console.log` so far. */
  readonly log: string[];
  readonly warnings: string[];
  /** All that `page.send` has sent so far. */
  readonly messages: { name: string; value: unknown }[];
  /** Runs ticks, of 1/60 s each. An uncaught Lua error is thrown, as `file:line: message` and a traceback. */
  step(ticks?: number): void;
  /** Holds a key down, by its name in `keys`, such as "left". The next tick sees it. */
  press(key: string): void;
  release(key: string): void;
  /** Types text for `ctrl.typed`, with "\b" for Backspace and "\n" for Enter. The next tick sees it. */
  type(text: string): void;
  /** Sends a message as the page would, for `page.receive`. The next tick sees it. */
  send(name: string, value?: unknown): void;
  screen(): Screen;
  png(): Uint8Array;
  /** The whole game as it is now, saves included, as for `--save-state`. It needs the compiled tier. */
  save(): Uint8Array;
  /** Goes to a state that this game, or another load of it, has saved. `log`, `warnings` and `messages` stay. */
  restore(state: Uint8Array): void;
}

/** Packs the game in a folder and readies it to run with no screen. Its saves live in memory. */
export async function loadGame(directory: string, options: HeadlessOptions = {}): Promise<HeadlessGame> {
  const [log, warnings]: string[][] = [[], []];
  const messages: HeadlessGame["messages"] = [];
  const host = headlessHost({ log: (line) => log.push(line), error: () => {} }, options.timeout);
  const { replay } = await openSession(directory, options, {
    ...host,
    keepsStates: true,
    warn: (line) => warnings.push(line),
    message: (message) => messages.push(readMessage(message)),
  });
  const game = replay.console;
  /** Input for the next tick. It is not in a state's bytes, so it is kept beside them. */
  let pending: InputEvent[] = [];
  const pendingAt = new WeakMap<Uint8Array, InputEvent[]>();
  let states: States | undefined;
  const kept = (): States => {
    states ??= statesOf(replay);
    return states;
  };
  const send = (key: string, down: boolean): void => {
    if (!Object.hasOwn(KEYS, key))
      throw new Error(`There is no key "${key}". The keys are: ${Object.keys(KEYS).join(", ")}.`);
    pending.push(keyEvent(KEYS[key], down));
  };
  return {
    log,
    warnings,
    messages,
    step: (ticks = 1) => {
      if (ticks > 0) for (const event of pending.splice(0)) game.send(event);
      for (let done = 0; done < ticks && !game.error; done++) replay.step();
      if (game.error) throw new Error(errorText(game.error));
    },
    press: (key) => send(key, true),
    release: (key) => send(key, false),
    type: (text) => void pending.push({ type: "text", text }),
    send: (name, value) => void pending.push({ type: "message", ...messageOf(name, value) }),
    screen: () => {
      const picture = takePicture(game.graphics);
      return { width: picture.width, height: picture.height, pixels: picture.pixels, rgba: toRgba(picture) };
    },
    png: () => encodePng(takePicture(game.graphics)),
    save: () => {
      const state = kept().toBytes();
      pendingAt.set(state, [...pending]);
      return state;
    },
    restore: (state) => {
      kept().load(state);
      replay.followConsole();
      pending = [...(pendingAt.get(state) ?? [])];
    },
  };
}
