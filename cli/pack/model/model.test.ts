import { Document, NodeIO } from "@gltf-transform/core";
import { encode as encodeJpeg } from "jpeg-js";
import { describe, expect, test } from "vitest";
import { decodeCartridge } from "../../../engine/cartridge/decode.ts";
import type { MeshPart } from "../../../engine/cartridge/model.ts";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { TestGame } from "../../../tooling/testing/game.ts";
import { encodeCartridge } from "../encode.ts";
import { encodeRgbaPng } from "../image/png.ts";
import { pack } from "../pack.ts";
import { Packer } from "../packer.ts";

type Files = Record<string, string | Uint8Array>;
const colors = ["#000000", "#ffffff", "#ff0000", "#0000ff", "#bcbcbc", "#808080"];
const [WHITE, RED, BLUE, LIGHT_GREY, GREY] = [2, 3, 4, 5, 6];
const SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const RED_AND_HOLE = encodeRgbaPng({ width: 2, height: 1, rgba: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 0) });

/** The first of the files is the model. */
function folderWith(files: Files, source = "") {
  const manifest = { colors, resolution: { width: 16, height: 16 }, models: [Object.keys(files)[0]] };
  const folder = writeFolder({ "_tiny.json": JSON.stringify(manifest), "game.lua": source, ...files });

  return folder;
}

async function partsOf(files: Files) {
  return (await new Packer(folderWith(files)).pack()).cartridge.models?.[0].parts as MeshPart[];
}

/** Each triangle's area as seen from +z: positive when that is its front. */
function areas({ positions, corners }: MeshPart) {
  return Array.from({ length: corners.length / 3 }, (_, n) => {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * corners[3 * n + corner]));
    return ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2;
  });
}

describe("OBJ", () => {
  const obj = `mtllib my paints.mtl\n${SQUARE}f 1 2 3\nusemtl dull grey\nf 1 3 4\no other\nl 1 2\nusemtl blue\nf -1 -2 -3 -4\n`;
  const mtl = "newmtl dull grey\nKd 0.5 0.5 0.5\nnewmtl blue\nKd 0 0 0.9\n";

  test("materials become palette colours, and shared corners one vertex", async () => {
    const parts = await partsOf({ "art/a.obj": obj, "art/my paints.mtl": mtl });
    expect(parts.map((part) => [...part.colors])).toEqual([[WHITE], [GREY], [BLUE, BLUE]]);
    expect(parts[2].positions.length).toBe(12);
  });

  test.each([
    ["a byte-order mark and CRLF", (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR alone", (text: string) => text.replaceAll("\n", "\r")],
    ["tabs, indents and comments", (text: string) => text.replaceAll(" ", "\t ").replaceAll("\n", " #note\n  ")],
    ["a Latin-1 comment", (text: string) => Buffer.from(`# caf\xe9\n${text}`, "latin1")],
  ])("reads alike with %s", async (_, save) => {
    expect(await partsOf({ "a.obj": save(obj), "my paints.mtl": save(mtl) })).toEqual(
      await partsOf({ "a.obj": obj, "my paints.mtl": mtl }),
    );
  });

  test("a concave face keeps its notch", async () => {
    const [part] = await partsOf({ "a.obj": "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n" });
    expect(areas(part).map(Math.abs)).toEqual([2, 2]);
  });

  test("a texture is found by its bare name, may be a JPEG, and is the right way up", async () => {
    const jpeg = encodeJpeg({
      width: 1024,
      height: 1,
      data: new Uint8Array(4096).map((_, at) => (at % 4 === 2 ? 255 : 0)),
    }).data;
    const [part] = await partsOf({
      "a.obj": `mtllib a.mtl\n${SQUARE}vt 0 0\nvt 1 0.25\nusemtl m\nf 1/1 2/2 3/2\n`,
      "a.mtl": "newmtl m\nmap_Kd -s 1 1 1 C:\\art\\sea 2.jpg\n",
      "sea 2.jpg": jpeg,
    });
    expect([part.texture?.width, ...new Set(part.texture?.pixels)]).toEqual([512, BLUE]);
    expect([...(part.uvs ?? [])]).toEqual([0, 1, 1, 0.75, 1, 0.75]);
  });

  test("a missing or wrong material file is a warning, and saving it or the model changes the running game", async () => {
    const source = `local m = mesh3d.load("a.obj") gfx3d.light(0, 0, -1) cam3d.ortho(1) cam3d.look(0.5, 0.5, 5, 0.5, 0.5, 0)
      function _draw() gfx.cls() gfx3d.draw(m) end`;
    const folder = folderWith({ "a.obj": `mtllib a.mtl\nusemtl m\n${SQUARE}f 1 2 3` }, source);
    const packer = new Packer(folder);
    const { cartridge, warnings } = await packer.pack();
    expect(warnings).toEqual([expect.stringContaining("a.obj names a.mtl")]);
    const game = new TestGame(decodeCartridge(encodeCartridge(cartridge))).play();
    expect([game.pixel(14, 14), game.pixel(1, 1)]).toEqual([WHITE, 1]);
    writeFolder({ "a.mtl": "<html>404</html>" }, folder);
    expect((await packer.pack()).warnings).toEqual([
      expect.stringContaining("a.mtl, named by a.obj, holds no material"),
    ]);
    writeFolder({ "a.mtl": "newmtl m\nKd 1 0 0" }, folder);
    game.console.reload((await packer.pack()).cartridge);
    expect(game.play().pixel(14, 14)).toBe(RED);
    writeFolder({ "a.obj": `${SQUARE}f 1 3 4` }, folder);
    game.console.reload((await packer.pack()).cartridge);
    expect([game.play().pixel(14, 14), game.pixel(1, 1)]).toEqual([1, WHITE]);
  });
});

test("packing at once refuses a game with models, which it would leave out", () => {
  expect(() => pack(folderWith({ "a.obj": `${SQUARE}f 1 2 3` }))).toThrow("has 3D models");
});

/** A square as a strip of two triangles, placed twice: plainly, and mirrored under a parent that moves it. */
function squares(textured: boolean) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: "VEC2" | "VEC3", values: number[]) =>
    document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);
  const material = document.createMaterial().setBaseColorFactor(textured ? [1, 1, 1, 1] : [0.5, 0.5, 0.5, 1]);
  if (textured)
    material
      .setAlphaMode("MASK")
      .setBaseColorTexture(document.createTexture().setImage(RED_AND_HOLE).setMimeType("image/png"));
  const primitive = document.createPrimitive().setMode(5).setMaterial(material);
  primitive.setAttribute("POSITION", accessor("VEC3", [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]));
  primitive.setAttribute("TEXCOORD_0", accessor("VEC2", [0, 1, 1, 1, 0, 0, 1, 0]));
  const mesh = document.createMesh().addPrimitive(primitive);
  const mirrored = document.createNode().setScale([-2, 1, 1]).setMesh(mesh);
  document
    .createScene()
    .addChild(document.createNode().setMesh(mesh))
    .addChild(document.createNode().setTranslation([0, 0, 7]).addChild(mirrored));
  return document;
}

describe("glTF", () => {
  test("nodes place their meshes, fronts stay fronts, and colours are linear", async () => {
    const parts = await partsOf({ "a.glb": await new NodeIO().writeBinary(squares(false)) });
    expect(parts.map(areas)).toEqual([
      [0.5, 0.5],
      [1, 1],
    ]);
    expect(parts.map((part) => [part.positions[2], part.colors[0], part.twoSided])).toEqual([
      [0, LIGHT_GREY, false],
      [7, LIGHT_GREY, false],
    ]);
  });

  test("side files and an embedded copy give the same model, with its texture once and holes included", async () => {
    const { json, resources } = await new NodeIO().writeJSON(squares(true));
    const parts = await partsOf({ "a.gltf": JSON.stringify(json), ...resources });
    expect(parts.map(areas)).toEqual([[0.5, 0.5, 1, 1]]);
    expect([...(parts[0].texture?.pixels ?? [])]).toEqual([RED, 0]);
    expect(parts).toEqual(await partsOf({ "a.glb": await new NodeIO().writeBinary(squares(true)) }));
  });

  test("a file that is cut short says so", async () => {
    const whole = await new NodeIO().writeBinary(squares(false));
    await expect(partsOf({ "a.glb": whole.subarray(0, -9) })).rejects.toThrow("a.glb is cut short");
    const split = { "a.gltf": triangle({ buffers: [{ uri: "a.bin", byteLength: 36 }] }), "a.bin": new Uint8Array(35) };
    await expect(partsOf(split)).rejects.toThrow("a.bin, named by a.gltf, is cut short.");
  });
});

const gltf = (rest: object) => JSON.stringify({ asset: { version: "2.0" }, ...rest });
const POINTS = { bufferView: 0, componentType: 5126, type: "VEC3", count: 3 };
const triangle = (rest: object) =>
  gltf({
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [POINTS],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: `data:;base64,${Buffer.alloc(36).toString("base64")}` }],
    ...rest,
  });

test.each([
  ["a.fbx", "", "is not an OBJ, glTF or GLB file"],
  ["a.obj", SQUARE, "has no faces"],
  ["a.obj", `${SQUARE}f 1 2 9`, "a vertex that is missing"],
  ["a.obj", "# one\nv 1, 2, 3\nf 1 1 1", 'a.obj:2: "1," is not a number'],
  ["a.obj", "v 0 0 nan\nf 1 1 1", "not a number"],
  ["a.obj", "f 1 1 1\n".repeat(200_001), "more triangles than the limit of 200000"],
  ["a.obj", `${SQUARE}f ${"1 2 3 4 ".repeat(5000)}`, "a face with more corners than the limit"],
  ["a.obj", Buffer.from(SQUARE, "utf16le"), "not UTF-8"],
  ["a.gltf", "{", "a.gltf"],
  ["a.gltf", gltf({ asset: { version: "1.0" } }), "export it as glTF 2"],
  ["a.gltf", gltf({ extensionsRequired: ["KHR_draco_mesh_compression"] }), "without compression"],
  ["a.gltf", triangle({ accessors: [{ ...POINTS, count: 2e9 }] }), "more triangles than the limit"],
  ["a.gltf", triangle({ accessors: [{ ...POINTS, count: 4 }] }), 'past the end of "bufferViews[0]"'],
  ["a.gltf", triangle({ accessors: [] }), 'refers to "accessors[0]", which is not there'],
  ["a.gltf", gltf({ nodes: [{ children: [1] }, { children: [0] }] }), "do not form a tree"],
  ["a.gltf", triangle({ buffers: [{ uri: "../secret.bin" }] }), "outside the game's folder"],
  ["a.gltf", triangle({ meshes: [{ primitives: 1 }] }), '"meshes[0].primitives" must be a list, not 1.'],
])("broken model %#: the error names %s and the cause", async (name, content, cause) => {
  const failure = await partsOf({ [name]: content }).catch((error) => error.message);
  expect(failure).toContain(name);
  expect(failure).toContain(cause);
});
