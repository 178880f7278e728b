import { expect, test } from "vitest";
import { writeFolder } from "../../../../tooling/testing/cli.ts";
import { gridLayer, level, tile, tileLayer } from "../../../../tooling/testing/ldtk.ts";
import { COLORS, pngOf } from "../../../../tooling/testing/pictures.ts";
import { pack } from "../../pack.ts";

function packed(project) {
  const manifest = JSON.stringify({ colors: COLORS, levels: ["w.ldtk"] });
  const files = { "w.ldtk": JSON.stringify(project), "tiles.png": pngOf(["12", "34"]) };
  return pack(writeFolder({ "_tiny.json": manifest, "game.lua": "", ...files }));
}

const ICONS = { tilesets: [{ uid: 1, relPath: null, embedAtlas: "LdtkIcons" }] };

test.each([
  [{ __tilesetRelPath: null, __tilesetDefUid: 1 }, ICONS, "built-in icons as tiles, so a layer is blank (Sky)"],
  [{ __opacity: 0.5 }, {}, "opacity, so tiles are solid (Sky)"],
  [{ gridTiles: [{ ...tile(0, 0), a: 0.5 }] }, {}, "opacity, so tiles are solid (Sky)"],
  [{ visible: false }, {}, "hiding in the editor"],
  [{ layerDefUid: 7 }, { layers: [{ uid: 7, parallaxFactorX: 0.5 }] }, "parallax (Sky)"],
  [{ gridTiles: [], __tilesetRelPath: "gone.png" }, {}, "on an empty layer (gone.png)"],
])("a layer with %j is warned of", (more, defs, warning) => {
  const { warnings } = packed({ defs, levels: [level("A", [tileLayer("Sky", 2, [tile(0, 0)], more)])] });
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test("a background image and a name that two levels have are warned of", () => {
  expect(packed({ levels: [level("A", [], { bgRelPath: "gone.png" }), level("A", [])] }).warnings).toEqual([
    "w.ldtk uses what Mote leaves out: background images (A).",
    '"levels" in _tiny.json has several levels named A; that name finds only the first.',
  ]);
});

test("the collision values of an early version are read", () => {
  const layer = gridLayer("Walls", 8, ["..."], { intGridCsv: undefined, intGrid: [{ coordId: 1, v: 0 }] });
  expect(packed({ levels: [level("A", [layer])] }).cartridge.map?.levels[0].layers[0].grid?.values).toEqual(
    Uint8Array.of(0, 1, 0),
  );
});
