// Times a cartridge. It runs both in Node and in a page.
import type { Cartridge } from "../../engine/cartridge.ts";
import { Console } from "../../engine/console.ts";
import { errorText } from "../../engine/error-text.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/limits.ts";
import { MemoryStorage } from "../../engine/saves/storage.ts";
import { type Timing, timeSteps } from "../measure.ts";

const TICKS = 300;

export function timeTicks(cartridge: Cartridge): Timing {
  const game = new Console(cartridge, {
    tier: "compiled",
    seed: 0,
    storage: new MemoryStorage(),
    now: () => performance.now(),
    timeoutSeconds: HEADLESS_TIMEOUT_SECONDS,
    log: () => {},
    warn: () => {},
    error: (report) => {
      throw new Error(errorText(report));
    },
  });
  return timeSteps(TICKS, () => {
    game.tick();
    game.draw(1);
  });
}
