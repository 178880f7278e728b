import { expect, test } from "vitest";
import { encodeCartridge } from "../../cli/pack/encode.ts";
import { Packer } from "../../cli/pack/packer.ts";
import { inEachBrowser } from "../../tooling/testing/browsers/each.ts";
import { bundleAs, bytesLiteral, openScripts } from "../../tooling/testing/browsers/scripts.ts";
import { busyGame } from "../../tooling/testing/busy-game.ts";
import { EXAMPLES, mashing } from "../../tooling/testing/examples.ts";
import { cartridgeOf } from "../../tooling/testing/game.ts";
import { hashedRun } from "../../tooling/testing/hashed-run.ts";

const TICKS = 120;
const RECORDING = mashing(TICKS);
/** What JavaScript engines are most likely to keep differently. */
const ODDITIES = `local weak = setmetatable({}, { __mode = "k" })
function _update()
  odd = { 0 / 0, -(0 / 0), -0.0, math.huge - math.huge, 2 ^ 0.5 ^ tiny.frame, ["10"] = 1, ["9"] = 2, ["é"] = "\\255", [-1.5] = 1 }
  weak[odd] = setmetatable({ b = 1, ["2"] = 2, a = 3, ["\\200"] = 4 }, {})
  cam3d.look(0 / 0, 1, 2, 3, 4, 5)
end`;

const games = { "a busy game": encodeCartridge(busyGame()), "odd values": encodeCartridge(cartridgeOf(ODDITIES)) };
for (const { name, folder } of EXAMPLES) games[name] = encodeCartridge((await new Packer(folder).pack()).cartridge);
const script = await bundleAs("mote", new URL("../../tooling/testing/hashed-run.ts", import.meta.url));

const inNode = Object.entries(games).map(([name, cartridge]) => {
  const first = hashedRun(cartridge, RECORDING, TICKS / 2);
  return { name, cartridge, first, hashes: hashedRun(cartridge, RECORDING, TICKS).hashes };
});

inEachBrowser((driver) => {
  test.each(inNode)("$name has Node's hashes, and its state goes either way", async ({ cartridge, first, hashes }) => {
    await openScripts(driver(), [script, `var cartridge = ${bytesLiteral(cartridge)};`]);
    const inPage = (...rest) => driver().run(`mote.hashedRun(cartridge, ...${JSON.stringify([RECORDING, ...rest])})`);
    const own = await inPage(TICKS / 2);
    expect(new Set(hashes).size).toBe(hashes.length);
    expect([...own.hashes, ...(await inPage(TICKS, first.state)).hashes]).toEqual(hashes);
    expect([...first.hashes, ...hashedRun(cartridge, RECORDING, TICKS, own.state).hashes]).toEqual(hashes);
  });
});
