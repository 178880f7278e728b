// All that a predicting console does to the world, made to happen once however often its tick is played. Sound and rumble
// cannot wait, so they follow the guess. Logs, errors and messages cannot be taken back, so they wait for confirmation.
import type { Rumble } from "../../../devices/input/events.ts";
import type { MatchHost } from "../match-console.ts";
import { MatchSounds } from "./sounds.ts";

export class Outputs {
  private readonly sounds?: MatchSounds;
  /** The tick that is being played. Outside a tick, as in `_draw(alpha)`, nothing waits. */
  private tick?: number;
  private waiting: { tick: number; happen(): void }[] = [];
  private rumbles: { tick: number; pulse: Rumble }[] = [];
  /** Pulses that were felt in ticks that are being played again. */
  private felt: Rumble[] = [];
  /** A new host may be a few ticks behind the old one, and those must not be logged twice. */
  private lastConfirmed = 0;

  /** `ownSeat` gives the screen's own number for a player who is at it. */
  constructor(
    private readonly outer: MatchHost,
    private readonly ownSeat: (player: number) => number | undefined,
  ) {
    this.sounds = outer.sound && new MatchSounds(outer.sound);
  }

  get host(): MatchHost {
    const { outer } = this;
    return {
      ...outer,
      sound: this.sounds,
      log: (line) => this.onceConfirmed(() => outer.log(line)),
      warn: (line) => this.onceConfirmed(() => outer.warn(line)),
      error: (report) => this.onceConfirmed(() => outer.error(report)),
      rumble: (pulse) => this.rumble(pulse),
      adjust: (request) => {
        if (this.ownSeat(request.player) !== undefined) this.onceConfirmed(() => outer.adjust?.(request));
      },
      message: (message) => {
        const isForHere = message.player === undefined || this.ownSeat(message.player) !== undefined;
        if (isForHere) this.onceConfirmed(() => outer.message?.(message));
      },
    };
  }

  /** The next state is of a match that this screen has not played in, whose ticks count afresh. */
  beginMatch(): void {
    this.lastConfirmed = 0;
    this.sounds?.silence();
  }

  during(tick: number, play: () => void): void {
    this.tick = tick;
    if (this.sounds) this.sounds.tick = tick;
    play();
    this.tick = undefined;
  }

  confirm(tick: number): void {
    const isNew = tick > this.lastConfirmed;
    this.lastConfirmed = Math.max(tick, this.lastConfirmed);
    while (this.rumbles[0]?.tick <= tick) this.rumbles.shift();
    while (this.waiting[0]?.tick <= tick) {
      const { happen } = this.waiting.shift() as (typeof this.waiting)[number];
      if (isNew) happen();
    }
  }

  /** All ticks after `confirmed` are about to be played again. Without it, the console has been given another state. */
  beginReplay(confirmed?: number): void {
    this.felt = this.rumbles.splice(0).map(({ pulse }) => pulse);
    this.waiting = [];
    if (confirmed === undefined) this.sounds?.beginAfresh();
    else this.sounds?.beginReplay(confirmed);
  }

  endReplay(tick: number): void {
    this.felt = [];
    if (this.sounds) this.sounds.tick = tick;
    this.sounds?.endReplay();
  }

  private onceConfirmed(happen: () => void): void {
    if (this.tick === undefined) happen();
    else this.waiting.push({ tick: this.tick, happen });
  }

  private rumble(pulse: Rumble): void {
    const player = this.ownSeat(pulse.player);
    if (player === undefined) return;
    const earlier = this.felt.findIndex((each) => each.player === pulse.player && each.seconds === pulse.seconds);
    if (this.tick !== undefined) this.rumbles.push({ tick: this.tick, pulse });
    if (earlier >= 0) this.felt.splice(earlier, 1);
    else this.outer.rumble?.({ ...pulse, player });
  }
}
