// The authority's console, which plays the input that has been confirmed.
//
// What a tick confirms does not depend on the game, so the console may play a few ticks later. A server gains by that:
// among hundreds of rooms, a small game's tick is mostly spent fetching the game from memory, and ticks that are played
// together fetch it once. Their sparks and sounds are also gone again before the collector has to move them.
import type { Cartridge } from "../../../cartridge/cartridge.ts";
import { inMegabytes } from "../../../cartridge/limits.ts";
import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import type { Console } from "../../../console/console.ts";
import { StateError, type States } from "../../../console/states.ts";
import { MemoryStorage } from "../../../devices/saves/storage.ts";
import { Recorder } from "../../../timeline/recorder.ts";
import type { Recording } from "../../../timeline/recording.ts";
import { MAX_OWNER_MESSAGE_BYTES } from "../../protocol.ts";
import { createMatchConsole, type MatchHost } from "../match-console.ts";
import { decodeEvents } from "../wire/events.ts";
import { type MatchStart, writeMessage } from "../wire/messages.ts";
import { shortHash } from "../wire/packets.ts";

export interface SimulationOptions {
  cartridge: Cartridge;
  start: MatchStart;
  host: MatchHost;
  records?: boolean;
  /** Ticks wait until they would take about this long together. Without it, each is played at once. */
  batchMilliseconds?: number;
  /** The game has written a save. */
  saved?(key: string, text: string): void;
}

const LONGEST_BATCH = TICKS_PER_SECOND;

export class Simulation {
  readonly console: Console;
  private readonly states: States;
  private readonly recorder?: Recorder;
  /** The input of each tick that has yet to be played. */
  private readonly waiting: Uint8Array[] = [];
  private batchLength = 1;

  /** It throws a `StateError` if `start` has a state that cannot be loaded. */
  constructor(private readonly options: SimulationOptions) {
    const { cartridge, start, host } = options;
    const saves = new MemoryStorage();
    const storage = {
      read: (key: string) => saves.read(key),
      write(key: string, text: string): void {
        saves.write(key, text);
        options.saved?.(key, text);
      },
    };
    const recorder = options.records ? new Recorder(storage) : undefined;
    const made = createMatchConsole(cartridge, start, { ...host, recorder }, saves, recorder ?? storage);
    this.recorder = recorder;
    this.console = made.console;
    this.states = made.states;
    if (start.state) this.states.load(start.state);
    for (const [key, text] of start.saves ?? []) saves.write(key, text);
  }

  /** Takes the next tick's input. Gives false if the game cannot go on. */
  add(input: Uint8Array): boolean {
    if (this.waiting.push(input) >= this.batchLength) this.catchUp();
    return !this.console.halted;
  }

  /** Plays the ticks that wait. Gives false if the game cannot go on. */
  catchUp(): boolean {
    const { console: game, options } = this;
    const inputs = this.waiting.splice(0);
    const began = options.host.now();
    for (const input of inputs) {
      for (const event of decodeEvents(input)) game.send(event);
      game.tick();
    }
    if (options.batchMilliseconds && inputs.length > 0) {
      const tickMilliseconds = (options.host.now() - began) / inputs.length;
      this.batchLength = Math.min(Math.floor(options.batchMilliseconds / tickMilliseconds), LONGEST_BATCH);
    }
    return !game.halted;
  }

  /** Call it once caught up. It may throw a `StateError`. */
  hash(): number {
    return shortHash(this.states.hash());
  }

  /** Likewise. */
  stateMessage(tick: number): Uint8Array {
    const { seed, startDate } = this.console;
    const message = writeMessage({ type: "state", tick, seed, startDate }, this.states.toBytes());
    if (message.length <= MAX_OWNER_MESSAGE_BYTES) return message;
    throw new StateError(`the state, with its saves, is more than ${inMegabytes(MAX_OWNER_MESSAGE_BYTES)} compressed`);
  }

  recording(): Recording | undefined {
    if (this.recorder) this.catchUp();
    return this.recorder?.recording(this.console);
  }

  reload(cartridge: Cartridge): void {
    const { recorder } = this;
    this.catchUp();
    this.console.reload(cartridge);
    recorder?.played.reloads.push(recorder.played.ticks);
  }
}
