// The font of `print`: 4 x 4 cells, with letters and digits in the left three columns.
import { bankTypeface } from "./bank-font.ts";
import { Font, type Glyph } from "./font.ts";

const CELL = 4;
const LINE_HEIGHT = 6;

/** Each strip is its characters, then the four rows of their cells. */
const STRIPS = [
  [
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    ".#..##...##.##..###.###..##.#.#.###...#.#.#.#...#.#.##..###.###..#..##...##.###.#.#.#.#.#.#.#.#.#.#.###.",
    "#.#.###.#...#.#.##..#...#...###..#....#.##..#...###.#.#.#.#.#.#.#.#.#.#.#....#..#.#.#.#.#.#..#..#.#..#..",
    "###.#.#.#...#.#.#...##..#.#.#.#..#..#.#.#.#.#...###.#.#.#.#.###.#.#.##....#..#..#.#.#.#.###..#...#..#...",
    "#.#.###..##.##..###.#....##.#.#.###..#..#.#.###.#.#.#.#.###.#....##.#.#.##...#..###..#..###.#.#..#..###.",
  ],
  [
    "0123456789!\"#$%&'()*+,-./:",
    ".#...#..##..###.#.#.###.#...###.###.###..#..#.#..#.#.##.#..#.#...#....#.#...#.#...................#..#..",
    "#.#.##....#..##.#.#.##..###...#.###.#.#..#..#.#.######....#.###..#...#...#...#...#...............#......",
    "#.#..#...#....#.###...#.#.#..#..#.#.###.........####.##..#..#.#......#...#..#.#.###..#..###......#...#..",
    ".#..###.###.##....#.##..###..#..###...#..#......#.#.##..#..#.###......#.#........#..#........#..#.......",
  ],
  [
    ";<=>?@[\\]^_`{|}~",
    ".#....#.###.#...##...##..##.#...##...#......#....##..#..##......",
    ".....#.......#....#.#.##.#...#...#..#.#......#..##...#...##..#.#",
    ".#....#.###.#.......#....#...#...#...............#...#...#..#.#.",
    "#................#...##..##...#.##......###......##..#..##......",
  ],
];

/** Each string is a plain letter, then the letters that are drawn as it. */
const ACCENTED = ["aàáâãäå", "cç", "eèéêë", "iìíîï", "nñ", "oòóôõö", "uùúûü", "yýÿ"];

export function builtInFont(): Font {
  const characters = STRIPS.map(([names]) => names);
  const width = characters[0].length * CELL;
  const picture = STRIPS.flatMap(([, ...rows]) => rows.map((row) => row.padEnd(width, "."))).join("");
  const pixels = Uint8Array.from(picture, (mark) => (mark === "#" ? 1 : 0));
  const image = { width, height: STRIPS.length * CELL, pixels };
  const banks = [{ x: 0, y: 0, width: CELL, height: CELL, characters }];
  const face = bankTypeface({ name: "", image, banks, spaceWidth: CELL });
  const cut = (character: string): Glyph | undefined => {
    const plain = ACCENTED.find((letters) => (letters + letters.toUpperCase()).includes(character))?.[0] ?? character;
    return face.cut(/[a-z]/.test(plain) ? plain.toUpperCase() : plain);
  };
  return new Font({ ...face, lineHeight: LINE_HEIGHT, cut });
}
