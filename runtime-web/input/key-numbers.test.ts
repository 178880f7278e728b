import { expect, test } from "vitest";
import { codeOfKey, KEYS } from "../../engine/devices/input/keys.ts";
import { keyNumber, physicalKey } from "./key-numbers.ts";

test("every named key has the console's number", () => {
  for (const [name, number] of Object.entries(KEYS)) {
    const code = codeOfKey(number);
    const key = name.length === 1 ? name : code.replace(/^(Shift|Control|Alt)Left$/, "$1");
    expect([name, keyNumber({ code, key })]).toEqual([name, number]);
  }
});

test.each([
  ["German Y", "KeyZ", "y", KEYS.y],
  ["a capital", "KeyA", "A", KEYS.a],
  ["French M", "Semicolon", "m", KEYS.m],
  ["French comma", "KeyM", ",", 94],
  ["French digit row", "Digit6", "-", KEYS["6"]],
  ["Russian letter", "KeyW", "ц", KEYS.w],
  ["Safari's arrow", "Numpad4", "ArrowLeft", KEYS.left],
  ["arrow on a layer", "KeyE", "ArrowUp", KEYS.up],
  ["arrow without a key", "ArrowDown", "Unidentified", KEYS.down],
  ["keypad Enter", "NumpadEnter", "Enter", KEYS.enter],
  ["keypad minus", "NumpadSubtract", "-", 73],
  ["keypad 9", "Numpad9", "9", 70],
  ["right Shift", "ShiftRight", "Shift", KEYS.shift],
  ["shifted slash", "Slash", "?", 97],
  ["Escape", "Escape", "Escape", 9],
  ["Delete", "Delete", "Delete", 21],
  ["F12", "F12", "F12", 87],
  ["quote", "Quote", "'", 101],
  ["a key that Tiny lacks", "IntlBackslash", "<", 0],
])("%s", (_name, code, key, number) => {
  expect(keyNumber({ code, key })).toBe(number);
});

test("an arrow is the arrow key wherever it is", () => {
  expect(physicalKey({ code: "Numpad4", key: "ArrowLeft" })).toBe("ArrowLeft");
  expect(physicalKey({ code: "KeyZ", key: "y" })).toBe("KeyZ");
});
