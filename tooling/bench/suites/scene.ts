// 3D from Lua: small triangles beside Canvas 2D's fill of the same ones, and the boat battle in four panes.
import { fileURLToPath } from "node:url";
import { pack } from "../../../cli/pack/packer.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import { SCREEN, triangles } from "../canvas/triangle-scenes.ts";
import type { Row } from "../measure.ts";

/** With a lens of 90 degrees. */
const FOCAL = SCREEN.height / 2;

/** Skips the title, and lets bots fight for a while, so that the timing starts in the thick of it. */
const FOUR_PANES = `
local start = _init
function _init()
  start()
  stage, battle = "battle", Battle.new(4)
  for _, boat in ipairs(battle.boats) do boat.human = false end
  for _ = 1, 300 do _update() end
end`;

function heapOfTriangles(colorCount: number): string {
  const all = triangles(colorCount);
  const vertices = all.flatMap(({ corners }) =>
    corners.map(
      ([x, y, z]) => `{${((x - SCREEN.width / 2) * z) / FOCAL},${((SCREEN.height / 2 - y) * z) / FOCAL},${-z}}`,
    ),
  );
  return `
    local vertices, colors, faces = {${vertices}}, {${all.map(({ color }) => color)}}, {}
    for i, color in ipairs(colors) do faces[i] = { 3 * i - 2, 3 * i - 1, 3 * i, color = color } end
    local heap = mesh3d.new({ vertices = vertices, faces = faces })
    cam3d.lens(90)
    function _draw()
      gfx.cls()
      cam3d.look(0, 0, 0, 0, 0, -1)
      gfx3d.draw(heap)
    end`;
}

export default async function scene(): Promise<Row[]> {
  const boats = pack(fileURLToPath(new URL("../../../carts/boat-battle", import.meta.url))).cartridge;
  const playing = (source: string): Cartridge => ({
    ...boats,
    sources: new Map([...boats.sources, ["game.lua", source]]),
  });
  const cartridges = new Map([
    ["10,000 lit triangles", playing(heapOfTriangles(boats.manifest.colors.length))],
    ["Boat battle, four panes", playing(boats.sources.get("game.lua") + FOUR_PANES)],
  ]);
  const [heap, battle] = await compareWithCanvas(cartridges, new URL("../canvas/triangle-scenes.ts", import.meta.url));
  return [
    ...rowsOf(heap, "2x"),
    ...rowsOf(battle, "2x", () => ({ name: "A 60 Hz frame", value: 1000 / TICKS_PER_SECOND })),
  ];
}
