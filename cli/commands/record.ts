import { extname, join } from "node:path";
import type { Command } from "commander";
import { GifWriter } from "../../engine/capture/gif.ts";
import { takePicture } from "../../engine/capture/picture.ts";
import { encodePng } from "../../engine/capture/png.ts";
import { TICKS_PER_SECOND } from "../../engine/cartridge/tick-rate.ts";
import type { Replay } from "../../engine/timeline/replay.ts";
import { DEFAULT_FILM, Output } from "../files/output.ts";
import { headlessHost } from "../headless/host.ts";
import { openSession, type SessionOptions } from "../headless/session.ts";
import {
  newCodeOption,
  positiveNumber,
  seedOption,
  timeoutOption,
  vmOption,
  wholeNumber,
} from "../terminal/options.ts";
import { Progress } from "../terminal/progress.ts";
import { UserError } from "../user-error.ts";

const DEFAULT_SECONDS = 5;
/** A boot script that has not left after a minute is waiting for something that will not come. */
const LONGEST_BOOT_TICKS = 60 * TICKS_PER_SECOND;

interface RecordOptions extends SessionOptions {
  duration?: number;
  frames?: number;
  output?: string;
  includeBoot?: boolean;
  timeout?: number;
}

function skipBoot(replay: Replay): void {
  while (replay.console.booting && !replay.console.error) {
    if (replay.frame >= LONGEST_BOOT_TICKS) {
      throw new UserError(`${replay.console.script} never called tiny.exit; to record it, add --include-boot.`);
    }
    replay.step();
  }
}

function ticksToRecord({ recording, frame }: Replay, { frames, duration }: RecordOptions): number {
  if (frames !== undefined) return frames;
  const playsRecording = duration === undefined && recording.ticks > 0;
  const ticks = playsRecording ? recording.ticks - frame : Math.round((duration ?? DEFAULT_SECONDS) * TICKS_PER_SECOND);
  return Math.max(1, ticks);
}

async function record(directory: string, options: RecordOptions): Promise<void> {
  const { output: path = join(directory, DEFAULT_FILM) } = options;
  const isStill = extname(path).toLowerCase() === ".png";
  const output = new Output(path, isStill ? "png" : "gif");
  const { replay } = await openSession(directory, options, headlessHost(console, options.timeout), [output]);
  const game = replay.console;
  if (!options.includeBoot) skipBoot(replay);
  const ticks = ticksToRecord(replay, options);
  const gif = isStill ? undefined : new GifWriter();
  const progress = new Progress("Recording", ticks);
  for (let tick = 0; tick < ticks && !game.error; tick++) {
    replay.step();
    gif?.add(takePicture(game.graphics));
    progress.update(tick);
  }
  progress.clear();
  if (game.error) throw new UserError(`The game failed at tick ${replay.frame}, so ${path} was not written.`);
  output.write(gif?.finish() ?? encodePng(takePicture(game.graphics)));
  console.log(`Wrote ${path}`);
}

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .option(
      "-d, --duration <seconds>",
      `how long to record (default: all of a recording, or else ${DEFAULT_SECONDS})`,
      positiveNumber,
    )
    .option("-f, --frames <n>", "how many ticks to record, in place of --duration", wholeNumber(1))
    .option(
      "-o, --output <file>",
      "a .png gets the last frame, any other name a GIF (default: recording.gif in the game's folder)",
    )
    .option("--input <file>", "play a recording, or a list of input events")
    .addOption(newCodeOption())
    .option("--include-boot", "record the boot script too")
    .addOption(seedOption("the recording's, or else 0"))
    .addOption(vmOption("the recording's, or else compiled"))
    .addOption(timeoutOption())
    .option("--headless", "accepted for Tiny's sake: recording never opens a window")
    .action(record);
}
