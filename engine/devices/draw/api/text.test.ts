import { expect, test } from "vitest";
import { runGame } from "../../../../tooling/testing/game.ts";
import { drawn, pngOf, smallScreen } from "../../../../tooling/testing/pictures.ts";

/** "a" is one pixel and "é" two, each with a gap after it. */
const banks = [
  { name: "narrow", width: 2, height: 1, characters: ["a"] },
  { name: "wide", width: 3, height: 1, x: 2, characters: ["é"] },
];
const dots = {
  manifest: { fonts: [{ name: "dots", spritesheet: "font.png", spaceWidth: 1, banks }] },
  files: { "font.png": pngOf(["1.11."]) },
};
const picture = (width, height, call) => drawn(width, height, `text.font("dots") text.draw(${call})`, dots);

test("without a style it is text.print", () => {
  expect(drawn(20, 12, 'text.draw("Hi é\\n!\\255?", 1, 1)')).toEqual(
    drawn(20, 12, 'text.print("Hi é\\n!\\255?", 1, 1)'),
  );
});

test("aligns each line to the point", () => {
  expect(picture(8, 2, '"a\\naé", 4, 0, {align = "center"}')).toEqual(["...5....", "..5.55.."]);
  expect(picture(6, 3, '"a\\naé", 6, 3, {align = "right", valign = "bottom"}')).toEqual(["......", "....5.", ".5.55."]);
});

test("wraps at spaces, which vanish at the break", () => {
  expect(picture(7, 3, '"a a  é aa", 0, 0, {width = 5, color = 2}')).toEqual(["2..2...", "22.....", "2.2...."]);
});

test("breaks a word that is too wide, between characters", () => {
  expect(picture(6, 3, '"aaéé", 0, 0, {width = 5}')).toEqual(["5.5...", "55....", "55...."]);
  expect(picture(3, 2, '"éa", 0, 0, {width = 0}')).toEqual(["55.", "5.."]);
});

test("draws an outline behind every letter, and a shadow below", () => {
  expect(picture(5, 4, '"aa", 1, 1, {outline = 2, shadow = 3}')).toEqual(["22222", "25252", "22222", "33333"]);
});

test("scales, keeping a one-pixel outline", () => {
  expect(picture(5, 4, '"a", 1, 1, {scale = 2, outline = 2}')).toEqual(["2222.", "2552.", "2552.", "2222."]);
});

test("text.size measures what is drawn", () => {
  const source = `console.log(text.size("ab cd ef", {width = 20, spacing = 1}))
    console.log(text.size("ab\\n", {scale = 2})) console.log(text.size(""))`;
  expect(runGame(source).log).toEqual(["20 13", "16 24", "0 6"]);
});

test.each([
  ["{colour = 2}", "unknown key 'colour'; did you mean 'color'?"],
  ['{align = "centre"}', '"left" or "center" or "right" expected, got "centre"'],
  ["2", "table expected, got number"],
])("the style %s is an error", (style, message) => {
  expect(() => runGame(`text.draw("a", 0, 0, ${style})`, smallScreen(4, 4))).toThrow(message);
});

test("print writes any value, without __tostring", () => {
  expect(drawn(16, 4, "print(nil)")).toEqual(drawn(16, 4, 'print("nil", 9)'));
  expect(drawn(16, 4, 'print(setmetatable({}, {__tostring = function() return "x" end}))')).toEqual(
    drawn(16, 4, 'print("tabl")'),
  );
});
