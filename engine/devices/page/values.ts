// For hosts: JavaScript values on their way into a game. What cannot go is refused by a throw, to whoever sent it.
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_NAME, MAX_SEAT_DATA_BYTES } from "../../cartridge/limits.ts";
import { toLuaString } from "../../lua/strings.ts";
import { inKilobytes, type Message } from "./messages.ts";

/** JSON would make these null or leave them out, in silence. */
function refuseLosses(key: string, value: unknown): unknown {
  const isLost =
    typeof value === "number"
      ? !Number.isFinite(value)
      : typeof value === "function" || value instanceof Map || value instanceof Set;
  if (isLost)
    throw new TypeError(
      `${key ? `"${key}"` : "The value"} is ${typeof value === "number" ? value : "not plain data"}, which a game cannot be sent.`,
    );
  return value;
}

function jsonOf(value: unknown, what: string, limit: number): string {
  const json = JSON.stringify(value, refuseLosses) ?? "null";
  if (json.length > limit || toLuaString(json).length > limit)
    throw new RangeError(`${what} is larger than the limit of ${inKilobytes(limit)}.`);
  return json;
}

export function messageOf(name: string, value: unknown): Message {
  if (typeof name !== "string" || name.length === 0 || name.length > MAX_MESSAGE_NAME) {
    throw new TypeError(`A message's name must be a string of 1 to ${MAX_MESSAGE_NAME} characters.`);
  }
  return { name, json: jsonOf(value, `The message "${name}"`, MAX_MESSAGE_BYTES) };
}

export function seatDataOf(value: unknown): string {
  return jsonOf(value, "A seat's data", MAX_SEAT_DATA_BYTES);
}

/** As a page sees it. */
export function readMessage({ name, json }: Message): { name: string; value: unknown } {
  return { name, value: JSON.parse(json) ?? undefined };
}
