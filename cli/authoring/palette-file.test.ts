import { expect, test } from "vitest";
import { readPaletteFile } from "./palette-file.ts";

const read = (file, content) => readPaletteFile(Buffer.from(content, "latin1"), file);
const RIFF = "RIFF\x22\0\0\0PAL note\x01\0\0\0x\0data\x0c\0\0\0\0\x03\x02\0\xff\x88\0\0\x01\x02\x03\0";

test.each([
  ["a.hex", "ff8800\n010203\n"],
  ["a.HEX", "\xef\xbb\xbf#FF8800 \r\n\r\n00000000\r\n010203ff\r\nff8800"],
  ["a.gpl", "GIMP Palette\nName: Caf\xe9\nColumns: 2\n#Colors: 2\n255\t136\t0\tff8800\n  1   2   3 0 is its name\n"],
  ["a.gpl", "GIMP Palette\rChannels: RGBA\r#\r9 9 9 0 Clear\r255 136 0 255 Orange\r1 2 3 128\r"],
  ["a.pal", "JASC-PAL\r\n0100\r\n2\r\n255 136 0\r\n1 2 3 255\r\n\x1a"],
  ["a.pal", RIFF],
  ["a.pal", `\xff\x88\0${"\x01\x02\x03".repeat(255)}`],
])("%s is read in its own order: %#", (file, content) => {
  expect(read(file, content)).toEqual(["#FF8800", "#010203"]);
});

test.each([
  ["a.hex", "ff8800\n\nff88", "a.hex:3: this line must be a colour such as ff8800."],
  ["a.hex", Buffer.from("\ufeffff8800", "utf16le").toString("latin1"), "a.hex is not UTF-8 text"],
  ["a.hex", "", "a.hex has no colours."],
  ["a.gpl", "GIMP Palette\n1 2 300", "a.gpl:2: this line must be red, green and blue"],
  ["a.gpl", "GIMP Palette\n1 2", "a.gpl:2:"],
  ["a.gpl", "1 2 3", "a.gpl is not a palette"],
  ["a.pal", "JASC-PAL\n0100\n3\n1 2 3", "a.pal has fewer colours than it says."],
  ["a.pal", RIFF.slice(0, -2), "a.pal is damaged or cut short."],
])("a bad %s is refused: %#", (file, content, message) => {
  expect(() => read(file, content)).toThrow(message);
});
