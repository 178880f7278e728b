import { isCancel, select, text } from "@clack/prompts";
import type { Size } from "../../engine/cartridge/image.ts";
import { MAX_IMAGE_SIDE, MAX_SCREEN_SIDE } from "../../engine/cartridge/limits.ts";
import { DEFAULT_PALETTE, namedPalette, PALETTE_NAMES } from "../pack/image/palettes.ts";
import { DEFAULTS } from "../pack/manifest.ts";
import { size } from "../terminal/options.ts";
import { UserError } from "../user-error.ts";
import { type GameChoices, STARTER, templateNames } from "./new-game.ts";

/** Asks for what the flags left open. An example other than the starter keeps its own sizes and colours. */
export async function askForChoices(given: Partial<GameChoices>, folderName: string): Promise<GameChoices> {
  const gameName =
    given.gameName ??
    (await answer(text({ message: "What is the game called?", placeholder: folderName, defaultValue: folderName })));
  const templates = templateNames().map((value) => ({ value }));
  const template =
    given.template ?? (await answer(select({ message: "Start from", options: templates, initialValue: STARTER })));
  if (template !== STARTER) return { ...given, gameName, template };
  const gameResolution = given.gameResolution ?? (await askSize("Screen size", DEFAULTS.resolution, MAX_SCREEN_SIDE));
  const spriteSize = given.spriteSize ?? (await askSize("Sprite size", DEFAULTS.sprites, MAX_IMAGE_SIDE));
  const palettes = PALETTE_NAMES.map((value) => ({ value, hint: `${namedPalette(value).length} colours` }));
  const palette =
    given.palette ?? (await answer(select({ message: "Palette", options: palettes, initialValue: DEFAULT_PALETTE })));
  return { ...given, gameName, template, gameResolution, spriteSize, palette };
}

async function askSize(message: string, { width, height }: Size, longestSide: number): Promise<Size> {
  const read = size(longestSide);
  const usual = `${width}x${height}`;
  const validate = (typed?: string): string | undefined => {
    try {
      read(typed || usual);
      return undefined;
    } catch (refusal) {
      return (refusal as Error).message;
    }
  };
  return read(await answer(text({ message, placeholder: usual, defaultValue: usual, validate })));
}

async function answer(question: Promise<string | symbol>): Promise<string> {
  const value = await question;
  if (isCancel(value)) throw new UserError("Nothing was created.");
  return value as string;
}
