// The example games, and somebody to play them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { Xorwow } from "../../engine/math/xorwow.ts";
import { emptyRecording, type Recording } from "../../engine/timeline/recording.ts";

const CARTS = fileURLToPath(new URL("../../carts", import.meta.url));
const MASHED = ["space", "enter", "left", "right", "up", "down", "x", "z", "a", "d", "w"];
const TITLE_TICKS = 12;

export const EXAMPLES = readdirSync(CARTS)
  .map((name) => ({ name, folder: join(CARTS, name) }))
  .filter(({ folder }) => existsSync(join(folder, "_tiny.json")));

/** Gets past a title, and then plays at random. It is in the form of a file for `--input`. */
export function mashedKeys(ticks: number): { frame: number; down?: string; up?: string }[] {
  const random = new Xorwow(1);
  const events = [];
  for (let frame = 2; frame < ticks; frame += 3) {
    const key = MASHED[frame < TITLE_TICKS ? frame % 2 : random.below(MASHED.length)];
    events.push({ frame, down: key }, { frame: frame + 1 + random.below(frame < TITLE_TICKS ? 1 : 30), up: key });
  }
  return events.sort((a, b) => a.frame - b.frame);
}

export function mashing(ticks: number): Recording {
  const input = mashedKeys(ticks).map(({ frame, down, up }) => ({
    ...keyEvent(KEYS[(down ?? up) as string], down !== undefined),
    frame,
  }));
  return { ...emptyRecording(1, "compiled"), ticks, input };
}
