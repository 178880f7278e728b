import { statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { HEADLESS_TIMEOUT_SECONDS, PAGE_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { PLAYER_COUNT } from "../../engine/devices/input/events.ts";
import type { Recording } from "../../engine/timeline/recording.ts";
import type { HeadlessOptions } from "../headless/run.ts";
import type { RoomOptions } from "../headless/run-in-room.ts";
import { hostOption, httpsOption, portOption } from "../server/options.ts";
import {
  newCodeOption,
  rollbackOption,
  seedOption,
  timeoutOption,
  vmOption,
  wholeNumber,
} from "../terminal/options.ts";
import { UserError } from "../user-error.ts";

interface Options extends HeadlessOptions, RoomOptions {
  players?: number;
  headless?: boolean;
  port?: number;
  host?: boolean;
  https?: boolean;
  open: boolean;
}

const HEADLESS_ONLY = ["frames", "join", "screenshot", "wav", "time", "rollback", "saveState", "loadState"] as const;

const FAULTS = ["lag", "jitter", "loss"] as const;
const LONGEST_DELAY = 5000;

function percentage(text: string): number {
  const value = Number(text.replace(/%$/, ""));
  if (value >= 0 && value <= 100) return value;
  throw new InvalidArgumentError("It must be a number from 0 to 100.");
}

/** People start a game by naming its script or its manifest, too. */
function folderOf(path: string): string {
  const isGameFile = [".lua", ".json"].includes(extname(path)) && statSync(path, { throwIfNoEntry: false })?.isFile();
  return isGameFile ? dirname(path) : path;
}

async function runWithoutPage(directory: string, options: Options): Promise<void> {
  if (options.players !== undefined) throw new UserError("--players needs a page, so it cannot go with --headless.");
  if (options.join !== undefined) {
    const { runInRoom } = await import("../headless/run-in-room.ts");
    process.exitCode = await runInRoom(directory, options);
    return;
  }
  const { runHeadless } = await import("../headless/run.ts");
  process.exitCode = await runHeadless(directory, options);
}

async function inputForPage(options: Options): Promise<Recording> {
  const { chooseRecording } = await import("../headless/session.ts");
  const recording = await chooseRecording(options, console.error);
  // A list of events has no length of its own.
  return { ...recording, ticks: recording.ticks || (recording.input.at(-1)?.frame ?? 0) };
}

async function runInPage(directory: string, options: Options): Promise<void> {
  const misplaced = HEADLESS_ONLY.find((name) => options[name] !== undefined);
  if (misplaced) throw new UserError(`--${misplaced.replace("State", "-state")} needs --headless.`);
  const { port, host: lan, https, open, players, vm: tier, seed, timeout: timeoutSeconds } = options;
  const input = options.input === undefined ? undefined : await inputForPage(options);
  const { DevServer } = await import("../dev/server.ts");
  await new DevServer(directory, { tier, seed, timeoutSeconds }, input).start({ port, lan, https, open, players });
}

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .addOption(portOption())
    .addOption(hostOption())
    .addOption(httpsOption())
    .option("--no-open", "do not open the browser")
    .addOption(vmOption("compiled"))
    .addOption(seedOption("new in a page, 0 headless"))
    .addOption(timeoutOption(`${PAGE_TIMEOUT_SECONDS} in a page, ${HEADLESS_TIMEOUT_SECONDS} headless`))
    .option("--input <file>", "play a recording, or a list of input events")
    .addOption(newCodeOption())
    .option("--players <n>", "try online play: show this many screens of one match", wholeNumber(1, PLAYER_COUNT))
    .optionsGroup("Without a browser:")
    .option("--headless", "run in the terminal, with the game's log on standard output")
    .option("--frames <n>", "how many ticks to run", wholeNumber(0))
    .option("--screenshot <file.png>", "save the last frame")
    .option("--wav <file.wav>", "save the sound")
    .option("--time", "print the median time of a tick")
    .addOption(rollbackOption())
    .option("--save-state <file>", "save the whole console after the last tick")
    .option("--load-state <file>", "start from a saved state, and run --frames more ticks")
    .option("--join <link>", "take a seat in a room, and play in real time")
    .option("--lag <ms>", "with --join, add this round trip", wholeNumber(0, LONGEST_DELAY))
    .option("--jitter <ms>", "with --join, make each packet early or late by up to this", wholeNumber(0, LONGEST_DELAY))
    .option("--loss <percent>", "with --join, lose this many packets each way", percentage)
    // Tiny's, for a debug port that Mote does not have.
    .addOption(new Option("--debug <port>").hideHelp())
    .addOption(new Option("--no-debug").hideHelp())
    .action((path: string, options: Options) => {
      const fault = FAULTS.find((name) => options[name] !== undefined);
      if (fault && options.join === undefined) throw new UserError(`--${fault} needs --join.`);
      const run = options.headless ? runWithoutPage : runInPage;
      return run(folderOf(path), options);
    });
}
