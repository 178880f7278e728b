import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { decodePng, encodeRgbaPng } from "./png.ts";

const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

function chunk(name, bytes) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(bytes)]);
  return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
}

function word(value) {
  return Buffer.from(value.toString(16).padStart(8, "0"), "hex");
}

/** Two pixels in a row, unless `width` says otherwise. `data` is hex, with each scanline's filter byte. */
function png({ type, depth = 8, interlaced = 0, width = 2, data, ...chunks }) {
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", [...word(width), ...word(1), depth, type, 0, 0, interlaced]),
    ...Object.entries(chunks).map(([name, hex]) => chunk(name, Buffer.from(hex, "hex"))),
    chunk("IDAT", deflateSync(Buffer.from(data.replaceAll(" ", ""), "hex"))),
    chunk("IEND", []),
  ]);
}

const CLEAN = png({ type: RGBA, data: "00 555555ff 00000000" });

test.each([
  ["RGBA", CLEAN],
  ["16-bit RGBA", png({ type: RGBA, depth: 16, data: "00 555555555555ffff 0000000000000000" })],
  ["interlaced RGBA", png({ type: RGBA, interlaced: 1, data: "00 555555ff 00 00000000" })],
  ["RGB with tRNS", png({ type: RGB, tRNS: "00ff000000ff", data: "00 555555 ff00ff" })],
  ["RGB with gamma", png({ type: RGB, gAMA: "000186a0", tRNS: "000000000000", data: "00 555555 000000" })],
  ["grey with alpha", png({ type: GREY_ALPHA, data: "00 55ff 0000" })],
  ["2-bit grey with tRNS", png({ type: GREY, depth: 2, tRNS: "0003", data: "00 70" })],
  ["16-bit grey with tRNS", png({ type: GREY, depth: 16, tRNS: "5556", data: "00 5555 5556" })],
  ["indexed", png({ type: INDEXED, PLTE: "000000555555", tRNS: "00", data: "00 01 00" })],
  [
    "interlaced 1-bit indexed",
    png({ type: INDEXED, depth: 1, interlaced: 1, PLTE: "000000555555", tRNS: "00", data: "00 80 00 00" }),
  ],
  ["with a damaged comment", png({ type: RGBA, tEXt: "6100", data: "00 555555ff 00000000" }).fill(0, 43, 47)],
  [
    "with more transparency than colours",
    png({ type: INDEXED, PLTE: "000000555555", tRNS: "00ff00", data: "00 01 00" }),
  ],
  ["without its last chunk", CLEAN.subarray(0, -12)],
  ["with bytes after its end", Buffer.concat([CLEAN, Buffer.from("more")])],
])("%s gives a grey pixel and a clear one", (_, bytes) => {
  expect(Buffer.from(decodePng(bytes, "a.png").rgba).toString("hex")).toBe("555555ff00000000");
});

test.each([
  [Buffer.alloc(0), "a.png is not a PNG image."],
  [CLEAN.subarray(0, 50), "a.png is cut short: the end of the PNG image is missing."],
  [CLEAN.map((byte, at) => (at === 45 ? ~byte : byte)), "a.png is a damaged PNG image."],
  [png({ type: RGBA, width: 100, data: "00 555555ff" }), "a.png is a damaged PNG image."],
  [png({ type: RGBA, width: 8193, data: "00" }), "a.png is 8193 x 1 pixels; the limit is 8192 x 8192."],
])("a bad file is refused by name: %#", (bytes, message) => {
  expect(() => decodePng(bytes, "a.png")).toThrow(message);
});

const profile = (text) => `6100 00${deflateSync(Buffer.from(text)).toString("hex")}`.replace(" ", "");

test.each([
  [{ acTL: "0000000200000000" }, "animation"],
  [{ gAMA: "000186a0" }, "a gamma or colour profile"],
  [{ iCCP: profile("desc Display P3") }, "a gamma or colour profile"],
  [{ eXIf: "4d4d002a000000080001011200030000000100060000" }, "an Exif orientation"],
  [{ gAMA: "0000b18f" }, undefined],
  [{ iCCP: profile("desc sRGB IEC61966-2.1"), gAMA: "000186a0" }, undefined],
])("%o is warned of as %s", (chunks, feature) => {
  const { warnings } = decodePng(png({ type: RGBA, data: "00 555555ff 00000000", ...chunks }), "a.png");
  expect(warnings).toEqual(feature ? [expect.stringContaining(`a.png uses what Mote leaves out: ${feature}`)] : []);
});

test("another library's files are read, and it reads ours", () => {
  const pixels = fc.uint8Array({ minLength: 60, maxLength: 60 });
  const agree = (data, colorType) => {
    const theirs = PNG.sync.write({ width: 5, height: 3, data: Buffer.from(data) } as PNG, { colorType });
    const image = decodePng(theirs, "a.png");
    expect(Buffer.from(image.rgba)).toEqual(PNG.sync.read(theirs).data);
    expect(PNG.sync.read(Buffer.from(encodeRgbaPng(image))).data).toEqual(Buffer.from(image.rgba));
  };
  fc.assert(fc.property(pixels, fc.constantFrom(GREY, RGB, GREY_ALPHA, RGBA), agree), { seed: 1, numRuns: 40 });
});
