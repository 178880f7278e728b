// Plays a game in a page with random keys, as fast as it goes.
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { Xorwow } from "../../engine/math/xorwow.ts";
import { benchConsole } from "./console.ts";

const PRESSED = ["space", "enter", "left", "right", "up", "down", "z", "x", "w", "a", "s", "d"];
const TICKS_PER_KEY = 20;

/** Loads the game, and gives the function that plays it on and says how long each frame took. */
export function load(cartridge: Uint8Array): (ticks: number) => Promise<number[]> {
  const game = benchConsole(decodeCartridge(cartridge));
  const random = new Xorwow(1);
  game.tick();
  return async (ticks) => {
    const times = new Float64Array(ticks);
    let key = KEYS.space;
    for (let tick = 0; tick < ticks; tick++) {
      if (tick % TICKS_PER_KEY === 0) {
        game.send(keyEvent(key, false));
        key = KEYS[PRESSED[Math.floor(random.real() * PRESSED.length)]];
        game.send(keyEvent(key, true));
        // The collector does part of its work between tasks.
        await new Promise((resolve) => setTimeout(resolve));
      }
      const start = performance.now();
      game.tick();
      game.draw(1);
      times[tick] = performance.now() - start;
    }
    return [...times];
  };
}
