// Replays an online match as its authority played it. That never drew, so what `_draw(alpha)` writes in a room is taken
// back here too. It is apart from `Replay`, so that a plain headless run does not load what keeps states.
import type { Cartridge } from "../cartridge/cartridge.ts";
import { States } from "../console/states.ts";
import type { Recording } from "./recording.ts";
import { Replay, type ReplayHost, type ReplayOptions } from "./replay.ts";

export class MatchReplay extends Replay {
  constructor(cartridge: Cartridge, recording: Recording, host: ReplayHost, options?: ReplayOptions) {
    super(cartridge, recording, { ...host, keepsStates: true, inMatch: true }, options);
  }

  protected override draw(alpha: number): void {
    const { console } = this;
    const { pilot } = console;
    if (console.controls.seats.room === undefined) {
      super.draw(alpha);
      return;
    }
    console.pilot = console.direct;
    try {
      States.of(console).drawAndUndo(alpha);
    } finally {
      console.pilot = pilot;
    }
  }
}

/** One recording of a run that went online after `ticks`, and of the match that it became. */
export function joinRecordings(run: Recording, ticks: number, match: Recording): Recording {
  const later = (frame: number): number => ticks + frame;
  const drawn = run.draws.frames.findLastIndex((frame) => frame <= ticks) + 1;
  const matchFrames = Array.from({ length: match.ticks }, (_, at) => later(at + 1));
  const reloads = run.reloads.filter((tick) => tick <= ticks);
  // A match takes a save in its own way, so the versions before one cannot be played through.
  const isExact = match.reloads.length === 0 && reloads.length === run.reloads.length;
  return {
    ...run,
    ticks: later(match.ticks),
    changedSaves: [
      ...(run.changedSaves ?? []).filter(({ frame }) => frame <= ticks),
      ...Object.entries(match.saves).map(([key, text]) => ({ frame: later(1), key, text })),
    ],
    reloads: [...reloads, ...match.reloads.map(later)],
    earlier: isExact ? run.earlier : undefined,
    // They are of one screen's picture.
    checks: isExact ? [] : undefined,
    input: [
      ...run.input.filter(({ frame }) => frame <= ticks),
      ...match.input.map((event) => ({ ...event, frame: later(event.frame) })),
    ],
    draws: {
      frames: [...run.draws.frames.slice(0, drawn), ...matchFrames],
      alphas: [...run.draws.alphas.slice(0, drawn), ...matchFrames.map(() => 1)],
    },
  };
}
