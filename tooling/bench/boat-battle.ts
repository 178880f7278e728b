import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pack } from "../../cli/pack/pack.ts";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";

export const CARTS = fileURLToPath(new URL("../../carts", import.meta.url));

/** Skips the title, and lets bots fight for a while, so that the timing starts in the thick of it. */
const FOUR_PANES = `
local start = _init
function _init()
  start()
  stage, battle = "battle", Battle.new(4)
  for _, boat in ipairs(battle.boats) do boat.human = false end
  for _ = 1, 300 do _update() end
end`;

export function withGameScript(cartridge: Cartridge, source: string): Cartridge {
  return { ...cartridge, sources: new Map([...cartridge.sources, ["game.lua", source]]) };
}

export function fourPanes(): Cartridge {
  const { cartridge } = pack(join(CARTS, "boat-battle"));
  return withGameScript(cartridge, cartridge.sources.get("game.lua") + FOUR_PANES);
}
