// `mote-engine/web`: the package's API for pages. Its types stand alone, since none of the engine's are published.

import { defineElement } from "./embed/element.ts";
import { fetchGame } from "./embed/exported-game.ts";
import { GameHandle } from "./embed/handle.ts";
import type { MountedGame } from "./embed/types.ts";
import { Player } from "./player/player.ts";

export type { GameEvents, GameMessage, MountedGame } from "./embed/types.ts";

export interface MountOptions {
  /** The seed of the game's random numbers. Without it, each start has a new one. */
  seed?: number;
  /** How Lua runs: compiled, unless the page forbids `eval`. */
  vm?: "compiled" | "fengari";
  /** Whether the game takes the keyboard and is heard at once, rather than when it is clicked. */
  autofocus?: boolean;
  /** Hears each line of `console.log`. */
  onLog?(line: string): void;
}

/**
 * Plays an export in `parent`, which it fills: give that a size. `src` is an exported HTML file, or the folder of an
 * unzipped export, ending in a slash.
 */
export async function mount(parent: Element, src: string | URL, options: MountOptions = {}): Promise<MountedGame> {
  const { seed, vm: tier, autofocus = false, onLog: log } = options;
  const { cartridge, loadAttachment } = await fetchGame(src);
  const player = await Player.mount(parent, cartridge, {
    loadAttachment,
    seed,
    tier,
    autofocus,
    embedded: true,
    hooks: { log },
  });
  return new GameHandle(player) as MountedGame;
}

/** Makes `<mote-game src>` work on this page, as loading `mote.js` does. */
export function defineGameElement(): void {
  defineElement();
}
