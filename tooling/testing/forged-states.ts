// Changes saved states as a stranger in a room could: with a header and a checksum that are right.
import { inflateSync } from "fflate";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { HEADER_BYTES, packState, readHeader } from "../../engine/console/state-file.ts";
import { StateError, States } from "../../engine/console/states.ts";
import { OfflineAudio } from "../../engine/devices/sound/offline.ts";
import { TokenReader, tokensToBytes } from "../../engine/lua/snapshot/bytes.ts";
import { TAGS, type Token } from "../../engine/lua/snapshot/tokens.ts";
import { Xorwow } from "../../engine/math/xorwow.ts";
import { TestGame } from "./game.ts";

const NUMBERS = [0, 1, 2, -1, -0, 0.5, 255, 256, 2 ** 16, 2 ** 31, 2 ** 53, 1e300, Number.NaN, 1 / 0, -1 / 0];
const ODD: Token[] = [...NUMBERS, ...TAGS, undefined, true, false, "", "__proto__", "constructor", new Uint8Array(3)];
const TICKS_AFTER = 6;

export function tokensOf(file: Uint8Array): Token[] {
  const reader = new TokenReader(inflateSync(file.subarray(HEADER_BYTES)));
  const tokens: Token[] = [];
  while (!reader.finished) tokens.push(reader.next());
  return tokens;
}

/** A file from the same game and build as `model`. */
export function forge(model: Uint8Array, state: Uint8Array): Uint8Array {
  return packState(state, readHeader(model));
}

/** Most changes keep a token's type, and so get past the first checks. */
export function mutated(original: readonly Token[], random: Xorwow): Uint8Array {
  const tokens = [...original];
  const any = <T>(things: readonly T[]): T => things[random.below(things.length)];
  const place = (type?: string): number => {
    for (;;) {
      const at = random.below(tokens.length);
      if (!type || typeof tokens[at] === type) return at;
    }
  };
  const change = (type: string | undefined, to: (token: never) => Token): void => {
    const at = place(type);
    tokens[at] = to(tokens[at] as never);
  };
  const changes = [
    () => change("number", () => any(NUMBERS)),
    () => change("number", () => any(NUMBERS)),
    () => change("number", (number: number) => number + random.below(9) - 4),
    () => change("number", () => tokens[place("number")]),
    () => change("string", () => tokens[place("string")]),
    () => change("string", (text: string) => text.replace(/[\d.]+/g, (digits) => any([digits, digits, "1e9", "-1"]))),
    () => change("boolean", (flag: boolean) => !flag),
    () => change("object", (bytes: Uint8Array) => bytes.map((byte) => (random.below(4) ? byte : random.below(256)))),
    () => change(undefined, () => any(ODD)),
    () => tokens.splice(place(), 1 + random.below(4)),
    () => tokens.splice(place(), 0, ...tokens.slice(place()).slice(0, 1 + random.below(12))),
  ];
  for (let count = 1 + random.below(3); count > 0; count--) any(changes)();
  const bytes = tokensToBytes(tokens);
  if (random.below(12) === 0) bytes[random.below(bytes.length)] = random.below(256);
  return random.below(40) === 0 ? bytes.subarray(0, random.below(bytes.length)) : bytes;
}

export interface Fuzzed {
  /** What is worse than a refusal, or than an error in the game. */
  problems: string[];
  refusals: Set<string>;
  loaded: number;
}

/** Loads changed copies of a state, and plays on from those that are accepted. */
export function fuzzState(cartridge: Cartridge, file: Uint8Array, firstSeed: number, count: number): Fuzzed {
  const audio = new OfflineAudio();
  const game = new TestGame(cartridge, { keepsStates: true, inMatch: true, timeoutSeconds: 2, sound: audio });
  const states = new States(game.console);
  states.load(file);
  const [start, hash, tokens] = [states.save(), states.hash(), tokensOf(file)];
  const result: Fuzzed = { problems: [], refusals: new Set(), loaded: 0 };
  const attempt = (seed: number): void => {
    try {
      states.load(forge(file, mutated(tokens, new Xorwow(seed))));
    } catch (thrown) {
      if (!(thrown instanceof StateError)) throw thrown;
      result.refusals.add(thrown.message);
      if (states.hash() !== hash) throw new Error("a refusal changed the console");
      return;
    }
    result.loaded++;
    states.toBytes();
    game.console.resumeOutput();
    for (let tick = 0; tick < TICKS_AFTER; tick++) game.console.tick();
    states.drawAndUndo(0.5);
    states.hash();
    const internal = game.errors.splice(0).find(({ message }) => message.includes("internal error"));
    if (internal) throw new Error(`${internal.message} ${internal.traceback.slice(0, 3)}`);
  };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    try {
      attempt(seed);
    } catch (thrown) {
      result.problems.push(`seed ${seed}: ${(thrown as Error).stack?.split("\n").slice(0, 4).join("")}`);
    }
    states.restore(start);
  }
  return result;
}
