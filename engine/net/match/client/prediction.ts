// A console that runs ahead of what is confirmed. It guesses that the other seats keep doing what they did, keeps a
// snapshot after each guessed tick, and goes back when the authority's input for one turns out to be different.
//
// While others keep moving their sticks, nearly every guess is wrong, and those snapshots would be half the cost of a
// correction. So then none is kept, and a guess that is right after all is played again like a wrong one.

import type { Cartridge } from "../../../cartridge/cartridge.ts";
import type { Console } from "../../../console/console.ts";
import type { Snapshot, States } from "../../../console/states.ts";
import { createMatchConsole } from "../match-console.ts";
import { type QueuedSample, takeDue } from "../samples.ts";
import { joinBytes, sameBytes } from "../wire/bytes.ts";
import { decodeEvents } from "../wire/events.ts";
import type { MatchStart } from "../wire/messages.ts";
import { type ConfirmedTick, shortHash } from "../wire/packets.ts";
import type { Outputs } from "./outputs.ts";

/** Two wrong guesses within this many ticks make more likely. */
const CALM_TICKS = 8;

interface Guess {
  input: Uint8Array;
  after?: Snapshot;
}

export class Prediction {
  readonly console: Console;
  readonly states: States;
  /** The last tick that the authority has confirmed, and that has been played so here. */
  confirmed = 0;
  /** Whether a confirmed state has had another hash than the authority's, since the last `load`. */
  differs = false;
  /** While it runs, the console is as it was after that confirmed tick. */
  onConfirmed?: (tick: number) => void;
  private base?: Snapshot;
  private readonly guesses: Guess[] = [];
  /** The screen's own samples that no guess has played yet. */
  private unplayed: QueuedSample[] = [];
  private lastWrongAt = Number.NEGATIVE_INFINITY;
  private expectsError = false;

  constructor(
    cartridge: Cartridge,
    start: Pick<MatchStart, "seed" | "startDate">,
    private readonly outputs: Outputs,
  ) {
    ({ console: this.console, states: this.states } = createMatchConsole(cartridge, start, outputs.host));
  }

  /** The tick that the console shows. */
  get tick(): number {
    return this.confirmed + this.guesses.length;
  }

  isOf(cartridge: Cartridge, { seed, startDate }: Pick<MatchStart, "seed" | "startDate">): boolean {
    const game = this.console;
    return game.cartridge === cartridge && game.seed === seed && game.startDate.seconds === startDate.seconds;
  }

  /** Takes the authority's state after `tick`. It throws a `StateError` if that cannot be loaded. */
  load(tick: number, state: Uint8Array, own: readonly QueuedSample[]): void {
    this.states.load(state);
    this.dropGuesses();
    this.confirmed = tick;
    this.differs = false;
    this.rebase(this.states.save());
    this.unplayed = [...own];
    this.outputs.beginReplay();
    this.outputs.endReplay(tick);
  }

  /** Plays one more tick, with the screen's new sample if it has one. */
  guess(sample?: QueuedSample): void {
    if (sample) this.unplayed.push(sample);
    const input = joinBytes(takeDue(this.unplayed, this.tick + 1).map((each) => each.input));
    this.play(this.tick + 1, input);
    this.guesses.push({ input, after: this.expectsError ? undefined : this.states.save() });
  }

  /**
   * Takes the next confirmed ticks. `own` is the screen's samples that they leave unused: only those are played again.
   * It gives how many guessed ticks were wrong.
   */
  confirm(ticks: readonly ConfirmedTick[], own: readonly QueuedSample[]): number {
    const { guesses } = this;
    const firstWrong = ticks.findIndex(({ input }, at) => guesses[at] && !sameBytes(guesses[at].input, input));
    const wrong = firstWrong < 0 ? 0 : guesses.length - firstWrong;
    this.noteOutcome(this.confirmed + ticks.length, wrong > 0);
    let next = 0;
    for (; next < ticks.length && next !== firstWrong && guesses[0]?.after; next++) {
      const { hash } = ticks[next];
      this.rebase(guesses.shift()?.after as Snapshot);
      this.outputs.confirm(++this.confirmed);
      if (hash !== undefined || this.onConfirmed) this.atConfirmed(() => this.inspect(hash));
    }
    if (next < ticks.length) this.replay(ticks.slice(next), own);
    return wrong;
  }

  /** Runs `look` on the console as it was after the last confirmed tick. */
  atConfirmed<T>(look: () => T): T {
    const { states } = this;
    if (this.guesses.length === 0) return look();
    const present = states.save();
    states.restore(this.base as Snapshot);
    try {
      return look();
    } finally {
      states.restore(present);
      states.release(present);
    }
  }

  private noteOutcome(tick: number, wasWrong: boolean): void {
    const calmTicks = tick - this.lastWrongAt;
    if (wasWrong) this.lastWrongAt = tick;
    if (calmTicks > CALM_TICKS) this.expectsError = false;
    else this.expectsError ||= wasWrong;
  }

  /** Goes back to the last confirmed tick, plays these, and guesses its way to the present again. */
  private replay(ticks: readonly ConfirmedTick[], own: readonly QueuedSample[]): void {
    const { states, outputs, tick: present } = this;
    const goesBack = this.guesses.length > 0;
    const corrections = goesBack ? this.console.beginCorrection() : [];
    if (goesBack) states.restore(this.base as Snapshot);
    for (const correction of corrections) correction.restored?.();
    this.dropGuesses();
    outputs.beginReplay(this.confirmed);
    for (const { input, hash } of ticks) {
      this.play(this.confirmed + 1, input);
      outputs.confirm(++this.confirmed);
      this.inspect(hash);
    }
    this.rebase(states.save());
    this.unplayed = [...own];
    while (this.tick < present) this.guess();
    outputs.endReplay(this.tick);
    for (const correction of corrections) correction.replayed();
  }

  private play(tick: number, input: Uint8Array): void {
    for (const event of decodeEvents(input)) this.console.send(event);
    this.outputs.during(tick, () => this.console.tick());
  }

  private inspect(hash: number | undefined): void {
    this.differs ||= hash !== undefined && hash !== shortHash(this.states.hash());
    this.onConfirmed?.(this.confirmed);
  }

  private rebase(snapshot: Snapshot): void {
    if (this.base) this.states.release(this.base);
    this.base = snapshot;
  }

  private dropGuesses(): void {
    for (const { after } of this.guesses.splice(0).reverse()) if (after) this.states.release(after);
  }
}
