// Changing a level in play, and riding a lift, from Lua. A change should cost the same in a level of any size.
import { States } from "../../../engine/console/states.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { COLORS, pngOf } from "../../testing/pictures.ts";
import { benchConsole } from "../console.ts";
import { type Row, type Timing, timeSteps } from "../measure.ts";

const TICKS = 600;
const SMALL = 32;
const LARGE = 2048;
const OPTIONS = {
  manifest: {
    colors: COLORS,
    resolution: { width: 256, height: 256 },
    spritesheets: ["tiles.png"],
    sprites: { width: 8, height: 8 },
  },
  files: { "tiles.png": pngOf(Array(8).fill("2345".repeat(8))) },
};

function time(source: string, keepsStates = false): Timing {
  const game = benchConsole(cartridgeOf(source, OPTIONS), { keepsStates });
  const states = keepsStates ? new States(game) : undefined;
  return timeSteps(TICKS, () => {
    game.tick();
    states?.release(states.save());
  });
}

function filled(side: number, rest: string): string {
  return `local side = ${side} map.new(side, side) map.fill(0, 0, side, side, 1, 1) ${rest}`;
}

function row(name: string, { median, p99 }: Timing, peer?: [name: string, Timing], target?: string): Row {
  return { name, unit: "ms a tick", mote: median, p99, peer: peer && { name: peer[0], value: peer[1].median }, target };
}

export default async function levels(): Promise<Row[]> {
  const digging =
    "function _update() map.set(tiny.frame * 7 % 32, tiny.frame % 32, tiny.frame % 4) end function _draw() map.draw() end";
  const compared = (name: string, rest: string, keepsStates = false): Row => {
    const [small, large] = [SMALL, LARGE].map((side) => time(filled(side, rest), keepsStates));
    return row(`${name} in ${LARGE} x ${LARGE} cells`, large, [`${SMALL} x ${SMALL} cells`, small], "0.83x");
  };
  const generating = (make: string, set: string): Timing =>
    time(`function _update() ${make} for y = 0, 127 do for x = 0, 127 do ${set} end end end`);
  const riding = `local lifts = {}
    for i = 1, 100 do lifts[i] = { x = i * 40, y = 50, width = 32, height = 4, riders = { { x = i * 40, y = 42, width = 8, height = 8 } } } end
    function _update() for lift in all(lifts) do map.carry(lift, 0.5, -0.25, lift.riders) end end`;
  return [
    compared("digging a cell and drawing", digging),
    compared("the same with a snapshot,", digging, true),
    row(
      "making a level of 128 x 128 cell by cell",
      generating("map.new(128, 128)", "map.set(x, y, (x + y) % 4, x % 2)"),
      [
        "two Lua lists",
        generating(
          "local tiles, values = {}, {}",
          "tiles[y * 128 + x + 1] = (x + y) % 4 values[y * 128 + x + 1] = x % 2",
        ),
      ],
    ),
    row("100 lifts with a rider each", time(riding)),
  ];
}
