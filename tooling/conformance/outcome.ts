// Bundled into a page as well as run in Node, so that both play a game with the same code.

import { takePicture, toRgba } from "../../engine/capture/picture.ts";
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { Recording } from "../../engine/timeline/recording.ts";
import { Replay } from "../../engine/timeline/replay.ts";

export interface Outcome {
  /** The log, warnings and errors, in order. */
  lines: string[];
  /** A digest of the last picture's colours. */
  picture: string;
}

export async function outcomeOf(cartridge: Uint8Array, recording: Recording, frames: number): Promise<Outcome> {
  const lines: string[] = [];
  const note = (line: string): void => void lines.push(line);
  const replay = new Replay(decodeCartridge(cartridge), recording, {
    timeoutSeconds: HEADLESS_TIMEOUT_SECONDS,
    now: () => performance.now(),
    log: note,
    warn: note,
    error: (report) => note(errorText(report)),
  });
  while (replay.frame < frames) replay.step();
  const digest = await crypto.subtle.digest("SHA-256", toRgba(takePicture(replay.console.graphics)).slice());
  return { lines, picture: new Uint32Array(digest).join() };
}
