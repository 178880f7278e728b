// Times a cartridge. It runs both in Node and in a page.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { benchConsole } from "../console.ts";
import { type Timing, timeSteps } from "../measure.ts";

const TICKS = 300;

export function timeTicks(cartridge: Cartridge): Timing {
  const game = benchConsole(cartridge);
  return timeSteps(TICKS, () => {
    game.tick();
    game.draw(1);
  });
}
