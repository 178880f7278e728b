import * as z from "zod/mini";
import { inputEventSchema, MAX_TYPED_LENGTH } from "../../engine/devices/input/events.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { messageOf } from "../../engine/devices/page/values.ts";
import { TIERS } from "../../engine/lua/lua.ts";
import {
  emptyRecording,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type RecordedEvent,
  type Recording,
} from "../../engine/timeline/recording.ts";
import { readUserFile } from "../files/read.ts";
import { decodeText } from "../pack/files.ts";
import { checkJson, parseJson } from "../pack/json.ts";
import { explaining, UserError } from "../user-error.ts";

const count = z.int().check(z.gte(0));
const frame = z.int().check(z.gte(1));

const recordedEvent = z.intersection(z.object({ frame }), inputEventSchema());

const MINUTES_PER_DAY = 24 * 60;

/** A Lua string has a byte in each character. */
const luaString = z.string().check(z.refine((text) => !/[^\0-\xff]/.test(text), "text with no character above U+00FF"));

const earlierFiles = z.object({
  sources: z.record(z.string(), luaString),
  data: z.record(z.string(), luaString),
});

const recordingSchema = z.object({
  format: z.literal(RECORDING_FORMAT),
  version: z.literal([1, RECORDING_VERSION]),
  seed: z.int(),
  startDate: z.optional(
    z.object({ seconds: z.int(), zoneMinutes: z.int().check(z.gt(-MINUTES_PER_DAY), z.lt(MINUTES_PER_DAY)) }),
  ),
  tier: z.enum(TIERS),
  canGoOnline: z.optional(z.boolean()),
  ticks: count,
  saves: z.record(z.string(), z.string()),
  changedSaves: z.optional(z.array(z.object({ frame, key: z.string(), text: z.string() }))),
  failedWrites: z.array(count),
  reloads: z.array(count),
  earlier: z.optional(z.array(earlierFiles)),
  checks: z.optional(z.array(count)),
  input: z.array(recordedEvent),
  draws: z
    .object({ frames: z.array(frame), alphas: z.array(z.number().check(z.gte(0), z.lte(1))) })
    .check(z.refine(({ frames, alphas }) => frames.length === alphas.length, "two lists of the same length")),
});

const keyName = z.optional(
  z.string().check(z.refine((name) => Object.hasOwn(KEYS, name), 'a name in `keys`, such as "left", "space" or "a"')),
);
const writtenEvent = z
  .object({
    frame,
    down: keyName,
    up: keyName,
    pointer: z.optional(z.tuple([z.number(), z.number()])),
    button: z.optional(z.boolean()),
    message: z.optional(z.string()),
    value: z.optional(z.unknown()),
    text: z.optional(z.string().check(z.maxLength(MAX_TYPED_LENGTH))),
  })
  .check(
    z.refine(
      (event) => Object.keys(event).length > 1,
      'an event with "down", "up", "pointer", "button", "text" or "message"',
    ),
  );

function inOrder<T extends { frame: number }>(events: T[]): T[] {
  return events.toSorted((a, b) => a.frame - b.frame);
}

function fromWrittenEvents(written: z.infer<typeof writtenEvent>[]): RecordedEvent[] {
  const events: RecordedEvent[] = [];
  let [x, y] = [0, 0];
  for (const { frame, down, up, pointer, button, text, message, value } of inOrder(written)) {
    [x, y] = pointer ?? [x, y];
    if (down !== undefined) events.push({ frame, ...keyEvent(KEYS[down], true) });
    if (up !== undefined) events.push({ frame, ...keyEvent(KEYS[up], false) });
    if (text !== undefined) events.push({ frame, type: "text", text });
    if (message !== undefined)
      events.push({
        frame,
        type: "message",
        ...explaining(`The input at frame ${frame}`, () => messageOf(message, value)),
      });
    if (button !== undefined) events.push({ frame, type: "button", button: 0, down: button, x, y });
    else if (pointer) events.push({ frame, type: "pointer", x, y });
  }
  return events;
}

/** A list of events becomes a recording of no ticks, with seed 0 on the compiled tier. */
export function readInputFile(path: string): Recording {
  const text = decodeText(readUserFile(path), path);
  const json = parseJson(text, path);
  if (Array.isArray(json)) {
    return { ...emptyRecording(0, "compiled"), input: fromWrittenEvents(checkJson(json, z.array(writtenEvent), path)) };
  }
  const { format, version = 0 } = (json ?? {}) as { format?: unknown; version?: number };
  if (format !== RECORDING_FORMAT) throw new UserError(`${path} is neither a recording nor a list of input events.`);
  if (version > RECORDING_VERSION) {
    throw new UserError(
      `${path} is a recording of version ${version}, and this Mote reads up to version ${RECORDING_VERSION}: update Mote.`,
    );
  }
  const recording = checkJson(json, recordingSchema, path);
  if (recording.earlier && recording.earlier.length !== recording.reloads.length) {
    throw new UserError(`${path}: "earlier" must have one entry for each of "reloads".`);
  }
  for (const [name, data] of (recording.earlier ?? []).flatMap((files) => Object.entries(files.data)))
    explaining(`${path}: its earlier ${name} is damaged`, () => JSON.parse(data));
  const rules: RecordedEvent[] = recording.version === 1 ? [{ frame: 1, type: "oldRules" }] : [];
  return { ...recording, version: RECORDING_VERSION, input: [...rules, ...inOrder(recording.input)] };
}
