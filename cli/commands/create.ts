import { basename, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_IMAGE_SIDE, MAX_SCREEN_SIDE } from "../../engine/cartridge/limits.ts";
import { checkVacant, createGame, type GameChoices, STARTER, templateNames } from "../authoring/new-game.ts";
import { PALETTE_NAMES } from "../pack/image/palettes.ts";
import { size, wholeNumber } from "../terminal/options.ts";

const PALETTE_LIST = PALETTE_NAMES.map((name, at) => `${at + 1} ${name}`).join(", ");

export default function (command: Command): void {
  command
    .argument("[dir]", "the new game's folder", ".")
    .option("-y, --yes", "ask nothing, and take the defaults")
    .addOption(new Option("--template <name>", "the example to start from").choices(templateNames()))
    .option("--game-name <name>", "the title (default: the folder's name)")
    .option("--game-resolution <WxH>", "the screen in pixels (default: 256x256)", size(MAX_SCREEN_SIDE))
    .option("--game-script <file>", "the first script (default: game.lua)", fileEnding(".lua"))
    .option("--sprite-size <WxH>", "a sprite in pixels (default: 16x16)", size(MAX_IMAGE_SIDE))
    .option("--zoom <n>", "the display scale (default: 2)", wholeNumber(1))
    .option("--hide-mouse-cursor <yes|no>", "hide the system's pointer over the game (default: no)", yesOrNo)
    .option("--boot-script <file>", "also write a script that runs before the first", fileEnding(".lua"))
    .option("--spritesheets <a.png,b.png>", "sprite sheets; those that do not exist are made empty", sheetList)
    .option("--palette <n>", `by number or name (default: pico8): ${PALETTE_LIST}`, palette)
    .action(create);
}

async function create(directory: string, { yes, ...given }: Partial<GameChoices> & { yes?: true }): Promise<void> {
  checkVacant(directory);
  const folderName = basename(resolve(directory));
  let choices: GameChoices = { template: STARTER, gameName: folderName, ...given };
  if (!yes && process.stdin.isTTY && process.stdout.isTTY) {
    const { askForChoices } = await import("../authoring/questions.ts");
    choices = await askForChoices(given, folderName);
  }
  const { editorStubs } = await import("../reference/stubs.ts");
  createGame(directory, choices, editorStubs());
  const typed = /^[\w./-]+$/.test(directory) ? directory : `"${directory}"`;
  console.log(`Created ${choices.gameName}. Play it, and see each save at once, with:\n  mote run ${typed}`);
}

function fileEnding(extension: string): (text: string) => string {
  return (text) => {
    if (text.toLowerCase().endsWith(extension)) return text;
    throw new InvalidArgumentError(`It must end in ${extension}.`);
  };
}

function sheetList(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  return names.filter(Boolean).map(fileEnding(".png"));
}

function yesOrNo(text: string): boolean {
  if (/^(yes|no)$/i.test(text)) return text.toLowerCase() === "yes";
  throw new InvalidArgumentError("It must be yes or no.");
}

function palette(text: string): string {
  const name = PALETTE_NAMES.includes(text) ? text : PALETTE_NAMES[Number(text) - 1];
  if (name) return name;
  throw new InvalidArgumentError(`It must be one of: ${PALETTE_LIST}.`);
}
