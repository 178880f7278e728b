// 3D from Lua: small triangles beside Canvas 2D's fill of the same ones, and the boat battle in four panes.
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { fourPanes, withGameScript } from "../boat-battle.ts";
import { chosenBrowsers, compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import { SCREEN, triangles } from "../canvas/triangle-scenes.ts";
import type { Row } from "../measure.ts";

/** With a lens of 90 degrees. */
const FOCAL = SCREEN.height / 2;
/** The JIT is at work on a whole game for its first few hundred frames. */
const MILLISECONDS = 3000;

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

export default async function scene(words: string[]): Promise<Row[]> {
  const boats = fourPanes();
  const cartridges = new Map([
    ["10,000 lit triangles", withGameScript(boats, heapOfTriangles(boats.manifest.colors.length))],
    ["Boat battle, four panes", boats],
  ]);
  const scenes = new URL("../canvas/triangle-scenes.ts", import.meta.url);
  const [heap, battle] = await compareWithCanvas(cartridges, scenes, chosenBrowsers(words), MILLISECONDS);
  return [
    ...rowsOf(heap, "2x"),
    ...rowsOf(battle, "2x", () => ({ name: "A 60 Hz frame", value: 1000 / TICKS_PER_SECOND })),
  ];
}
