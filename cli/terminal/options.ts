// The options that several commands take, and parsers for their values, so that every refusal reads alike.
import { InvalidArgumentError, Option } from "commander";
import type { Size } from "../../engine/cartridge/image.ts";
import { TIERS } from "../../engine/lua/lua.ts";

export function vmOption(byDefault: string): Option {
  return new Option("--vm <tier>", `how Lua runs (default: ${byDefault})`).choices(TIERS);
}

export function seedOption(byDefault: string): Option {
  const option = new Option("--seed <n>", `the seed of random numbers (default: ${byDefault})`);
  return option.argParser(wholeNumber(Number.MIN_SAFE_INTEGER));
}

export function timeoutOption(byDefault?: string): Option {
  const note = byDefault ? ` (default: ${byDefault})` : "";
  return new Option("--timeout <seconds>", `how long one call into Lua may take${note}`).argParser(positiveNumber);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && +text >= least && +text <= most) return +text;
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  if (+text > 0 && Number.isFinite(+text)) return +text;
  throw new InvalidArgumentError("It must be a number above 0.");
}

/** `WxH`, or one number for a square. */
export function size(longestSide: number): (text: string) => Size {
  return (text) => {
    const [, width, height = width] = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(text.trim()) ?? [];
    if ([width, height].every((side) => +side >= 1 && +side <= longestSide)) return { width: +width, height: +height };
    throw new InvalidArgumentError(`It must be a size such as 16x16, with sides from 1 to ${longestSide}.`);
  };
}

export function newCodeOption(): Option {
  return new Option("--new-code", "play all of the recording with the game as it is now, not as it was then");
}

export function rollbackOption(): Option {
  const help = "after every tick, go back this many ticks and play them again; any difference is an error";
  return new Option("--rollback <ticks>", help).argParser(wholeNumber(0));
}
