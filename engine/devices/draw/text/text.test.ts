import { expect, test } from "vitest";
import { runGame } from "../../../../tooling/testing/game.ts";
import { moteFont } from "./mote-font.ts";
import { STRIPS } from "./mote-glyphs.ts";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));
const run = (source) => runGame(`gfx.cls(0) text.font("mote") ${source}`);
const lines = (text, style) => run(`console.log(table.concat(text.lines([=[${text}]=], ${style}), "|"))`).log[0];

test("each strip of the font has a picture for each of its characters, with even rows", () => {
  for (const [characters, , ...rows] of STRIPS) {
    const widths = rows.map((row) => row.split(" ").map(({ length }) => length));
    expect(widths[0], characters).toHaveLength(characters.length);
    expect(widths, characters).toEqual(rows.map(() => widths[0]));
  }
});

test("the font has Latin-1, Latin Extended-A and typographic punctuation, and tells its letters apart", () => {
  const font = moteFont();
  const missing = [];
  font.onMissing = (character) => missing.push(character);
  const all = [...range(0x20, 0x7e), ...range(0xa0, 0x17f), ..."‘’‚“”„–—…•‹›€†‡‰™șț"];
  const shapes = new Map(all.map((character) => [character, font.glyph(character.codePointAt(0))]));
  expect(missing).toEqual([]);
  const distinct = all.filter((character) => /[\p{L}\d]/u.test(character) && character !== "Đ");
  const picture = ({ mask, top }) => `${top} ${mask.width} ${mask.pixels.join("")}`;
  expect(new Set(distinct.map((character) => picture(shapes.get(character)))).size).toBe(distinct.length);
});

test("a missing character is a box, and is reported once", () => {
  const game = run('text.print("日", 0, 0, 2) text.print("日\\t", 20, 0, 2) console.log(text.width("日\\t"))');
  expect([game.pixel(0, 2), game.pixel(2, 5), game.pixel(24, 8), game.log]).toEqual([2, 0, 2, ["6"]]);
  expect(game.warnings).toEqual([expect.stringContaining('The font "mote" has no "日" (U+65E5)')]);
});

test("in the tiny font it takes no room, as in Tiny", () => {
  const game = runGame('console.log(text.width("aßb"))');
  expect([game.log, game.warnings.length]).toEqual([["8"], 1]);
});

test.each([
  ["one two three", 40, "one two|three"],
  ["a\n\nb", 40, "a||b"],
  ["a one\u00a0two", 36, "a|one\u00a0two"],
  ["日本語の文章です", 18, "日本語|の文章|です"],
  ["これは。次です", 18, "これ|は。次|です"],
  ["彼は「行く」と", 18, "彼は|「行|く」と"],
  ["これはMoteです", 30, "これは|Moteで|す"],
])("%j wraps at %i pixels", (text, width, expected) => {
  expect(lines(text, `{ width = ${width} }`)).toBe(expected);
});

test("lines keep their colours, and only listed names are tags", () => {
  const style = "{ width = 40, colors = { a = 3, b = 4 } }";
  expect(lines("one [a]two [b]three[/] x[/] [c] [/]", style)).toBe("one [a]two[/]|[b]three[/][a] x[/]|[c] [/]");
  expect(lines("[a]x[/].", "{}")).toBe("[a]x[/].");
});

test("tags colour their words and take no room", () => {
  const tagged = run('text.draw("a[red]b[/]c", 1, 1, { color = 2, colors = { red = 9 } })');
  const pieced = run('text.print("abc", 1, 1, 2) text.print("b", 1 + text.width("a"), 1, 9)');
  expect(tagged.pixels).toEqual(pieced.pixels);
});

test("reveal counts characters, in the lines of the whole text", () => {
  const draw = (count) =>
    run(
      `console.log(text.draw("été [x]wide[/]", 0, 0, { width = 30, color = 2, colors = { x = 2 }, reveal = ${count} }))`,
    );
  expect(draw(5.9).pixels).toEqual(run('text.print("été\\nw", 0, 0, 2)').pixels);
  expect([-1, 7, 8, 99].map((count) => draw(count).log[0])).toEqual(["false", "false", "true", "true"]);
  expect(draw(0).pixels).toEqual(run("").pixels);
});

test("text.length is the least reveal that shows everything", () => {
  const { log } = run(`local words, style = "été\\n[x]日本[/] [y]", { colors = { x = 2 } }
    local length = text.length(words, style)
    local function shows_all(count) return text.draw(words, 0, 0, merge(style, { reveal = count })) end
    console.log(length) console.log(shows_all(length - 1)) console.log(shows_all(length))`);
  expect(log).toEqual(["10", "false", "true"]);
});

test("an accent above the line is drawn even when the line itself is clipped away", () => {
  expect(run('gfx.clip(0, 0, 64, 10) text.print("Ê", 0, 10, 2)').pixels).toContain(2);
});
