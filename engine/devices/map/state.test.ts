import { expect, test } from "vitest";
import { cartridgeOf, TestGame } from "../../../tooling/testing/game.ts";
import { entity, entityLayer, gridLayer, level, tile } from "../../../tooling/testing/ldtk.ts";
import { pngOf, smallScreen } from "../../../tooling/testing/pictures.ts";
import { States } from "../../console/states.ts";

const WALLS = gridLayer("Walls", 1, Array(40).fill("1".repeat(40)), {
  __tilesetRelPath: "tiles.png",
  autoLayerTiles: [tile(3, 3), tile(20, 20)],
});
const LEVELS = ["A", "B"].map((name) => level(name, [WALLS, entityLayer("Things", [entity("Coin", name, 8, 0)])]));
const SOURCE = `local function cell() return math.random(0, 39) end
  local deeds = {
    function() map.set(cell(), cell(), math.random(0, 3), math.random(0, 300)) end,
    function() map.fill(cell(), cell(), 20, 20, math.random(0, 3), math.random(0, 2)) end,
    function() map.fill(cell(), cell(), 9, 9) end,
    function() map.new(40, 40, { name = "N" .. math.random(2), tile_size = 1 }) end,
    function() map.level(math.random(0, map.count() - 1)) end,
    function() roof = roof or map.layer(0) roof.toggle() end,
    function() if math.random(3) == 1 then map.reset() end end,
    function() for coin in all(map.entities().Coin) do map.entity(coin.iid).x = cell() end end,
    function() if math.random(9) == 1 then tiny.exit(0) end end,
  }
  function _update() for _ = 1, 3 do math.rnd(deeds)() end end
  function _draw()
    gfx.cls(0) map.draw()
    local sum = (map.entities().Coin or { { x = 0 } })[1].x + #data.load("a.json")
    for at = 0, 1599 do sum = (sum * 3 + (map.cflag(at % 40, at // 40) or 0) + gfx.pget(at % 40, at // 40)) % 999983 end
    console.log(map.level(), map.count(), sum)
  end`;
const CARTRIDGE = cartridgeOf(
  SOURCE,
  smallScreen(40, 40, {
    manifest: { levels: ["w.ldtk"], spritesheets: ["tiles.png"], data: ["a.json"] },
    files: { "tiles.png": pngOf(["23", "45"]), "w.ldtk": JSON.stringify({ levels: LEVELS }), "a.json": "[1]" },
  }),
);
const TICKS = 120;

function start() {
  const game = new TestGame(CARTRIDGE, { keepsStates: true });
  const states = new States(game.console);
  const play = (count) => game.play(count).log.splice(0);
  return { states, play };
}

test("a game that makes and changes levels goes on alike from any snapshot, and from its bytes in another console", () => {
  const [here, there] = [start(), start()];
  const ticks = Array.from({ length: TICKS }, () => ({
    log: here.play(1),
    snapshot: here.states.save(),
    hash: here.states.hash(),
  }));
  expect(new Set(ticks.map(({ log }) => log.join())).size).toBeGreaterThan(TICKS / 2);
  for (let n = 0; n < 40; n++) {
    const at = (n * 47) % (TICKS - 5);
    here.states.restore(ticks[at].snapshot);
    expect(here.states.hash()).toBe(ticks[at].hash);
    there.states.load(here.states.toBytes());
    const next = ticks.slice(at + 1, at + 5).flatMap(({ log }) => log);
    expect([here.play(4), there.play(4), there.states.hash()]).toEqual([next, next, ticks[at + 4].hash]);
  }
});
