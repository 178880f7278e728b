import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { exportGame } from "../export/write.ts";
import { DEFAULT_ARCHIVE } from "../files/output.ts";
import { UserError } from "../user-error.ts";

interface Options {
  archive: string;
  html?: string;
  platform: "web" | "desktop" | "all";
}

const NO_DESKTOP = "Mote makes no desktop installers: on an https site, the web export installs as an app.";
const TINY_DESKTOP_FLAGS = [
  "-o, --output <folder>",
  "--desktop-platform <name>",
  "-n, --name <name>",
  "-v, --version <version>",
  "--debug",
  "--include-jdk",
  "--exclude-jdk",
];

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .option("--archive <file>", "the zip to write, relative to the game's folder", DEFAULT_ARCHIVE)
    .addOption(new Option("--html <file>", "write one HTML file instead of a zip").conflicts("archive"))
    .addOption(new Option("-p, --platform <name>").choices(["web", "desktop", "all"]).default("web").hideHelp())
    .action(async (directory: string, { archive, html, platform }: Options) => {
      if (platform === "desktop") throw new UserError(NO_DESKTOP);
      if (platform === "all") console.error(NO_DESKTOP);
      else warnOfDesktopFlags(command);
      if (html === undefined) await exportGame(directory, "zip", resolve(directory, archive));
      else await exportGame(directory, "html", resolve(html));
    });
  for (const flags of TINY_DESKTOP_FLAGS) command.addOption(new Option(flags).hideHelp());
}

/** Tiny passes over these in a web export too, but someone who types `-o` should hear that it did nothing. */
function warnOfDesktopFlags(command: Command): void {
  for (const { flags, long } of command.options.filter((option) => command.getOptionValue(option.attributeName()))) {
    if (TINY_DESKTOP_FLAGS.includes(flags)) console.error(`${long} is for Tiny's desktop export, and has no effect.`);
  }
}
