// A game that makes any one drawing call over and over, for the allocation suite.
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { cartridgeOf } from "../testing/game.ts";
import { level, tile, tileLayer } from "../testing/ldtk.ts";
import { COLORS, pngOf } from "../testing/pictures.ts";

export const CALLS_PER_TICK = 200;

/** Lua statements. `n` runs from 1 to 16, with or without a fraction. */
export const DRAWING_CALLS = [
  "gfx.cls(n)",
  "gfx.pset(n, n, n)",
  "gfx.pget(n, n)",
  "gfx.camera(n, n)",
  "gfx.clip(n, n, n, n)",
  "gfx.dither(n)",
  "gfx.pal(n, 2)",
  "gfx.draw_mode(n % 5)",
  "gfx.to_sheet('copy')",
  "gfx.with(state, nothing, n)",
  "gfx.queue(n, nothing, n)",
  "gfx.queue(n, nothing, n) gfx.flush()",
  "gfx.palette(n, '#ff8040')",
  "gfx.cycle(1, 4, n)",
  "gfx.fade(n / 16)",
  "gfx.effect('crt', n / 16)",
  "gfx.pane(2, 4)",
  "shape.rect(n, n, n, n, 2)",
  "shape.rectf(n, n, n, n, '#ff0000')",
  "box.x = n shape.rectf(box, 2)",
  "shape.circle(n, n, n, 2)",
  "shape.circlef(n, n, n, 2)",
  "shape.line(n, 0, 40, n, 2)",
  "shape.triangle(n, 0, 40, n, 9, 30, 2)",
  "shape.trianglef(n, 0, 40, n, 9, 30, 2)",
  "shape.gradient(n, n, 20, 20, 2, 3)",
  "spr.draw(n, n, n, true)",
  "spr.draw('art/walk_1', n, n)",
  "spr.draw(spr.anim('art/walk', n), n, n)",
  "spr.sdraw(n, n, n, n, 16, 16)",
  "spr.rdraw(0, n, n, n, n / 8)",
  "spr.queue(n, 0, n, n)",
  "spr.size(n)",
  "spr.sheet('tiles.png')",
  "spr.pget(n, n)",
  "spr.pset(n, n, 2)",
  "print('Score', n, n, 2)",
  "text.print('Score', n, n, 2)",
  "text.draw('Game over', n, n, style)",
  "text.size('Game over', style)",
  "text.width('Game over')",
  "text.font()",
  "map.draw()",
  "map.draw('Ground')",
  "map.draw_tile(0, 8, 8)",
  "map.set(1, 1, 0, 1)",
  "map.get(1, 1)",
  "map.flag(9, 9)",
  "cam2d.follow(n, n)",
  "cam2d.bounds(n, n, 200, 200)",
  "cam2d.shake(n, 1)",
  "cam3d.look(n, 2, 5, 0, 0, 0)",
  "cam3d.chase(n, 2, 5, 0, 0, 0)",
  "cam3d.lens(40 + n)",
  "cam3d.to_screen(n, 0, -n)",
  "gfx3d.draw(cube, n / 8, 0, -n, n)",
  "gfx3d.draw(crate, n / 8, 0, -n, n)",
  "gfx3d.shadows(-1) gfx3d.draw(cube, n / 8, 0, -n, n)",
  "gfx3d.push(n, 0, n, n) gfx3d.pop()",
  "gfx3d.line(0, 0, -n, n, 1, -n, 2)",
  "gfx3d.circlef(0, 0, -n, n / 8, 2)",
  "gfx3d.sprite(0, 0, 0, -n, n / 8)",
  "gfx3d.sdraw(0, 0, 8, 8, 0, 0, -n, n / 8)",
  "gfx3d.light(n, -n, n)",
  "gfx3d.fog(2, n, 60)",
  "gfx3d.clear_depth()",
  "water3d.draw(blues)",
];

export interface Loop {
  call: string;
  fractional: boolean;
}

const SIDE = 8;
const CELLS = 8;

/** Each tick runs the loop whose position, from 1, is in the global `chosen`, in a fresh draw state. */
export function callingGame(loops: readonly Loop[]): Cartridge {
  const functions = loops.map(
    ({ call, fractional }) =>
      `function() for i = 1, ${CALLS_PER_TICK} do local n = i % 16 + ${fractional ? 1.3 : 1} ${call} end end`,
  );
  const source = `
    local state = { camera = { 3, 4 }, clip = { 0, 0, 40, 40 }, pal = { [2] = 3 }, dither = 0xa5a5 }
    local style = { align = "center", width = 30, color = 2, outline = 1 }
    local box, blues = { x = 0, y = 0, width = 9, height = 9 }, { 2, 3, 4 }
    local cube, crate = mesh3d.box(1, 1, 1, 2), mesh3d.texture(mesh3d.box(1, 1, 1), 0, 0, 8, 8)
    local function nothing() end
    local loops = { ${functions.join(",\n")} }
    function _draw()
      gfx.pane() gfx.dither() gfx.pal() gfx.draw_mode() spr.sheet()
      cam3d.look(0, 2, 5, 0, 0, 0) gfx3d.fog() gfx3d.shadows()
      loops[chosen or 1]()
    end`;
  const picture = pngOf(Array.from({ length: 2 * SIDE }, () => "12.3".repeat(SIDE)));
  const tiles = Array.from({ length: CELLS * CELLS }, (_, at) =>
    tile((at % CELLS) * SIDE, Math.floor(at / CELLS) * SIDE),
  );
  const room = level("Room", [tileLayer("Ground", SIDE, tiles)], { pxWid: CELLS * SIDE, pxHei: CELLS * SIDE });
  return cartridgeOf(source, {
    manifest: {
      colors: COLORS,
      sprites: { width: SIDE, height: SIDE },
      spritesheets: ["tiles.png", "art"],
      levels: ["world.ldtk"],
    },
    files: {
      "tiles.png": picture,
      "art/walk_1.png": picture,
      "art/walk_2.png": picture,
      "world.ldtk": JSON.stringify({ levels: [room] }),
    },
  });
}
