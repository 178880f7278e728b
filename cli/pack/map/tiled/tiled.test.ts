import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeFolder } from "../../../../tooling/testing/cli.ts";
import { loadGame, runGame } from "../../../../tooling/testing/game.ts";
import { COLORS, drawn, pngOf, rowsOf, smallScreen } from "../../../../tooling/testing/pictures.ts";
import { pack } from "../../pack.ts";

const [FLIP_X, FLIP_Y, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];
/** Global ids 1 to 3 are two pixels a side, inside a margin and with a gap between them. */
const IMAGE = pngOf(["111111111", "123155144", "145155144"]);
const tileset = (inner = "", more = "") =>
  `<tileset ${more} name="t" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="t.png"/>${inner}</tileset>`;
const layer = (gids, more = "", inner = "") =>
  `<layer name="L" ${more}>${inner}<data encoding="csv">${gids.join(",\n")}</data></layer>`;
const properties = (...list) => `<properties>${list.map((each) => `<property ${each}/>`).join("")}</properties>`;

function tmx(body, { width = 3, height = 1, tiles = "", more = "", files = {} } = {}) {
  const size = `width="${width}" height="${height}" tilewidth="2" tileheight="2"`;
  const map = `<?xml version="1.0"?>\n<map ${size} ${more}><tileset firstgid="1" source="../art/t.tsx"/>\n${body}</map>`;
  return {
    manifest: { colors: COLORS, levels: ["maps/a.tmx"] },
    files: { "maps/a.tmx": map, "art/t.tsx": tileset(tiles), "art/t.png": IMAGE, ...files },
  };
}
const shown = (width, height, options, before = "") => drawn(width, height, `${before} map.draw()`, options);
const logOf = (source, options) => runGame(source, options).log;
const packed = ({ manifest, files }) =>
  pack(writeFolder({ "_tiny.json": JSON.stringify(manifest), "game.lua": "", ...files }));

const GIDS = Buffer.from(Uint32Array.of(1, 0, 3).buffer);
/** A Zstandard frame with one block that is stored as it is. */
const ZSTD = Buffer.concat([Buffer.from("28b52ffd200c610000", "hex"), GIDS]);

test.each([
  '<data encoding="csv">1,0,3</data>',
  '<data><tile gid="1"/><tile/><tile gid="3"/></data>',
  `<data encoding="base64">\n ${GIDS.toString("base64")}\n</data>`,
  ...Object.entries({ zlib: deflateSync(GIDS), gzip: gzipSync(GIDS), zstd: ZSTD }).map(
    ([name, bytes]) => `<data encoding="base64" compression="${name}">${bytes.toString("base64")}</data>`,
  ),
])("%s is drawn from an external tileset", (data) => {
  expect(shown(6, 2, tmx(`<layer name="L">${data}</layer>`))).toEqual(["23..44", "45..44"]);
});

test("a JSON map with a tileset of its own is a level like the next", () => {
  const tilesets = [
    {
      firstgid: 5,
      tilewidth: 2,
      tileheight: 2,
      margin: 1,
      spacing: 1,
      image: "art/t.png",
      transparentcolor: "#ffffff",
    },
  ];
  const layers = [{ type: "tilelayer", name: "L", data: [5 + FLIP_X, 7] }];
  const map = JSON.stringify({ width: 2, height: 1, tilewidth: 2, tileheight: 2, tilesets, layers });
  const { files } = tmx("", { files: { "b.tmj": map, "c.json": map } });
  const options = { files, manifest: { levels: ["maps/a.tmx", "b.tmj", "c.json"] } };
  for (const name of "bc") expect(shown(4, 2, options, `map.level("${name}")`)).toEqual(["3244", ".444"]);
});

test("tiles flip and turn, and keep their numbers", () => {
  const options = tmx(layer([FLIP_X, FLIP_Y, DIAGONAL, DIAGONAL + FLIP_X].map((flags) => 1 + flags)), { width: 4 });
  expect(shown(8, 2, options)).toEqual(["32452442", "54233553"]);
  expect(logOf("console.log(map.get(3, 0))", options)).toEqual(["0 nil"]);
});

test("a tall tile stands on its cell, in the file and when a game sets it", () => {
  const tall =
    '<tileset firstgid="9" tilewidth="1" tileheight="3"><tileoffset x="1" y="0"/><tile id="2"><image source="p.png"/></tile><tile id="3"><image source="unused.png"/></tile></tileset>';
  const options = tmx(tall + layer([0, 0, 11, 0]), {
    width: 2,
    height: 2,
    files: { "maps/p.png": pngOf(["2", "3", "4"]) },
  });
  expect(shown(4, 4, options)).toEqual(["....", ".2..", ".3..", ".4.."]);
  expect(shown(4, 2, options, "map.set(1, 1, (map.get(0, 1))) map.set(0, 1)")).toEqual(["....", "...2"]);
});

test("an animated tile follows the game's time, in the file, when set and when drawn alone", () => {
  const tiles =
    '<tile id="0"><animation><frame tileid="1" duration="50"/><frame tileid="2" duration="100"/></animation></tile>';
  const source = "map.set(1, 0, 0) function _draw() map.draw() map.draw_tile(0, 4, 0) end";
  const game = loadGame(source, smallScreen(6, 1, tmx(layer([1, 0, 0]), { tiles })));
  const rows = Array.from({ length: 10 }, () => rowsOf(game.play().console.graphics.screen)[0]);
  expect(rows).toEqual([...Array(2).fill("555555"), ...Array(6).fill("444444"), ...Array(2).fill("555555")]);
});

test("groups add their offsets, a hidden layer waits for its toggle, and the last layer is in front", () => {
  const options = tmx(`${layer([2, 2, 0])}<group offsetx="1" visible="0">${layer([3, 0, 0], 'offsetx="2"')}</group>`);
  expect(shown(6, 1, options)).toEqual(["5555.."]);
  expect(shown(6, 1, options, "assert(not map.layer(0).toggle())")).toEqual(["55544."]);
});

test("an image layer repeats, and scrolls at its own speed", () => {
  const sky = '<imagelayer name="Sky" repeatx="1" parallaxx="0.5"><image source="sky.png"/></imagelayer>';
  const options = tmx(sky, { more: 'parallaxoriginx="3"', files: { "maps/sky.png": pngOf(["2345"]) } });
  expect([0, 2, -2].flatMap((x) => shown(6, 1, options, `gfx.camera(${x}, 0)`))).toEqual([
    "234523",
    "345234",
    "523452",
  ]);
});

test("an infinite map starts at its first chunk, objects and all", () => {
  const chunks =
    '<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="-1" width="1" height="1">3</chunk>';
  const body = `<layer><data encoding="csv">${chunks}</data></layer><objectgroup><object name="Key" x="-2" y="-2"/></objectgroup>`;
  const options = tmx(body, { more: 'infinite="1"' });
  expect(shown(6, 2, options)).toEqual(["23..44", "45..44"]);
  expect(
    logOf("local key = map.entities().Key[1] console.log(key.x, key.y, key.cx, map.info().width)", options),
  ).toEqual(["2 0 1 6"]);
});

test.each([
  ['orientation="isometric"', [2, 3, 3, 3], [".55.", "4444", "4444", ".44."]],
  ['orientation="staggered" staggeraxis="y" staggerindex="odd"', [2, 3, 2, 3], ["5544.", "55544", ".5544", "....."]],
  [
    'orientation="hexagonal" hexsidelength="2" staggeraxis="x" staggerindex="even"',
    [2, 3, 2, 3],
    ["..44", "5544", "5544", "5544"],
  ],
])("cells are laid out by %s", (more, gids, rows) => {
  expect(shown(rows[0].length, 4, tmx(layer(gids), { width: 2, height: 2, more }))).toEqual(rows);
});

test("collision values come from a tile's property, its shape, or its layer's property", () => {
  const tiles = `<tile id="0" type="Ice">${properties('name="collision" type="int" value="3"')}</tile>
    <tile id="1"><objectgroup><object width="2" height="2"/></objectgroup></tile>`;
  const all = layer([0, 0, 0, 3], "", properties('name="solid" type="bool" value="true"'));
  const source = `console.log(map.flag(0, 0), map.flag(2, 0), map.flag(4, 0), map.flag(6, 0), map.fields(0).class, map.fields(2))
    console.log(map.move({ x = 0, y = -9, width = 1, height = 1 }, 0, 20).bottom, map.info().layers[1].fields.solid)`;
  expect(logOf(source, tmx(layer([1, 2, 3, 0]) + all, { width: 4, tiles }))).toEqual(["3 1 nil 1 Ice nil", "3 true"]);
});

test("objects are entities, with their properties and their templates", () => {
  const own = `<properties><property name="hp" type="int" value="5"/><property name="say">Olá\nyou</property>
    <property name="tint" type="color" value="#ff102030"/><property name="door" type="object" value="2"/>
    <property name="loot" type="class">${properties('name="gold" type="float" value="1.5"')}</property>
    <property name="keys" type="list"><item type="bool" value="true"/></property></properties>`;
  const body = `${properties('name="song" value="007"')}<objectgroup offsetx="10">
    <object id="1" template="bat.tx" x="4" y="6">${own}</object>
    <object id="2" class="Path" name="way" x="1" y="1"><polyline points="0,0 2,3"/></object></objectgroup>`;
  const template = `<template><tileset firstgid="7" source="../art/t.tsx"/>
    <object type="Bat" gid="${8 + FLIP_X}">${properties('name="hp" type="int" value="1"', 'name="fly" type="bool" value="true"')}</object></template>`;
  const source = `local bat = map.entities().Bat[1] local f = bat.fields
    console.log(bat.x, bat.y, bat.width, bat.tile, bat.flip_x, f.hp, f.fly, f.say, f.tint, f.loot.gold, f.keys[1])
    local path = map.entity(f.door.entityIid)
    console.log(path == map.entities().Path[1], path.name, path.shape, path.points[2].x, path.points[2].y)
    console.log(map.info().name, map.info().fields.song, map.info().background)`;
  expect(logOf(source, tmx(body, { more: 'backgroundcolor="#123456"', files: { "maps/bat.tx": template } }))).toEqual([
    "14 4 2 1 true 5 true Olá\nyou #102030 1.5 true",
    "true way polyline 13 4",
    "a 007 #123456",
  ]);
});

test("a tile object is drawn, stretched and turned, unless it has a class", () => {
  const objects =
    '<object gid="1" x="0" y="2" width="4" height="2"/><object gid="1" x="4" y="0" rotation="90"/><object gid="2" type="Coin" x="6" y="2"/>';
  expect(shown(8, 2, tmx(`<objectgroup>${objects}</objectgroup>`))).toEqual(["223342..", "445553.."]);
});

test("what is not drawn as in Tiled is named", () => {
  const body = `${layer([1, 99, 0], 'opacity="0.5" tintcolor="#ff0000"')}<objectgroup name="Signs"><object><text>Hi</text></object></objectgroup>`;
  expect(packed(tmx(body)).warnings).toEqual([
    "maps/a.tmx uses what Mote leaves out: tiles that their tileset does not have (t); opacity, so tiles are solid (L); " +
      "tints (L); the drawing of text objects (Signs).",
  ]);
});

test.each([
  [tmx("<layer>"), "maps/a.tmx:3: this is not valid XML (Missing end tag for element layer)."],
  [tmx(layer([1, 2])), "maps/a.tmx: the layer L has 2 tiles for 3 x 1 cells."],
  [tmx(layer(["x"])), 'maps/a.tmx: "layers[0].data" must be a list of tile numbers'],
  [
    tmx('<layer name="L"><data encoding="base64" compression="zlib">AAAA</data></layer>'),
    "has data that cannot be unpacked",
  ],
  [tmx("", { width: 5000, height: 5000 }), "maps/a.tmx has 5000 x 5000 cells; the limit is 16777216 in all."],
  [tmx('<tileset firstgid="9" source="gone.tsx"/>'), "maps/gone.tsx, named by maps/a.tmx, does not exist."],
  [tmx(tileset("", 'firstgid="9"') + layer([9, 0, 0])), "maps/t.png, named by maps/a.tmx, does not exist."],
  [
    tmx('<objectgroup><object gid="1" width="9000" height="2"/></objectgroup>'),
    "A stretched or turned tile of maps/a.tmx is 9000 x 2",
  ],
])("bad map %# is refused by name", (options, message) => {
  expect(() => packed(options)).toThrow(message);
});
