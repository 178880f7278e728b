import { takePicture } from "../../engine/capture/picture.ts";
import type { OfflineAudio } from "../../engine/devices/sound/offline.ts";
import { Output } from "../files/output.ts";
import { UserError } from "../user-error.ts";
import { headlessHost, type Terminal } from "./host.ts";
import { openSession, type SessionOptions } from "./session.ts";
import type { KeptRun, StateOptions } from "./states.ts";

/** The flags of `mote run --headless`. */
export interface HeadlessOptions extends SessionOptions, StateOptions {
  /** It may be left out with a recording, which then plays to its end. */
  frames?: number;
  screenshot?: string;
  wav?: string;
  time?: boolean;
  /** Seconds. */
  timeout?: number;
}

/** The synth is loaded only for a run that is heard, which keeps start-up short. */
async function offlineAudio(): Promise<OfflineAudio> {
  const { OfflineAudio } = await import("../../engine/devices/sound/offline.ts");
  return new OfflineAudio();
}

/** So is all that keeps states. */
async function keptRun(options: StateOptions): Promise<KeptRun | undefined> {
  if (!options.rollback && options.saveState === undefined && options.loadState === undefined) return undefined;
  const { KeptRun } = await import("./states.ts");
  return new KeptRun(options);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Plays a game with no screen, and gives the exit status: 1 if it met an uncaught error. */
export async function runHeadless(
  directory: string,
  options: HeadlessOptions,
  terminal: Terminal = console,
): Promise<number> {
  const screenshot = options.screenshot === undefined ? undefined : new Output(options.screenshot, "png");
  const wav = options.wav === undefined ? undefined : new Output(options.wav, "wav");
  const audio = options.wav === undefined ? undefined : await offlineAudio();
  const kept = await keptRun(options);
  const host = { ...headlessHost(terminal, options.timeout), sound: audio };
  const { replay, packed, review } = await openSession(directory, options, kept?.wrap(host) ?? host, [
    screenshot,
    wav,
    kept?.output,
  ]);
  if (options.frames === undefined && replay.recording.ticks === 0) {
    throw new UserError("--headless needs --frames N, or a recording as --input.");
  }
  if (audio && packed.attachments.size > 0) {
    const { fillSamples } = await import("../pack/sound/audio/samples.ts");
    await fillSamples(audio.fileSamples, packed.cartridge.sound, packed.attachments);
  }
  kept?.begin(replay);
  const first = replay.frame;
  const frames = options.frames === undefined ? replay.recording.ticks : first + options.frames;
  const times: number[] = [];
  while (replay.frame < frames) {
    const began = performance.now();
    if (kept) kept.step(replay);
    else replay.step();
    if (replay.console.error) return 1;
    if (options.time && replay.frame > (first + frames) / 2) times.push(performance.now() - began);
  }
  kept?.end(replay);
  await review();
  if (screenshot) {
    const { encodePng } = await import("../../engine/capture/png.ts");
    screenshot.write(encodePng(takePicture(replay.console.graphics)));
  }
  if (audio) wav?.write(audio.wav());
  if (times.length > 0) terminal.error(`${median(times).toFixed(3)} ms a tick`);
  return 0;
}
