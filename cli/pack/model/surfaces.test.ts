// What decides a model's colours and its resting shape, feature by feature.
import { describe, expect, test } from "vitest";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { TestGame } from "../../../tooling/testing/game.ts";
import { encodeRgbaPng } from "../image/png.ts";
import { Packer } from "../packer.ts";

const PALETTE = { k: "#000000", w: "#ffffff", r: "#ff0000", g: "#00ff00", b: "#0000ff", y: "#ffff00", m: "#808080" };
const MARKS = `.${Object.keys(PALETTE).join("")}`;

/** One row of pixels. `-` is half-transparent white. */
function png(marks: string) {
  const hex = [...marks].map((mark) => ({ ".": "00000000", "-": "ffffff99" })[mark] ?? `${PALETTE[mark].slice(1)}ff`);
  return encodeRgbaPng({ width: marks.length, height: 1, rgba: Buffer.from(hex.join(""), "hex") });
}

/** The first file is the model. `row` is the middle of the unit square as drawn, 8 pixels across. */
async function load(files, light = "0, 0, -1") {
  const [name] = Object.keys(files);
  const manifest = { colors: Object.values(PALETTE), resolution: { width: 8, height: 8 }, models: [name] };
  const source = `gfx3d.light(${light}) cam3d.ortho(1) cam3d.look(0.5, 0.5, 5, 0.5, 0.5, 0)
    function _draw() gfx.cls(0) gfx3d.draw(mesh3d.load("${name}")) end`;
  const folder = writeFolder({ "_tiny.json": JSON.stringify(manifest), "game.lua": source, ...files });
  const { cartridge, warnings } = await new Packer(folder).pack();
  const game = new TestGame(cartridge).play();
  const row = Array.from({ length: 8 }, (_, x) => MARKS[game.pixel(x, 3)]).join("");
  return { row, warnings: warnings.join(" "), parts: cartridge.models?.[0].parts ?? [] };
}

describe("glTF", () => {
  const TYPES = { 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
  const four = (element) => Array(4).fill(element);
  const across = (from, to) => [from, to, from, to].map((u) => [u, 0.5]);

  /** A unit square. Accessors are numbered in the order of `data`, whose keys in capitals are its attributes. */
  function square({
    material = {},
    data = {} as Record<string, number[][]>,
    primitive = {},
    images = ["rg"],
    sampler = {},
    ...rest
  }) {
    const lists = {
      ...data,
      POSITION: [0, 1, 2, 3].map((n) => [n & 1, n >> 1, 0]),
      TEXCOORD_0: data.TEXCOORD_0 ?? across(0, 1),
    };
    const entries: [string, number[][]][] = Object.entries(lists);
    const bytes = entries.map(([, list]) => Buffer.from(new Float32Array(list.flat()).buffer));
    const attributes = Object.fromEntries(
      entries.map(([key], n) => [key, n]).filter(([key]) => /^[A-Z]/.test(`${key}`)),
    );
    const json = {
      asset: { version: "2.0" },
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes, mode: 5, material: 0, ...primitive }] }],
      accessors: entries.map(([, list], n) => ({
        bufferView: n,
        componentType: 5126,
        count: list.length,
        type: TYPES[list[0].length],
      })),
      bufferViews: bytes.map(({ length }, buffer) => ({ buffer, byteLength: length })),
      buffers: [...bytes.map((each) => ({ uri: `data:;base64,${each.toString("base64")}` })), { uri: "unused.bin" }],
      materials: [material],
      textures: [0, 1, 2].map((source) => ({ source, sampler: 0 })),
      samplers: [sampler],
      images: [0, 1, 2].map((n) => ({ uri: `${n}%.png` })),
      ...rest,
    };
    return {
      "a.gltf": JSON.stringify(json),
      ...Object.fromEntries(images.map((marks, n) => [`${n}%.png`, png(marks)])),
    };
  }
  const base = (baseColorFactor, baseColorTexture?) => ({
    pbrMetallicRoughness: { baseColorFactor, baseColorTexture },
  });
  const textured = base(undefined, { index: 0 });
  const specular = (values) => ({ ...base([0, 0, 1, 1]), extensions: { KHR_materials_pbrSpecularGlossiness: values } });
  const transformed = (KHR_texture_transform) => base(undefined, { index: 0, extensions: { KHR_texture_transform } });

  test.each([
    ["a diffuse colour", { material: specular({ diffuseFactor: [1, 0, 0, 1] }) }, "rrrrrrrr"],
    ["a diffuse texture", { material: specular({ diffuseTexture: { index: 0 } }) }, "rrrrgggg"],
    ["a glow on a colour", { material: { ...base([0, 1, 0, 1]), emissiveFactor: [1, 0, 0] } }, "yyyyyyyy"],
    [
      "a glow's texture",
      { material: { ...textured, emissiveFactor: [1, 1, 1], emissiveTexture: { index: 1 } }, images: ["rg", "kgkk"] },
      "rryygggg",
    ],
    [
      "a glow's strength",
      {
        material: {
          ...base([0, 0, 0, 1]),
          emissiveFactor: [0.01, 0, 0],
          extensions: { KHR_materials_emissive_strength: { emissiveStrength: 100 } },
        },
      },
      "rrrrrrrr",
    ],
    [
      "vertex colours under a texture",
      { material: textured, images: ["wy"], data: { COLOR_0: four([0, 0, 1]) } },
      "bbbbkkkk",
    ],
    ["an opaque material's alpha", { material: base([1, 1, 1, 0], { index: 0 }), images: ["-r"] }, "wwwwrrrr"],
    ["a mask's cutoff", { material: { ...textured, alphaMode: "MASK", alphaCutoff: 0.7 }, images: ["-r"] }, "....rrrr"],
    [
      "a mask's factor",
      { material: { ...base([1, 1, 1, 0.6], { index: 0 }), alphaMode: "MASK" }, images: ["-r"] },
      "....rrrr",
    ],
    ["repeating", { material: textured, data: { TEXCOORD_0: across(-1, 3) } }, "rgrgrgrg"],
    ["mirroring", { material: textured, data: { TEXCOORD_0: across(-1, 3) }, sampler: { wrapS: 33648 } }, "grrggrrg"],
    ["clamping", { material: textured, data: { TEXCOORD_0: across(-1, 3) }, sampler: { wrapS: 33071 } }, "rrrggggg"],
    [
      "a transform's own coordinates",
      { material: transformed({ texCoord: 1, scale: [2, 1] }), data: { TEXCOORD_1: across(1, 0) } },
      "ggrrggrr",
    ],
    [
      "a morph's starting weight",
      {
        data: { shift: four([1, 0, 0]) },
        primitive: { targets: [{ POSITION: 0 }] },
        nodes: [{ mesh: 0, weights: [0.25] }],
      },
      "..wwwwww",
    ],
    [
      "instances",
      {
        data: {
          at: [
            [-0.75, 0, 0],
            [0.75, 0, 0],
          ],
        },
        nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }],
      },
      "ww....ww",
    ],
    [
      "a hidden node",
      {
        nodes: [
          { mesh: 0, scale: [0.5, 1, 1] },
          { children: [2], extensions: { KHR_node_visibility: { visible: false } } },
          { mesh: 0 },
        ],
      },
      "wwww....",
    ],
    [
      "a skin, whose own node has no say",
      {
        data: {
          binds: [
            [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
            [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
          ],
          JOINTS_0: four([0, 1, 0, 0]),
          WEIGHTS_0: four([0.5, 0.5, 0, 0]),
        },
        nodes: [
          { mesh: 0, skin: 0, scale: [0.01, 0.01, 0.01] },
          { scale: [0.25, 1, 1] },
          { scale: [0.5, 1, 1], translation: [0.5, 0, 0] },
        ],
        skins: [{ joints: [1, 2], inverseBindMatrices: 0 }],
      },
      "..wwww..",
    ],
  ])("%s is followed", async (_, model, row) => {
    expect(await load(square(model))).toMatchObject({ row, warnings: "" });
  });

  test("what is unlit or glows keeps its colour in the dark", async () => {
    const rowOf = async (material) => (await load(square({ material }), "0, 0, 1, 0")).row;
    expect(await rowOf({})).not.toContain("w");
    expect(await rowOf({ extensions: { KHR_materials_unlit: {} } })).toBe("wwwwwwww");
    expect(await rowOf({ emissiveFactor: [1, 1, 1] })).toBe("wwwwwwww");
  });

  test("what is not drawn is named, and need not be there or be readable", async () => {
    const material = {
      ...base([1, 0, 0, 0.4]),
      alphaMode: "BLEND",
      normalTexture: { index: 2 },
      extensions: { KHR_materials_sheen: {} },
    };
    const extensions = ["KHR_materials_sheen", "KHR_texture_basisu", "KHR_lights_punctual"];
    const rest = {
      animations: [{ samplers: [{ input: 99 }] }],
      extensionsUsed: extensions,
      extensionsRequired: extensions,
    };
    expect(await load(square({ material, ...rest }))).toMatchObject({
      row: "rrrrrrrr",
      warnings:
        "a.gltf uses what Mote leaves out: KHR_lights_punctual; animations; normal maps; KHR_materials_sheen; half-transparency.",
    });
  });
});

describe("OBJ", () => {
  const SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0\nvt 1\nusemtl m\nf 1/1 2/2 3/2 4/1\n";
  const painted = (lines, header = "") => ({
    "a.obj": `mtllib a.mtl\n${SQUARE}`,
    "a.mtl": `${header}newmtl m\n${lines}\nnewmtl unused\nmap_Kd gone.png`,
    "rg.png": png("rg"),
    "wy.png": png("wy"),
    "kw.png": png("kw"),
  });

  test.each([
    ["Kd 0.5", "mmmmmmmm"],
    ["KD 1,0 0,0 0,0", "rrrrrrrr"],
    ["Kd xyz 0.3576 0.7152 0.1192", "gggggggg"],
    ["Kd 0 1 0\nKe 1 0 0", "yyyyyyyy"],
    ["Kd 0 0 0\nmap_Kd rg.png", "rrrrgggg"],
    ["Kd 0 0 1\nmap_Kd wy.png", "bbbbkkkk"],
    ["Kd 0 0 0\nmap_Ke rg.png", "rrrrgggg"],
    ["map_Kd -s 2 -o 0.5 rg.png", "ggrrggrr"],
    ['map_Kd -clamp on -imfchan r -s 4 1 1 -blendu off "rg.png"', "rggggggg"],
    ["map_Kd rg.png\nmap_d kw.png", "....gggg"],
    ["Kd 1 0 0\nTr 1", "rrrrrrrr"],
  ])("%j is followed", async (lines, row) => {
    expect(await load(painted(lines))).toMatchObject({ row, warnings: "" });
  });

  test("Blender's colours are in linear light", async () => {
    expect((await load(painted("Kd 0.2159 0.2159 0.2159", "# Blender 4.2 MTL File\n"))).row).toBe("mmmmmmmm");
  });

  test.each([
    ["decimal commas", "v 0,0 0 0\nv 0,5 0 0\nv 0,5 1,0 0\nv 0 1 0\nf 1 2 3 4", "wwww...."],
    ["weights and two coordinates", "v 0 0 0 1\nv 0.5 0\nv 0.5 1 0 0.3\nv 0 1\nf 1//1 2//1 3//1 4//1", "wwww...."],
    [
      "colours up to 255, and a vertex without",
      `v 9 9 9\n${SQUARE.replace(/^v .*/gm, "$& 255 0 0").replace(/usemtl.*/s, "f 2 3 4 5")}`,
      "rrrrrrrr",
    ],
    ["two libraries on a line", `mtllib b.mtl a.mtl\n${SQUARE}`, "gggggggg"],
    ["no library, and its namesake beside it", SQUARE, "gggggggg"],
    [
      "a material named in Latin-1",
      Buffer.from(`mtllib b.mtl\n${SQUARE.replace("usemtl m", "usemtl t\xe9")}`, "latin1"),
      "bbbbbbbb",
    ],
  ])("a file with %s reads as its author meant", async (_, obj, row) => {
    const latin1 = Buffer.from("newmtl t\xe9\nKd 0 0 1\nnewmtl t\xe8\nKd 1 0 0", "latin1");
    expect(await load({ "a.obj": obj, "a.mtl": "newmtl m\nKd 0 1 0", "b.mtl": latin1 })).toMatchObject({
      row,
      warnings: "",
    });
  });

  test("what is not drawn is named", async () => {
    const files = { ...painted("Kd 1 0 0\nd 0.5\nbump gone.png\nmap_Kd a.tga"), "a.tga": "\0\0\x02" };
    files["a.obj"] += "l 1 2\nusemtl other\nf 1 1 1";
    expect(await load(files)).toMatchObject({
      row: "rrrrrrrr",
      warnings:
        "a.obj uses what Mote leaves out: points and lines; bump and normal maps; textures that are not PNG or JPEG (a.tga); " +
        "materials that no MTL file defines, so their faces are white (other); half-transparency.",
    });
  });
});
