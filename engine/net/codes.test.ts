import { expect, test } from "vitest";
import { codeFrom, codeInLink, linkTo, readCode, spacedCode } from "./codes.ts";

test("every sign of a new code is as likely as any other, and reads back as itself", () => {
  const signs = codeFrom(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  expect(new Set([...signs].map((sign) => signs.split(sign).length - 1))).toEqual(new Set([8]));
  expect(readCode(spacedCode(signs.slice(0, 8)).toLowerCase())).toBe(signs.slice(0, 8));
});

test.each([
  [" k7mq-2xfa ", "K7MQ2XFA"],
  ["jam_night", "JAMNIGHT"],
  ["Cafe\u0301", "CAFÉ"],
  ["", undefined],
  ["<b>", undefined],
  ["A".repeat(33), undefined],
])("the typed code %j is %j", (typed, code) => {
  expect(readCode(typed)).toBe(code);
});

test("a link carries its code", () => {
  const link = linkTo("https://example.test/game/?v=2#screen=OLD", "pad", "CAFÉ");
  expect(link).toBe("https://example.test/game/?v=2#pad=CAF%C3%89");
  expect([codeInLink(link, "pad"), codeInLink(link, "room")]).toEqual(["CAFÉ", undefined]);
  expect([codeInLink("#room=A&screen=B", "screen"), codeInLink("#pad=%", "pad")]).toEqual(["B", "%"]);
});
