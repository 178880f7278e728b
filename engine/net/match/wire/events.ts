// Input events as bytes. The common kinds take two to six, and all others travel as JSON. Encoding rounds sticks and
// pointers, so every console, the sender's included, is given what decoding gives.
import { strFromU8, strToU8 } from "fflate/browser";
import {
  type InputEvent,
  inputEventSchema,
  PAD_BUTTONS,
  PAD_SOURCES,
  POINTER_BUTTON_COUNT,
} from "../../../devices/input/events.ts";
import { codeOfKey } from "../../../devices/input/keys.ts";
import { clamp } from "../../../math/clamp.ts";
import { decodeMessage, encodeMessage } from "../../messages.ts";
import { ByteReader, ByteWriter, NO_BYTES } from "./bytes.ts";

/** An event's first byte is its form in three bits, its player in three, and two bits that the form may use. */
const Form = { stick: 0, pad: 1, pointer: 2, button: 3, usualKey: 4, key: 5, json: 6 } as const;
const HAS_A_FORM: readonly InputEvent["type"][] = ["stick", "pad", "pointer", "button", "key"];
const STICK_STEPS = 127;
/** A pointer that is off the picture on the left or the top is at -1. Further than this, it is off on the other side. */
const FARTHEST_PIXEL = 16_000;
const [DOWN, HELD, BUTTON_BITS] = [0x10, 0x20, 0x0f];
const LAST_KEY = 255;

const schema = inputEventSchema();

function writeEvent(out: ByteWriter, event: InputEvent): void {
  const player = ("player" in event && event.player) || 0;
  const begin = (form: number, extra = 0): ByteWriter => out.byte((form << 5) | (player << 2) | extra);
  const axis = (value: number): number => Math.round(clamp(value || 0, -1, 1) * STICK_STEPS) + STICK_STEPS;
  const pixel = (value: number): number => clamp(Math.floor(value || 0), -1, FARTHEST_PIXEL) + 1;
  if (event.type === "stick")
    begin(Form.stick, PAD_SOURCES.indexOf(event.source)).byte(axis(event.x)).byte(axis(event.y));
  else if (event.type === "pad") {
    const state = (event.down ? DOWN : 0) | (event.held ? HELD : 0);
    begin(Form.pad, PAD_SOURCES.indexOf(event.source)).byte(PAD_BUTTONS.indexOf(event.button) | state);
  } else if (event.type === "pointer") begin(Form.pointer).number(pixel(event.x)).number(pixel(event.y));
  else if (event.type === "button") {
    begin(Form.button, Number(event.down)).byte(event.button).number(pixel(event.x)).number(pixel(event.y));
  } else if (event.type === "key") {
    const key = event.key > LAST_KEY ? 0 : event.key;
    if (event.code === codeOfKey(key)) begin(Form.usualKey, Number(event.down)).byte(key);
    else begin(Form.key, Number(event.down)).byte(key).run(strToU8(event.code));
  } else begin(Form.json).run(encodeMessage(event));
}

function known<T>(value: T | undefined): T {
  if (value === undefined) throw new RangeError("There is no such input.");
  return value;
}

function readEvent(bytes: ByteReader): InputEvent {
  const first = bytes.byte();
  const [form, player, extra] = [first >> 5, (first >> 2) & 7, first & 3];
  const down = extra === 1;
  const axis = (): number => Math.min((bytes.byte() - STICK_STEPS) / STICK_STEPS, 1);
  const pixel = (): number => Math.min(bytes.number() - 1, FARTHEST_PIXEL);
  switch (form) {
    case Form.stick:
      return { type: "stick", player, source: known(PAD_SOURCES[extra]), x: axis(), y: axis() };
    case Form.pad: {
      const state = bytes.byte();
      const [source, button] = [known(PAD_SOURCES[extra]), known(PAD_BUTTONS[state & BUTTON_BITS])];
      return { type: "pad", player, source, button, down: (state & DOWN) > 0, ...(state & HELD && { held: true }) };
    }
    case Form.pointer:
      return { type: "pointer", player, x: pixel(), y: pixel() };
    case Form.button: {
      const button = bytes.byte();
      return {
        type: "button",
        player,
        button: known(button < POINTER_BUTTON_COUNT ? button : undefined),
        down,
        x: pixel(),
        y: pixel(),
      };
    }
    case Form.usualKey:
    case Form.key: {
      const key = bytes.byte();
      return {
        type: "key",
        player,
        code: form === Form.key ? strFromU8(bytes.run()) : known(codeOfKey(key)),
        key,
        down,
      };
    }
    default: {
      const event = known(decodeMessage(schema, bytes.run()));
      return known(form === Form.json && !HAS_A_FORM.includes(event.type) ? event : undefined);
    }
  }
}

export function encodeEvents(events: readonly InputEvent[]): Uint8Array {
  if (events.length === 0) return NO_BYTES;
  const out = new ByteWriter();
  for (const event of events) writeEvent(out, event);
  return out.finish();
}

/** It throws a `RangeError` for bytes that are not events. */
export function decodeEvents(encoded: Uint8Array): InputEvent[] {
  const events: InputEvent[] = [];
  for (const bytes = new ByteReader(encoded); !bytes.done; ) events.push(readEvent(bytes));
  return events;
}
